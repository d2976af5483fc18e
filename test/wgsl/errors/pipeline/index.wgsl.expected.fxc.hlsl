index.wgsl:4:46: error: the index must be from 0 to 1, but is 2
@compute @workgroup_size(1) fn main() { tile[2] = 1; }
                                             ^
