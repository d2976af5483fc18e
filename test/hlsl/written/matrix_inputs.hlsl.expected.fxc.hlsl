// fxc -T vs_5_1 -E main

struct Outputs {
  float4 result : SV_Position;
};

float4 main_1(float4 position, float4x4 world, float4x4 bone) {
  return mul(world, mul(bone, position));
}

Outputs main(
    float4 position : POSITION,
    column_major float4x4 world : WORLD,
    row_major float4x4 bone : BONE) {
  Outputs outputs = {main_1(position, world, bone)};
  return outputs;
}
