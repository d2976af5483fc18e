// flags: --workarounds saturate-f16
enable f16;

@group(0) @binding(0) var<storage, read_write> data: vec2h;

@compute @workgroup_size(1)
fn main() {
  data = saturate(data);
}
