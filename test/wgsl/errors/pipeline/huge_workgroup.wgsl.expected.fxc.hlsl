huge_workgroup.wgsl:2:43: error: a workgroup can have at most 2147483647 invocations
@compute @workgroup_size(65536, 65536) fn main() { tile[0] = 1; }
                                          ^^^^
