newer_features.hlsl:2:21: error: a storage texture of the format 'rg32float' has no equivalent in GLSL ES 3.1
RWTexture2D<float2> velocities;
                    ^^^^^^^^^^
