array_too_long.wgsl:2:35: error: this array's count must be from 1 to 268435455, but is 2000000000
var<workgroup> tile: array<vec4f, count>;
                                  ^^^^^
