enable subgroup_size_control;
@compute @workgroup_size(12) @subgroup_size(8) fn main() {}
