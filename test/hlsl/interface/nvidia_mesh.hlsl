// flags: -T ms_6_5 -fvk-invert-y -O1experimental
struct Payload {
  float first;
  float4 position;
};
struct Vertex {
  float4 position : SV_Position;
  float2 distances : SV_ClipDistance;
};

[numthreads(1, 1, 1)] [outputtopology("line")]
void main(in payload Payload given, out vertices Vertex v[2], out indices uint2 lines[3]) {
  SetMeshOutputCounts(2, 1);
  v[1].position = given.position;
  v[0].position.y = given.first;
  v[0].distances.y = 5;
  lines[2] = uint2(0, 1);
}
