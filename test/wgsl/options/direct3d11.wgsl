// flags: --hlsl-direct3d11 --bindings 2.0=0.0
@group(0) @binding(20) var<uniform> tint: vec4f;
@group(1) @binding(0) var<storage, read_write> count: atomic<u32>;
@group(1) @binding(1) var<storage> table: array<vec4f>;
@group(2) @binding(0) var photo: texture_2d<f32>;
@group(2) @binding(1) var linear: sampler;
var<immediate> scale: f32;

@fragment
fn main(@location(0) uv: vec2f) -> @location(1) vec4f {
  return textureSample(photo, linear, uv) * table[atomicAdd(&count, 1)] * tint * scale;
}
