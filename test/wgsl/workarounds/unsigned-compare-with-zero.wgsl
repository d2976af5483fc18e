// flags: --workarounds unsigned-compare-with-zero
@group(0) @binding(0) var<storage, read_write> data: u32;

@compute @workgroup_size(1)
fn main() {
  data = u32(all(vec3(data == 0, 0 < data, data >= 0)));
}
