// flags: -T cs_6_0
static uint counter;
[[vk::ext_instruction(81)]] float Lane(float2 v, [[vk::ext_literal]] uint lane);

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  InterlockedAdd(counter, 1);
  GetRenderTargetSampleCount();
  Lane(0, id);
}
