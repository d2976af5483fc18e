// flags: --workarounds matrix-arguments-by-pointer
@group(0) @binding(0) var<storage, read_write> data: mat2x2f;

fn column(i: i32, m: mat2x2f) -> vec2f { return m[i]; }

@compute @workgroup_size(1)
fn main() {
  data[0] = column(1, data);
}
