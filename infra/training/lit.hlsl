// A forward pass, which lights a surface with the lights of its tile.
#include "engine.hlsli"

cbuffer Frame : register(b0)
{
    float4x4 g_inverseViewProjection;
    float3   g_cameraPosition;
    float    g_shadowTexelSize;
    float4   g_ambient;
    uint2    g_tileCounts;
};

Texture2D<float4>       g_baseColor : BIND(t, 1);
Texture2D<float2>       g_normals : BIND(t, 2);
Texture2DArray<float>   g_shadowMaps : BIND(t, 3);
StructuredBuffer<Light> g_lights : BIND(t, 4);
ByteAddressBuffer       g_tileMasks : BIND(t, 5);
SamplerState            g_linearSampler : BIND(s, 6);
SamplerComparisonState  g_shadowSampler : BIND(s, 7);

struct PixelInput
{
    float4 position : SV_Position;
    [[vk::location(0)]] float3 worldPosition : POSITION0;
    [[vk::location(1)]] float3 normal : NORMAL0;
    [[vk::location(2)]] float3 tangent : TANGENT0;
    [[vk::location(3)]] float2 uv : TEXCOORD0;
};

float sampleShadow(Texture2DArray<float> maps, uint layer, float4 place)
{
    engine::Average<float> lit = (engine::Average<float>)0;
    [unroll]
    for (int i = 0; i < SHADOW_TAPS; ++i)
    {
        float2 uv = place.xy / place.w + kTaps[i] * g_shadowTexelSize;
        lit.add(maps.SampleCmpLevelZero(g_shadowSampler, float3(uv, layer), place.z), 1.0f);
    }
    return lit.result();
}

float4 main(PixelInput input) : SV_Target0
{
    const float4 baseColor = g_baseColor.Sample(g_linearSampler, input.uv);
    const float3x3 frame = float3x3(input.tangent, cross(input.normal, input.tangent), input.normal);

    Surface surface;
    surface.position  = input.worldPosition;
    surface.normal    = mul(decodeOctahedral(g_normals.Sample(g_linearSampler, input.uv)), frame);
    surface.view      = normalize(g_cameraPosition - input.worldPosition);
    surface.diffuse   = decodeSrgb(baseColor.rgb);
    surface.specular  = float3(0.04, 0.04, 0.04);
    surface.roughness = maxOfThree(baseColor.a, 0.05, g_ambient.w);

    Real3 color = g_ambient.rgb * surface.diffuse;
    uint2 tile = uint2(input.position.xy) >> 4;
    uint mask = g_tileMasks.Load((tile.y * g_tileCounts.x + tile.x) * 4);
    while (mask != 0)
    {
        uint index = firstbitlow(mask);
        mask ^= 1u << index;
        Light light = g_lights[index];
        float shadow = 1.0;
#if SHADOW_TAPS > 0
        if (HAS_FLAG(light.flags, kLightCastsShadow))
            shadow = sampleShadow(g_shadowMaps, index, mul(light.shadowMatrix, float4(surface.position, 1)));
#endif
        accumulateLight(surface, light, shadow, color);
    }
    return float4(encodeSrgb(color), 1.0);
}
