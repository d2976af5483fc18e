half_buffer.wgsl:3:48: error: a buffer that holds 16-bit numbers has no equivalent in GLSL ES 3.1
@group(0) @binding(0) var<storage, read_write> data: Mixed;
                                               ^^^^
