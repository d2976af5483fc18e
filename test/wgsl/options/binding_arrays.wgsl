// flags: --binding-arrays
@group(0) @binding(0) var maps: binding_array<texture_2d<f32>, 4>;
@group(1) @binding(0) var samplers: binding_array<sampler, 2>;

fn read(map: texture_2d<f32>, uv: vec2f) -> vec4f { return textureSample(map, samplers[1], uv); }

@fragment
fn main(@location(0) uv: vec2f, @location(1) @interpolate(flat) which: u32) -> @location(0) vec4f {
  let map = maps[which];
  let same = map;
  return read(map, uv) + textureLoad(same, vec2(0), 0);
}
