// flags: -T ps_6_1 -O1experimental
struct Inputs {
  float2 uv : UV;
  float2 detail : DETAIL;
  nointerpolation float id : ID;
};

float2 Snapped(float2 value) { return EvaluateAttributeSnapped(value, int2(4, -8)); }

float4 main(Inputs inputs) : SV_Target {
  return float4(Snapped(inputs.uv) + Snapped(inputs.detail), inputs.id,
                GetAttributeAtVertex(inputs.id, 2));
}
