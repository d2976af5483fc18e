// flags: --spirv-version 1.5
// One struct in three spaces: only the buffer's type has a layout, and its padding is left alone.
struct Body { mass: f32, position: vec3f }

@group(0) @binding(0) var<storage, read_write> bodies: array<Body>;
var<workgroup> nearest: Body;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) i: u32) {
  var body = bodies[i];
  body.mass += workgroupUniformLoad(&nearest).mass;
  bodies[0] = body;
}
