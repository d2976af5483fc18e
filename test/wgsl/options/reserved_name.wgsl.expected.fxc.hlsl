reserved_name.wgsl:2:32: error: 'float4' cannot be the name of a function in HLSL
@compute @workgroup_size(1) fn main() {}
                               ^^^^
