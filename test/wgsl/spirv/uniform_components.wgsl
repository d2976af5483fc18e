@group(0) @binding(0) var<storage, read_write> data: f32;
@group(0) @binding(1) var<uniform> light: mat2x4f;

// One load of a whole column serves both of the first two components.
@compute @workgroup_size(1)
fn main() {
  data = light[1].z + light[1].x + light[0][u32(data)];
}
