enable clip_distances;

struct Outputs {
  @builtin(position) place: vec4f,
  @builtin(clip_distances) clips: array<f32, 2>,
  @location(0) @interpolate(linear) uv: vec2f,
  @location(1) @interpolate(flat) odd: u32,
}

struct Out {
  place: vec4f,
  uv: vec2f,
  odd: bool,
  clips: vec2f,
}

fn main_1(placement: mat2x4f, id: u32) -> Out {
  var result: Out;
  result.place = placement[id & 1u];
  let _1 = result.place.xy;
  result.clips = _1;
  result.uv = _1;
  result.odd = bool(id & 1u);
  return result;
}

@vertex
fn main(
  @builtin(vertex_index) id: u32,
  @location(0) placement: vec4f,
  @location(1) placement_1: vec4f
) -> Outputs {
  let _1 = main_1(mat2x4f(placement, placement_1), id);
  let _2 = _1.clips;
  var _3: array<f32, 2>;
  _3[0] = _2.x;
  _3[1] = _2.y;
  return Outputs(_1.place, _3, _1.uv, u32(_1.odd));
}
