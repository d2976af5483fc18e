// flags: --hlsl-direct3d11
@group(0) @binding(0) var<storage, read_write> total: u32;
var<workgroup> count: atomic<u32>;

@compute @workgroup_size(16)
fn main() {
  total = atomicAdd(&count, 1);
}
