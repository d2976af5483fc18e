workgroup_size.wgsl:2:26: error: a workgroup's size is 0, but must be from 1 to 9223372036854775806
@compute @workgroup_size(width) fn main() {}
                         ^^^^^
