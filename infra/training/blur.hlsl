// Blurs a row of pixels through shared memory, and counts their brightness.
#include "engine.hlsli"

#define GROUP_SIZE 64
#define RADIUS 4

struct Constants
{
    int2  size;
    float sharpness;
};

ConstantBuffer<Constants> g_constants : register(b0);
Texture2D<float4>         g_source : register(t1);
RWTexture2D<float4>       g_result : register(u2);
RWStructuredBuffer<uint>  g_histogram : register(u3);

groupshared float3 s_row[GROUP_SIZE + 2 * RADIUS];

void load(int2 pixel, out float3 color)
{
    color = g_source[clamp(pixel, int2(0, 0), g_constants.size - 1)].rgb;
}

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint3 pixel : SV_DispatchThreadID, uint lane : SV_GroupIndex)
{
    for (uint i = lane; i < GROUP_SIZE + 2 * RADIUS; i += GROUP_SIZE)
    {
        load(int2(pixel.x - lane + i - RADIUS, pixel.y), s_row[i]);
    }
    GroupMemoryBarrierWithGroupSync();

    engine::Average<float3> blurred = {float3(0, 0, 0), 0};
    for (int offset = -RADIUS; offset <= RADIUS; offset++)
    {
        blurred.add(s_row[lane + RADIUS + offset], exp2(-SQUARE(offset) * g_constants.sharpness));
    }
    const float3 color = blurred.result();
    if (all(pixel.xy < (uint2)g_constants.size))
    {
        g_result[pixel.xy] = float4(color, 1.0f);
        InterlockedAdd(g_histogram[packUnorm(maxOfThree(color.r, color.g, color.b)) & 0xff], 1);
    }
}
