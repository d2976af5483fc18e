workgroup_size.wgsl:2:26: error: a workgroup's size must be at least 1, but is 0
@compute @workgroup_size(width) fn main() {}
                         ^^^^^
