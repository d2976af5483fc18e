cbuffer Paint : register(b0) { float4 tint; };
