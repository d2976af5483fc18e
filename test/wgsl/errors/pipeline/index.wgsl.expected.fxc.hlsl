index.wgsl:4:46: error: the index is 2, but must be from 0 to 1
@compute @workgroup_size(1) fn main() { tile[2] = 1; }
                                             ^
