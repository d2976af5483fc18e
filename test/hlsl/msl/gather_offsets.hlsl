// flags: -T ps_6_0
Texture2D image;
SamplerState nearest;

// With constant offsets, each gives the last texel of its gather, as on Vulkan.
float4 main(float2 at : TEXCOORD0) : SV_Target {
  return image.GatherGreen(nearest, at, int2(-1, 0), int2(0, 0), int2(1, 0), int2(0, -1));
}
