// flags: --hlsl-offset-draw-indices --hlsl-fragment-locations 1,4 --hlsl-root-constant-space 7
// Both stages list their locations in order, and then the position.
enable clip_distances;

struct Varyings {
  @builtin(clip_distances) clip: array<f32, 5>,
  @builtin(position) @invariant position: vec4f,
  @location(4) @interpolate(flat) id: u32,
  @location(2) unread: f32,
  @location(1) @interpolate(linear, centroid) uv: vec2f,
}

var<immediate> scale: f32;

@vertex
fn place(@builtin(instance_index) instance: u32, @location(3) corner: vec2f) -> Varyings {
  return Varyings(array<f32, 5>(), vec4(corner * scale, 0, 1), instance, 0, corner);
}

@fragment
fn paint(
  @builtin(position) position: vec4f,
  @location(4) @interpolate(flat) id: u32,
  @location(1) @interpolate(linear, centroid) uv: vec2f,
) -> @location(2) vec4f {
  return vec4(uv, position.w, f32(id));
}
