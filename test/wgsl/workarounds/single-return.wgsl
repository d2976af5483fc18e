// flags: --workarounds single-return
@group(0) @binding(0) var<storage, read_write> data: i32;

fn find(x: i32) -> i32 {
  for (var i = 0; i < 4; i++) {
    if i == x { return i; }
  }
  return -1;
}

@compute @workgroup_size(1)
fn main() {
  data = find(data);
}
