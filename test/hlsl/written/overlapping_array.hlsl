// flags: -T ps_6_0
// Vulkan gives an array one binding, but in Direct3D `maps` takes t0 to t3.
Texture2D maps[4] : register(t0);
Texture2D mask : register(t3);

float4 main() : SV_Target { return maps[1][uint2(0, 0)] * mask[uint2(0, 0)]; }
