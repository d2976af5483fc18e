enable clip_distances;

struct Camera { view: mat4x4f, planes: array<vec4f, 2> }
@group(0) @binding(0) var<uniform> camera: Camera;

struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @builtin(clip_distances) distances: array<f32, 1>,
  @location(1) @interpolate(flat) instance: u32,
}

@vertex
fn main(@location(0) point: vec3f, @builtin(instance_index) instance: u32) -> Varyings {
  let position = camera.view * vec4f(point, 1);
  return Varyings(position, array(dot(position, camera.planes[instance])), instance);
}
