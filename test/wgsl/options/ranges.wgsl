@group(0) @binding(0) var<storage, read_write> data: array<u32, 32>;

struct Ids {
  @builtin(local_invocation_id) local: vec3u,
  @builtin(local_invocation_index) index: u32,
}

// An index that stores 0 is proved in range, and one that stores 1 is just out of it.
@compute @workgroup_size(8, 4)
fn main(ids: Ids) {
  data[4 * ids.local.x + 3] = 0;
  data[4 * ids.local.x + 4] = 1;
  data[(ids.local.y << 3) | 7] = 0;
  data[31 - ids.index] = 0;
  data[30 - ids.index] = 1;
  data[i32(ids.index) / 2 + 16] = 0;
  data[max(i32(data[0]) % 32, 0)] = 0;
  data[i32(data[0]) % 32] = 1;
  for (var i = -1; i <= 1; i++) {
    data[i + 1] = 0;
    data[i] = 1;
  }
  for (var i = 32u; i > 0; i--) {
    data[i - 1] = 0;
    data[i] = 1;
  }
}
