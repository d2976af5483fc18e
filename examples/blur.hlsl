// A compute shader that blurs each row of an image, reading it through groupshared memory.
#define WIDTH 64
#define RADIUS 2

Texture2D<float4> image : register(t0);
RWTexture2D<float4> blurred : register(u1);

static const float weights[2 * RADIUS + 1] = {0.0625, 0.25, 0.375, 0.25, 0.0625};
groupshared float4 row[WIDTH + 2 * RADIUS];

[numthreads(WIDTH, 1, 1)]
void main(uint2 group : SV_GroupID, uint index : SV_GroupIndex) {
  uint2 size;
  image.GetDimensions(size.x, size.y);
  for (uint i = index; i < WIDTH + 2 * RADIUS; i += WIDTH) {
    int x = clamp(int(group.x * WIDTH + i) - RADIUS, 0, int(size.x) - 1);
    row[i] = image[uint2(x, group.y)];
  }
  GroupMemoryBarrierWithGroupSync();

  float4 sum = 0;
  for (uint tap = 0; tap <= 2 * RADIUS; ++tap) {
    sum += weights[tap] * row[index + tap];
  }
  blurred[uint2(group.x * WIDTH + index, group.y)] = sum;
}
