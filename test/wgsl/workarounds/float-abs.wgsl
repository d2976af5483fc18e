// flags: --workarounds float-abs
@group(0) @binding(0) var<storage, read_write> data: vec2f;

@compute @workgroup_size(1)
fn main() {
  data = abs(-data);
}
