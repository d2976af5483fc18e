// flags: -T ps_6_0
#define SCALED(x) ((x) * scael)

namespace lights {
struct Spot {
  float3 direction;
};
}

static const float scale = 2;
int counter;
int counter;

float4 main(float2 uv : UV) : SV_Target {
  lights::Spott light;
  lights::Spot spot = (lights::Spot)0;
  float a = spot.directon.x;
  float b = SCALED(uv.x);
  scale c;
  return uv.xyz.xxxx + lights;
}
