// Multiplies each pixel by a constant colour.
#include "tint.hlsli"

float4 main(float4 color : COLOR) : SV_Target { return color * tint; }
