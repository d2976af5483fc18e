// Nothing is written after `discard`: not by a store, an atomic or a texture store, nor through a
// pointer parameter in a nested call. The derivative still has its neighbours.
struct Totals {
  count: atomic<u32>,
  last: vec2f,
}

@group(0) @binding(0) var<storage, read_write> totals: Totals;
@group(0) @binding(1) var image: texture_storage_2d<r32float, write>;

fn record(place: ptr<storage, vec2f, read_write>, uv: vec2f) {
  *place = uv;
}

fn visit(totals: ptr<storage, Totals, read_write>, uv: vec2f) -> u32 {
  record(&totals.last, uv);
  return atomicAdd(&totals.count, 1);
}

fn clip_left(uv: vec2f) {
  if uv.x < 0.5 {
    discard;
  }
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  clip_left(uv);
  let order = visit(&totals, uv);
  textureStore(image, vec2(order, 0), vec4(1));
  return vec4(dpdx(uv), 0, 1);
}
