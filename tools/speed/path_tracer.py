"""A template-heavy path tracer in HLSL, which passes its resources down deep chains of calls."""

PRELUDE = """\
template <bool B, typename T = void> struct enable_if {};
template <typename T> struct enable_if<true, T> { typedef T type; };
template <typename T> struct is_vector { static const bool value = false; };
template <typename T, int N> struct is_vector<vector<T, N> > { static const bool value = true; };

template <typename T>
typename enable_if<is_vector<T>::value, float>::type luminance(T color) {
  return dot(color, T(0.2126, 0.7152, 0.0722));
}
template <typename T>
typename enable_if<!is_vector<T>::value, float>::type luminance(T value) {
  return value;
}

struct Triangle { float3 a, b, c; uint material; };
struct Ray { float3 origin, direction; };

struct Scene {
  StructuredBuffer<Triangle> triangles;
  Texture2D<float4> albedo;
  SamplerState filter;
};

struct Random {
  uint state;
  float next() {
    state = state * 747796405u + 2891336453u;
    return (state >> 8) / 16777216.0;
  }
};

namespace layer0 {
template <typename Spectrum, typename Generator>
Spectrum trace(Scene scene, Ray ray, inout Generator random) {
  return (Spectrum)scene.albedo.SampleLevel(scene.filter, ray.direction.xy, random.next()).rgb;
}
}
"""

LAYER = """\
namespace layer{this} {{
template <typename T>
struct Distribution {{
  T roughness;

  T density(T cosine) {{
    T squared = roughness * roughness;
    T denominator = cosine * cosine * (squared - 1) + {this}.5;
    return squared / (3.14159 * denominator * denominator);
  }}

  T masking(T cosine) {{
    T k = roughness * 0.5;
    return cosine / (cosine * (1 - k) + k);
  }}

  // No instance calls this, as most of a library's functions go unused.
  T visible(vector<T, 3> view, vector<T, 3> normal) {{
    T cosine = saturate(dot(view, normal));
    return masking(cosine) * density(cosine) / max(view.z, T(1e-4));
  }}
}};

template <typename Spectrum, typename Microfacets>
struct Material {{
  Spectrum reflectance;
  Microfacets microfacets;

  Spectrum fresnel(float cosine) {{
    return reflectance + (1 - reflectance) * pow(1 - cosine, 5);
  }}

  Spectrum evaluate(float3 normal, float3 incoming, float3 outgoing) {{
    float3 halfway = normalize(incoming + outgoing);
    float facing = saturate(dot(normal, halfway));
    float lit = microfacets.masking(saturate(dot(normal, incoming)));
    return fresnel(facing) * microfacets.density(facing) * lit;
  }}
}};

bool intersect(Triangle t, Ray ray, out float distance, out float3 normal) {{
  normal = cross(t.b - t.a, t.c - t.a);
  float slope = dot(normal, ray.direction);
  distance = dot(normal, t.a - ray.origin) / slope;
  return abs(slope) > 1e-6 && distance > 0;
}}

template <typename Spectrum, typename Generator>
Spectrum trace(Scene scene, Ray ray, inout Generator random) {{
  float distance;
  float3 normal;
  if (intersect(scene.triangles[{this}], ray, distance, normal)) {{
    ray.origin += distance * ray.direction;
    ray.direction = reflect(ray.direction, normal);
  }}
  Material<Spectrum, Distribution<float> > material;
  material.reflectance = scene.albedo.SampleLevel(scene.filter, ray.origin.xz, 0).rgb;
  material.microfacets.roughness = random.next();
  Spectrum weight = material.evaluate(normal, ray.direction, -ray.direction);
  if (luminance(weight) < random.next()) return weight;
  return weight * layer{below}::trace<Spectrum>(scene, ray, random);
}}
}}

"""

ENTRY_POINT = """\
StructuredBuffer<Triangle> triangles : register(t0);
Texture2D<float4> albedo : register(t1);
SamplerState filter : register(s2);
RWTexture2D<float4> picture : register(u3);

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID) {{
  Scene scene = {{triangles, albedo, filter}};
  Ray ray = {{float3(0, 0, 0), normalize(float3(pixel, 512))}};
  Random random = {{pixel.x * 4096 + pixel.y}};
  float3 sum = 0;
{calls}  picture[pixel] = float4(sum, 1);
}}
"""

CHAIN_DEPTH = 64


def path_tracer(lines: int) -> str:
    """Every layer is reached, through chains of calls that are CHAIN_DEPTH deep."""
    count = lines // LAYER.count("\n")
    layers = [
        LAYER.format(this=i, below=i - 1 if i % CHAIN_DEPTH != 1 else 0)
        for i in range(1, count + 1)
    ]
    tops = [*range(CHAIN_DEPTH, count, CHAIN_DEPTH), count]
    calls = "".join(f"  sum += layer{i}::trace<float3>(scene, ray, random);\n" for i in tops)
    return PRELUDE + "".join(layers) + ENTRY_POINT.format(calls=calls)
