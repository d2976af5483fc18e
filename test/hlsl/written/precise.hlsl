// flags: -T vs_6_0
// `precise` stays on variables and outputs, whichever operation gives them their values.
struct Varyings {
  precise float4 position : SV_Position;
  float2 loose : LOOSE;
};

float wave(float x) { return sin(x); }

Varyings main(float4 a : A, out precise float depth : DEPTH) {
  precise float height = wave(a.x);
  precise float sign = 1;
  if (a.y * a.z < 0) sign = -1;
  float whole;
  depth = modf(a.w, whole);
  Varyings result;
  result.position = max(a, height * sign);
  result.loose = a.xy * a.zw;
  return result;
}
