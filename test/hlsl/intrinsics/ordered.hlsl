// flags: -T ps_6_0 -O1experimental
RasterizerOrderedTexture2D<float> depths;

void main(float4 position : SV_Position, uint sample_index : SV_SampleIndex) {
  depths[position.xy] = min(depths[position.xy], position.z);
}
