// A vertex shader over a generic library, of which it calls little: namespaces, traits, partial
// specializations, and overloads for each scalar type.
#include "engine.hlsli"

namespace math
{
namespace detail
{
template <typename A, typename B>
struct is_same : engine::constant<bool, false> {};
template <typename A>
struct is_same<A, A> : engine::constant<bool, true> {};

template <bool Condition, typename T = void>
struct enable_if {};
template <typename T>
struct enable_if<true, T> { using type = T; };

template <typename T>
struct scalar_of { using type = T; };
template <typename T, int N>
struct scalar_of<vector<T, N> > { using type = T; };
template <typename T, int Rows, int Columns>
struct scalar_of<matrix<T, Rows, Columns> > { using type = T; };

template <typename T, typename Enable = void>
struct mix_helper;
}  // namespace detail

template <typename T>
using scalar_t = typename detail::scalar_of<T>::type;

#define DEFINE_MIX(Scalar, Width)                                                                   \
    namespace detail                                                                                \
    {                                                                                               \
    template <typename T>                                                                           \
    struct mix_helper<T, typename enable_if<is_same<T, vector<Scalar, Width> >::value>::type>       \
    {                                                                                               \
        using result_t = vector<scalar_t<T>, engine::lane_count<T>::value>;                         \
        static inline result_t call(const T from, const T to, const math::scalar_t<T> share)        \
        {                                                                                           \
            const result_t distance = result_t(to) - result_t(from);                                \
            return from + distance * share;                                                         \
        }                                                                                           \
    };                                                                                              \
    }                                                                                               \
    JOIN(Scalar, Width) splat##Width(Scalar a) { return (JOIN(Scalar, Width))a; }                   \
    JOIN(Scalar, Width) larger(JOIN(Scalar, Width) a, JOIN(Scalar, Width) b) { return max(a, b); }  \
    JOIN(Scalar, Width) bounded(JOIN(Scalar, Width) a, Scalar limit)                                \
    {                                                                                               \
        return min(larger(a, splat##Width(Scalar(0))), splat##Width(limit));                        \
    }
#define FOR_EACH_WIDTH(Define, Scalar) Define(Scalar, 2) Define(Scalar, 3) Define(Scalar, 4)

FOR_EACH_WIDTH(DEFINE_MIX, float)
FOR_EACH_WIDTH(DEFINE_MIX, int)
FOR_EACH_WIDTH(DEFINE_MIX, uint)

template <typename T>
T mix(const T from, const T to, const scalar_t<T> share)
{
    return detail::mix_helper<T>::call(from, to, share);
}
}  // namespace math

enum VertexFlag
{
    kHasBones = 0x1,
    kHasMorph = 0x2,
    kIsMirrored = 0x4,
};

struct Draw
{
    float4x4 clipFromWorld;
    float4x4 worldFromModel;
    float    morphShare;
    uint     flags;
    uint     boneCount;
};

ConstantBuffer<Draw> draw : BIND(b, 0);
StructuredBuffer<float4x4> bones : BIND(t, 1);

struct Vertex
{
    [[vk::location(0)]] float3 position : POSITION0;
    [[vk::location(1)]] float3 morphed : POSITION1;
    [[vk::location(2)]] float3 normal : NORMAL0;
    [[vk::location(3)]] float2 uv : TEXCOORD0;
    [[vk::location(4)]] uint4 joints : BLENDINDICES0;
    [[vk::location(5)]] float4 weights : BLENDWEIGHT0;
};

struct Varyings
{
    float4 position : SV_Position;
    [[vk::location(0)]] float3 normal : NORMAL0;
    [[vk::location(1)]] float2 uv : TEXCOORD0;
};

Varyings main(Vertex input)
{
    float4 position = float4(input.position, 1.0);
    if (HAS_FLAG(draw.flags, kHasMorph))
        position.xyz = math::mix<float3>(input.position, input.morphed, draw.morphShare);

    float4x4 pose = draw.worldFromModel;
    if (HAS_FLAG(draw.flags, kHasBones))
    {
        const uint4 joints = math::bounded(input.joints, draw.boneCount - 1u);
        pose = bones[joints.x] * input.weights.x;
        [unroll] for (int i = 1; i < 4; ++i)
            pose += bones[joints[i]] * input.weights[i];
    }

    Varyings output = (Varyings)0;
    output.position = mul(draw.clipFromWorld, mul(pose, position));
    output.normal = normalize(mul((float3x3)pose, input.normal));
    output.uv = input.uv;
    return output;
}
