// flags: -T ps_6_0
Texture2D image;
int2 shift;

float4 main() : SV_Target {
  return image.Load(0, shift + 1);
}
