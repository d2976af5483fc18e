whole_subgroups.wgsl:2:51: error: the workgroup's first dimension must be a multiple of the subgroup's size
@compute @workgroup_size(12) @subgroup_size(8) fn main() {}
                                                  ^^^^
