// flags: --new-entry-point-name float4
@compute @workgroup_size(1) fn main() {}
