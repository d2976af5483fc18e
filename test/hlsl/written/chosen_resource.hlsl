// flags: -T ps_6_0
// Both indices are uniform, but the choice between them is not.
Texture2D layers[4] : register(t0);
cbuffer Choice : register(b0) { uint near; uint far; };

float4 main(float4 position : SV_Position) : SV_Target {
  Texture2D layer = layers[near];
  if (position.z > 0.5) layer = layers[far];
  return layer[position.xy];
}
