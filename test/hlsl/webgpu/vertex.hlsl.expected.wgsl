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
  var _1: array<f32, 2>;
  let _2 = main_1(mat2x4f(placement, placement_1), id);
  let _3 = _2.clips;
  _1[0] = _3.x;
  _1[1] = _3.y;
  return Outputs(_2.place, _1, _2.uv, u32(_2.odd));
}
