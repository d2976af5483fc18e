@id(4) override bone: i32 = 0;

struct Bone {
  pose: mat4x3f,
  active_1: u32,
}

struct Padded {
  @size(16) value: f32,
}

struct Scene_1 {
  time: f32,
  eye_x: f32,
  eye_y: f32,
  eye_z: f32,
  view: mat4x4f,
  gains: array<Padded, 2>,
}

struct Struct {
  @align(16) exposure: f32,
}

@group(0) @binding(1) var<storage> bones: array<Bone>;
@group(0) @binding(0) var<uniform> Scene: Scene_1;
@group(0) @binding(2) var<storage, read_write> marks: array<vec2f>;
@group(0) @binding(5) var<uniform> global: Struct;
@group(0) @binding(4) var<storage, read_write> marks_counter: atomic<i32>;
@group(0) @binding(3) var layers: texture_2d_array<f32>;
@group(0) @binding(303) var smooth_1: sampler;

fn main_1(place: vec4f, frame: mat2x2f, gain: i32) -> vec4f {
  let _1 = bone;
  let _2 = u32(_1);
  var _3: mat4x3f;
  if (_2 < arrayLength(&bones)) {
    _3 = bones[_2].pose;
  }
  var tone = _3 * (Scene.view * place);
  let _4 = frame[1];
  tone.z = _4.x;
  tone.x = _4.y;
  if (bool(bones[0].active_1)) {
    let _5 = vec3f(Scene.eye_x, Scene.eye_y, Scene.eye_z).xy;
    let _6 = atomicAdd(&marks_counter, 1);
    if (u32(_6) < arrayLength(&marks)) {
      marks[_6] = _5;
    }
  }
  return textureSample(layers, smooth_1, tone.xy, i32(round(Scene.time))) * Scene.gains[gain].value * global.exposure;
}

@fragment
fn main(
  @builtin(position) place: vec4f,
  @location(0) frame: vec2f,
  @location(1) frame_1: vec2f,
  @location(2) @interpolate(flat) gain: i32
) -> @location(0) vec4f {
  return main_1(place, mat2x2f(frame, frame_1), gain);
}
