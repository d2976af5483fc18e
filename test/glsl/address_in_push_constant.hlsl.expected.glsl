address_in_push_constant.hlsl:4:29: error: a push constant that holds an address has no equivalent in GLSL ES 3.1
[[vk::push_constant]] Links links;
                            ^^^^^
