enable atomic_vec2u_min_max;

@group(0) @binding(0) var<storage, read_write> nearest: array<atomic<vec2u>, 4>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) i: u32) {
  atomicStoreMin(&nearest[i], vec2(i, 1));
  atomicStoreMax(&nearest[0], vec2(5, 6));
}
