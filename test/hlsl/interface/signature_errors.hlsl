// flags: -T vs_6_0
struct Inputs {
  float3 position;
  float2 uv : TEXCOORD;
};

float3 main(Inputs inputs, float2 other : TEXCOORD, float depth : SV_Depth) : SV_Position {
  return 0;
}
