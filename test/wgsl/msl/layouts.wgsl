// A vector of three is packed where something follows it, and no store touches padding.
struct Light { direction: vec3f, range: f32, color: vec3f }
struct Particle { @size(32) position: vec3i, @align(64) spin: mat2x3f }
struct Particles { count: atomic<u32>, items: array<Particle> }

@group(0) @binding(0) var<uniform> light: Light;
@group(0) @binding(1) var<storage, read_write> particles: Particles;
@group(0) @binding(2) var<storage, read_write> normals: array<vec3f, 4>;

fn flip(normal: ptr<function, vec3f>) { *normal = -*normal; }

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) i: u32) {
  var copy = light;
  flip(&copy.direction);
  normals[i] = copy.direction * light.color;
  normals[0].y = light.range;
  let moved = ~particles.items[i].position + 1;
  particles.items[atomicAdd(&particles.count, 1)] = Particle(moved, mat2x3f());
}
