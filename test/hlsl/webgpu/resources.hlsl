// flags: -T ps_6_0
// Buffers in Vulkan's layouts, a counter, a combined sampler, layers and a specialization constant.
struct Bone { float3x4 pose; bool active; };
cbuffer Scene : register(b0) { float time; float3 eye; float4x4 view; float gains[2]; };
StructuredBuffer<Bone> bones : register(t1);
AppendStructuredBuffer<float2> marks : register(u2);
[[vk::combinedImageSampler]] Texture2DArray layers : register(t3);
[[vk::combinedImageSampler]] SamplerState smooth : register(s3);
[[vk::constant_id(4)]] const int bone = 0;
float exposure;

float4 main(float4 place : SV_Position, float2x2 frame : FRAME, int gain : GAIN) : SV_Target {
  min16float3 tone = mul(bones[bone].pose, mul(view, place));
  tone.zx = frame[1];
  if (bones[0].active) marks.Append(eye.xy);
  return layers.Sample(smooth, float3(tone.xy, time)) * gains[gain] * exposure;
}
