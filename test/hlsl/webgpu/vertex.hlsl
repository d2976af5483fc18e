// flags: -T vs_6_0
// Outputs say how they are interpolated, and a matrix takes a location for each row.
struct Out {
  float4 place : SV_Position;
  noperspective float2 uv : UV;
  bool odd : ODD;
  float2 clips : SV_ClipDistance;
};

Out main(float2x4 placement : PLACEMENT, uint id : SV_VertexID) {
  Out result;
  result.place = placement[id & 1];
  result.uv = result.clips = result.place.xy;
  result.odd = id & 1;
  return result;
}
