// flags: --constants-size 48 --constants-immediate-data 8 --constants-first-vertex 0 --constants-buffer-sizes 0.0=4
@group(0) @binding(0) var<storage> corners: array<vec2f>;
var<immediate> scales: vec4f;

@vertex
fn main(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return corners[index].xyxy * scales[index];
}
