// flags: --workarounds pack-4x8-norm
@group(0) @binding(0) var<storage, read_write> data: u32;

@compute @workgroup_size(1)
fn main() {
  data = pack4x8unorm(unpack4x8snorm(data));
}
