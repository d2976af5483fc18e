// flags: --workarounds workgroup-atomic-store --disable-workgroup-init
@group(0) @binding(0) var<storage, read_write> data: atomic<u32>;
var<workgroup> count: atomic<u32>;

@compute @workgroup_size(1)
fn main() {
  atomicStore(&count, 1);
  atomicStore(&data, 2);
}
