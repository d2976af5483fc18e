// flags: --workarounds compare-2d-by-gather
@group(0) @binding(0) var shadow: texture_depth_2d;
@group(0) @binding(1) var less: sampler_comparison;

@fragment
fn main(@location(0) at: vec4f) -> @location(0) f32 {
  return textureSampleCompare(shadow, less, at.xy, at.z, vec2(1, 0));
}
