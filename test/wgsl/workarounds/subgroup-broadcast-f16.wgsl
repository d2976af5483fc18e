// flags: --workarounds subgroup-broadcast-f16
enable f16, subgroups;

@group(0) @binding(0) var<storage, read_write> data: vec2h;

@compute @workgroup_size(1)
fn main() {
  data = subgroupBroadcast(data, 1);
}
