// flags: --workarounds switch-as-if
@group(0) @binding(0) var<storage, read_write> data: i32;

@compute @workgroup_size(1)
fn main() {
  for (var i = 0; i < 4; i++) {
    switch data {
      case 1, 2: { continue; }
      case 3, default: { data = 7; }
      case 4: { break; }
    }
    data++;
  }
}
