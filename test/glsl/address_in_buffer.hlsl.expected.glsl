address_in_buffer.hlsl:5:23: error: a buffer that holds an address or a SPIR-V type has no equivalent in GLSL ES 3.1
ConstantBuffer<Links> links;
                      ^^^^^
