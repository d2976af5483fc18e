// flags: --binding-arrays
@group(0) @binding(0) var maps: binding_array<texture_2d<f32>>;

@fragment
fn main(@location(0) @interpolate(flat) which: u32) -> @location(0) vec4f {
  return textureLoad(maps[which], vec2(0), 0);
}
