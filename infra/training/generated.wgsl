// A water surface in the style of a cross-compiler's output: private registers, numbered
// temporaries, explicit types, and one small operation on each line.
diagnostic(off, derivative_uniformity);

struct FrameConstants {
  /* @offset(0) */
  x_ElapsedTime : vec4<f32>,
  /* @offset(16) */
  x_CameraPositionInWorld : vec3<f32>,
  /* @offset(28) */
  x_WaveCount : i32,
  /* @offset(32) */
  x_ReflectionMatrix : array<vec4<f32>, 4u>,
  /* @offset(96) */
  x_Waves : array<vec4<f32>, 8u>,
  /* @offset(224) */
  x_ShallowWaterColor : vec4<f32>,
  /* @offset(240) */
  x_DeepWaterColor : vec4<f32>,
}

alias WordArray = array<u32>;

struct FoamCells {
  words : WordArray,
}

@group(0) @binding(0) var<uniform> x_21 : FrameConstants;
@group(0) @binding(1) var<storage, read> x_FoamCells : FoamCells;
@group(1) @binding(0) var x_RippleTexture : texture_2d<f32>;
@group(1) @binding(1) var x_ReflectionTexture : texture_2d<f32>;
@group(1) @binding(2) var sampler_RippleTexture : sampler;

var<private> in_position : vec3<f32>;
var<private> in_coordinates : vec2<f32>;
var<private> r0 : vec4<f32>;
var<private> r1 : vec4<f32>;
var<private> r2 : vec3<f32>;
var<private> r3 : f32;
var<private> ri0 : i32;
var<private> ru1 : vec2<u32>;
var<private> rb2 : bool;
var<private> out_color : vec4<f32>;

fn wave_slope_vf4_vf2_(wave : ptr<function, vec4<f32>>, place : ptr<function, vec2<f32>>) -> vec2<f32> {
  var phase : f32;
  let x_40 : vec4<f32> = *(wave);
  let x_42 : vec2<f32> = *(place);
  let x_46 : f32 = x_21.x_ElapsedTime.y;
  let x_49 : f32 = (*(wave)).w;
  phase = (dot(vec2<f32>(x_40.x, x_40.y), x_42) + (x_46 * x_49));
  let x_53 : f32 = phase;
  let x_56 : f32 = (*(wave)).z;
  return (vec2<f32>(x_40.x, x_40.y) * (cos((x_53 * 6.28318548202514648438f)) * x_56));
}

fn main_1() {
  var counter : i32;
  var param : vec4<f32>;
  var param_1 : vec2<f32>;
  var x_150 : f32;
  r0 = vec4<f32>(0.0f, 0.0f, 1.0f, 0.0f);
  counter = 0i;
  loop {
    let x_71 : i32 = counter;
    let x_74 : i32 = x_21.x_WaveCount;
    if ((x_71 < x_74)) {
    } else {
      break;
    }
    let x_78 : i32 = counter;
    param = x_21.x_Waves[x_78];
    let x_82 : vec3<f32> = in_position;
    param_1 = vec2<f32>(x_82.x, x_82.z);
    let x_84 : vec2<f32> = wave_slope_vf4_vf2_(&(param), &(param_1));
    let x_85 : vec4<f32> = r0;
    let x_87 : vec2<f32> = (vec2<f32>(x_85.x, x_85.y) + -(x_84));
    r0 = vec4<f32>(x_87.x, x_87.y, x_85.z, x_85.w);

    continuing {
      let x_90 : i32 = counter;
      counter = (x_90 + 1i);
    }
  }
  let x_95 : vec2<f32> = in_coordinates;
  let x_98 : vec4<f32> = x_21.x_ElapsedTime;
  let x_104 : vec4<f32> = textureSampleBias(x_RippleTexture, sampler_RippleTexture, ((x_95 * vec2<f32>(4.0f, 4.0f)) + vec2<f32>(x_98.x, x_98.x)), -0.5f);
  r2 = ((vec3<f32>(x_104.x, x_104.y, x_104.z) * vec3<f32>(2.0f, 2.0f, 2.0f)) + vec3<f32>(-1.0f, -1.0f, -1.0f));
  r2 = (r2 + r0.xyz);
  r3 = dot(r2, r2);
  r3 = inverseSqrt(max(r3, 0.00006103515625f));
  r2 = (vec3<f32>(r3, r3, r3) * r2);
  let x_121 : vec3<f32> = in_position;
  r1 = (vec4<f32>(x_121.y, x_121.y, x_121.y, x_121.y) * x_21.x_ReflectionMatrix[1i]);
  r1 = ((x_21.x_ReflectionMatrix[0i] * x_121.xxxx) + r1);
  r1 = ((x_21.x_ReflectionMatrix[2i] * x_121.zzzz) + r1);
  r1 = (r1 + x_21.x_ReflectionMatrix[3i]);
  let x_139 : vec2<f32> = ((r1.xy / r1.ww) + (r2.xy * vec2<f32>(0.02999999932944774628f)));
  r1.x = x_139.x;
  r1.y = x_139.y;
  r1 = textureSampleLevel(x_ReflectionTexture, sampler_RippleTexture, r1.xy, 0.0f);
  let x_146 : vec3<f32> = normalize((x_21.x_CameraPositionInWorld + -(in_position)));
  r3 = clamp(dot(x_146, r2.xzy), 0.0f, 1.0f);
  rb2 = (0.00100000004749745131f < r3);
  let x_149 : bool = rb2;
  if (x_149) {
    x_150 = exp2((log2((-(r3) + 1.0f)) * 5.0f));
  } else {
    x_150 = 1.0f;
  }
  ru1 = vec2<u32>(floor((fract(in_coordinates) * vec2<f32>(64.0f, 64.0f))));
  ri0 = ((bitcast<i32>(ru1.y) << bitcast<u32>(6i)) + bitcast<i32>(ru1.x));
  let x_171 : i32 = ri0;
  let x_174 : u32 = x_FoamCells.words[(x_171 >> 2u)];
  ru1.x = ((x_174 >> (bitcast<u32>((x_171 & 3i)) * 8u)) & 255u);
  r0.w = select(0.0f, (f32(ru1.x) * 0.00392156885936856270f), ((ru1.x != 0u) && rb2));
  let x_190 : vec4<f32> = mix(x_21.x_DeepWaterColor, x_21.x_ShallowWaterColor, vec4<f32>(r3));
  let x_196 : f32 = x_150;
  let x_199 : vec3<f32> = ((vec3<f32>(x_196, x_196, x_196) * (r1.xyz + -(x_190.xyz))) + x_190.xyz);
  out_color = vec4<f32>(min((x_199 + r0.www), vec3<f32>(16.0f, 16.0f, 16.0f)), abs(x_190.w));
  return;
}

struct main_out {
  @location(0)
  out_color_1 : vec4<f32>,
}

@fragment
fn main(@location(0) position_param : vec3<f32>, @location(1) coordinates_param : vec2<f32>) -> main_out {
  in_position = position_param;
  in_coordinates = coordinates_param;
  main_1();
  return main_out(out_color);
}
