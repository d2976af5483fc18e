// flags: -T cs_6_6 -fspv-target-env=vulkan1.1 -O1experimental
// flags: -fspv-extension=SPV_NV_compute_shader_derivatives
// flags: -fspv-extension=SPV_KHR_shader_clock -fspv-extension=SPV_KHR_float_controls
// flags: -fspv-extension=SPV_EXT_descriptor_indexing -fspv-extension=SPV_KHR_non_semantic_info
using Byte [[vk::ext_capability(/* Int8 */ 39)]] =
    vk::SpirvType</* OpTypeInt */ 21, 1, 1, vk::Literal<vk::integral_constant<uint, 8> >,
                  vk::Literal<vk::integral_constant<bool, false> > >;
template <typename To, typename From>
[[vk::ext_instruction(/* OpUConvert */ 113)]] To Resize(From value);
[[vk::ext_builtin_input(/* GlobalInvocationId */ 28)]] static const uint3 same_id;

[numthreads(2, 2, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  vk::ext_execution_mode(/* DenormPreserve */ 4459, 32);
  [[vk::ext_decorate(/* RelaxedPrecision */ 0)]] const float slope = ddx((float)id.x);
  globallycoherent RWStructuredBuffer<uint> results = ResourceDescriptorHeap[3];
  results[same_id.y] = Resize<uint>(Resize<Byte>((uint)vk::ReadClock(vk::SubgroupScope)));
  printf("slope %f", slope);
}
