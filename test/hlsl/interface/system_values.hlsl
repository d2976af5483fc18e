// flags: -T ps_6_4 -fspv-target-env=vulkan1.3 -O1experimental
struct Outputs {
  [[vk::location(0), vk::index(1)]] float4 color : SV_Target1;
  float depth : SV_DepthLessEqual;
  uint coverage : SV_Coverage;
  uint stencil : SV_StencilRef;
};

Outputs main(uint front : SV_IsFrontFace, int layer : SV_RenderTargetArrayIndex,
             noperspective float3 weights : SV_Barycentrics, uint rate : SV_ShadingRate,
             [[vk::builtin("HelperInvocation")]] bool helper : HELPER) {
  Outputs outputs = {weights, helper, front, layer, rate};
  return outputs;
}
