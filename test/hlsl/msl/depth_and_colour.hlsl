// flags: -T ps_6_6
Texture2D table[];
Texture2D bound[2];
Texture2D shadow;
SamplerComparisonState compare;
SamplerState smooth;
cbuffer Indices { uint depth, albedo; };

float4 both_kinds(float2 p : P) : SV_Target {
  Texture2D heap_depth = ResourceDescriptorHeap[depth];
  Texture2D heap_albedo = ResourceDescriptorHeap[albedo];
  float4 lit = table[depth].SampleCmp(compare, p, 0.5) * table[albedo].Sample(smooth, p);
  return lit + heap_depth.GatherCmp(compare, p, 0.5) * heap_albedo.GatherGreen(smooth, p);
}

float4 bound_directly(float2 p : P) : SV_Target {
  return bound[0].SampleCmp(compare, p, 0.5) * bound[1].Sample(smooth, p);
}

float4 channels(float2 p : P) : SV_Target {
  float4 red = shadow.GatherRed(smooth, p);
  float4 green = shadow.GatherGreen(smooth, p);
  float4 alpha = shadow.GatherAlpha(smooth, p);
  return shadow.SampleCmp(compare, p, 0.5) + red + green + alpha;
}
