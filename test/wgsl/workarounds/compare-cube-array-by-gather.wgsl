// flags: --workarounds compare-cube-array-by-gather
@group(0) @binding(0) var shadow: texture_depth_cube_array;
@group(0) @binding(1) var less: sampler_comparison;

@fragment
fn main(@location(0) at: vec4f) -> @location(0) f32 {
  return textureSampleCompareLevel(shadow, less, at.xyz, 1, at.w);
}
