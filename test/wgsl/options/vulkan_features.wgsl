// flags: --spirv-no-16bit-uniforms --spirv-no-16bit-immediates --spirv-subgroup-uniform-control-flow --spirv-static-samplers 0.1 --bindings 0.2=0.1
enable f16;

@group(0) @binding(0) var<uniform> weights: vec3h;
@group(0) @binding(1) var photo: texture_2d<f32>;
@group(0) @binding(2) var fixed: sampler;
var<immediate> scales: vec2h;

@fragment
fn main() -> @location(0) vec4f {
  return textureSample(photo, fixed, vec2f(weights.yz * scales.y));
}
