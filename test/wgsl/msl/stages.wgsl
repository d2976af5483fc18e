enable clip_distances;

struct Vertex {
  @builtin(position) @invariant position: vec4f,
  @builtin(clip_distances) clip: array<f32, 2>,
  @location(1) @interpolate(flat) id: u32,
}

@vertex
fn place(@location(3) position: vec3f, @builtin(instance_index) id: u32) -> Vertex {
  return Vertex(vec4f(position, 1), array(position.x, 1), id);
}

struct Fragment { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }

@fragment
fn shade(@builtin(position) position: vec4f, @location(1) @interpolate(flat) id: u32,
         @location(2) @interpolate(linear, centroid) fade: f32) -> Fragment {
  if id == 0 { discard; }
  return Fragment(vec4f(fade), position.z);
}
