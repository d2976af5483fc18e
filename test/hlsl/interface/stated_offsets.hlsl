// flags: -T cs_6_0
struct Constants {
  [[vk::offset(4)]] float3 fits;
  [[vk::offset(20)]] float4x4 misaligned;
  [[vk::offset(108)]] float2 straddling;
  [[vk::offset(112)]] float overlapping;
};
[[vk::push_constant]] Constants constants;
RWBuffer<float> result;

[numthreads(1, 1, 1)] void main() { result[0] = constants.fits.x; }
