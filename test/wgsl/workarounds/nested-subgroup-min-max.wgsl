// flags: --workarounds nested-subgroup-min-max
enable subgroups;

@group(0) @binding(0) var<storage, read_write> data: u32;

@compute @workgroup_size(1)
fn main() {
  let least = subgroupMin(data);
  data = subgroupMax(least);
}
