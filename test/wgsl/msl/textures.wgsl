@group(0) @binding(0) var layers: texture_2d_array<f32>;
@group(0) @binding(1) var shadow: texture_depth_cube;
@group(0) @binding(2) var line: texture_1d<u32>;
@group(0) @binding(3) var canvas: texture_storage_2d<r32float, read_write>;
@group(0) @binding(4) var filtering: sampler;
@group(0) @binding(5) var comparing: sampler_comparison;

@fragment
fn main(@location(0) uv: vec3f, @location(1) @interpolate(flat) at: vec2i) -> @location(0) vec4f {
  textureStore(canvas, at, textureSampleBias(layers, filtering, uv.xy, at.x, 1, vec2(1, -1)));
  let lit = textureSampleCompareLevel(shadow, comparing, uv, 0.5);
  return textureGather(1, layers, filtering, uv.xy, 2u) * lit + vec4f(textureLoad(line, at.y, 0));
}
