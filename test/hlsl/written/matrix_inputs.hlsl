// flags: -T vs_6_0
float4 main(float4 position : POSITION, float4x4 world : WORLD, row_major float4x4 bone : BONE)
    : SV_Position {
  return mul(world, mul(bone, position));
}
