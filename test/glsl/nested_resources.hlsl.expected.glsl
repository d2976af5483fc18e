nested_resources.hlsl:2:25: error: an array of arrays of resources is not implemented for GLSL output
RWStructuredBuffer<int> grid[2][3];
                        ^^^^
