// flags: --workarounds unsigned-arithmetic
@group(0) @binding(0) var<storage, read_write> data: i32;

@compute @workgroup_size(1)
fn main() {
  data = (-data * 3) << 1;
}
