// flags: -T ps_6_0
struct Pair {
  float first, second;
};
enum class Mode { kOff, kOn };
float brightness;
Texture2D picture;

void fill(out float3 colour) { colour = 1; }
void blend(float amount, int times) {}
void blend(Pair pair) {}

float4 main(float2 uv : UV) : SV_Target {
  float3 wide = uv;
  Pair pair = {1, 2, 3};
  Pair zero = 0;
  int mode = Mode::kOn;
  float sizes[uv.x];
  brightness = 1;
  uv.xx = 2;
  picture[uint2(0, 0)] = 0;
  fill(float3(1, 2, 3));
  blend(picture, 1);
  if (uv > 0) discard;
  bool2 both = (uv > 0) && (uv < 1);
  float bits = uv.x << 1;
  float narrow = uv;
  break;
  switch (mode) {
    case 1:
    case 2 - 1:
      return;
  }
}
