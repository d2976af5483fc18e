// A compute shader that moves particles, and counts those that bounce off the floor.
struct Particle {
  position: vec3f,
  age: f32,
  velocity: vec3f,
}

override gravity: f32 = -9.81;

@group(0) @binding(0) var<uniform> time_step: f32;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(2) var<storage, read_write> bounces: atomic<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&particles)) {
    return;
  }
  var particle = particles[id.x];
  particle.velocity.y += gravity * time_step;
  particle.position += particle.velocity * time_step;
  particle.age += time_step;
  if (particle.position.y < 0.0) {
    particle.velocity.y = 0.5 * abs(particle.velocity.y);
    atomicAdd(&bounces, 1u);
  }
  particles[id.x] = particle;
}
