// flags: -spirv -T gs_6_0
struct Vertex { float4 position : SV_Position; };

[maxvertexcount(1)]
void main(point Vertex corners[1], inout PointStream<Vertex> stream) { stream.Append(corners[0]); }
