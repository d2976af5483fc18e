//--------------------------------------------------------------------------------------------------
// What an engine's shaders share. As in most such headers, a shader calls only a part of it.
//--------------------------------------------------------------------------------------------------
#ifndef ENGINE_HLSLI
#define ENGINE_HLSLI

#ifndef SHADOW_TAPS
#    define SHADOW_TAPS 4
#endif

#define PI 3.14159265359f
#define JOIN(a, b) a##b
#define BIND(kind, slot) register(JOIN(kind, slot))
#define SQUARE(x) ((x) * (x))
#define HAS_FLAG(flags, flag) (((flags) & (flag)) != 0u)

#if defined(ENGINE_HALF_PRECISION) && ENGINE_HALF_PRECISION
/// Colours need no more than sixteen bits, on the devices that have them.
typedef float16_t  Real;
typedef float16_t2 Real2;
typedef float16_t3 Real3;
typedef float16_t4 Real4;

Real3 unpackColor(uint2 words)
{
    // The last half of the second word is unused.
    return Real3(f16tof32(words.x), f16tof32(words.x >> 16), f16tof32(words.y));
}
#else
typedef float  Real;
typedef float2 Real2;
typedef float3 Real3;
typedef float4 Real4;
#endif  // ENGINE_HALF_PRECISION

static const uint kLightCastsShadow = 1u << 0;
static const uint kLightIsSpot      = 1u << 1;
static const float2 kTaps[SHADOW_TAPS] = {{-0.5, -1.5}, {1.5, -0.5}, {0.5, 1.5}, {-1.5, 0.5}};

/// Defines the helpers that each width of vector has.
///
/// @param Type  The type of the arguments and of the result.
#define DEFINE_HELPERS(Type)                                                       \
    Type minOfThree(Type a, Type b, Type c) { return min(a, min(b, c)); }          \
    Type maxOfThree(Type a, Type b, Type c) { return max(a, max(b, c)); }          \
    Type remap(Type value, Type low, Type high)                                    \
    {                                                                              \
        return saturate((value - low) * rcp(high - low));                          \
    }

DEFINE_HELPERS(Real)
DEFINE_HELPERS(Real2)
DEFINE_HELPERS(Real3)
DEFINE_HELPERS(Real4)

namespace engine
{
template <typename T, T V>
struct constant { static const T value = V; };

template <typename T>
struct lane_count : constant<uint, 1> {};
template <typename T, int N>
struct lane_count<vector<T, N> > : constant<uint, N> {};

template <bool Condition, typename Then, typename Else>
struct conditional { using type = Then; };
template <typename Then, typename Else>
struct conditional<false, Then, Else> { using type = Else; };

template <typename T>
struct Average
{
    typename conditional<lane_count<T>::value == 1, float, T>::type sum;
    float weight;

    void add(T value, float share)
    {
        sum += value * share;
        weight += share;
    }
    T result() { return sum / max(weight, 1e-5f); }
};
}  // namespace engine

struct Light
{
    float4x4 shadowMatrix;
    float3   position;
    float    radiusSquared;
    float3   color;
    uint     flags;
    float3   coneDirection;
    float    coneCosine;
};

struct Surface
{
    float3 position;
    float3 normal;
    float3 view;
    Real3  diffuse;
    Real3  specular;
    Real   roughness;
};

/* Converts between linear light and the curve that displays expect. */
Real3 encodeSrgb(Real3 color)
{
    return select(color < 0.0031308, 12.92 * color, 1.055 * pow(abs(color), 1.0 / 2.4) - 0.055);
}

Real3 decodeSrgb(Real3 color)
{
    return select(color < 0.04045, color / 12.92, pow((color + 0.055) / 1.055, 2.4));
}

uint packUnorm(float4 value)
{
    const uint4 bytes = uint4(round(saturate(value) * 255.0f));
    return bytes.x | (bytes.y << 8) | (bytes.z << 16) | (bytes.w << 24);
}

float3 decodeOctahedral(float2 encoded)
{
    float3 normal = float3(encoded.xy, 1.0f - abs(encoded.x) - abs(encoded.y));
    if (normal.z < 0.0f)
    {
        normal.xy = (1.0f - abs(normal.yx)) * float2(normal.x >= 0 ? 1 : -1, normal.y >= 0 ? 1 : -1);
    }
    return normalize(normal);
}

/// Adds one light's diffuse and specular reflection.
void accumulateLight(in Surface surface, Light light, float shadow, inout Real3 sum)
{
    float3 toLight = light.position - surface.position;
    float falloff = saturate(1.0f - dot(toLight, toLight) / light.radiusSquared);
    toLight = normalize(toLight);
    if (HAS_FLAG(light.flags, kLightIsSpot))
        falloff *= remap(dot(-toLight, light.coneDirection), light.coneCosine, 1.0f);

    const float3 halfway = normalize(toLight + surface.view);
    const float nDotL = saturate(dot(surface.normal, toLight));
    const float alpha = SQUARE(surface.roughness);
    const float lower = lerp(1.0f, alpha * alpha, SQUARE(dot(surface.normal, halfway)));
    const Real3 fresnel = lerp(surface.specular, 1.0, pow(1.0 - dot(toLight, halfway), 5.0));
    sum += (surface.diffuse + fresnel * SQUARE(alpha / lower)) / PI * light.color * nDotL * falloff * shadow;
}

#endif  // ENGINE_HLSLI
