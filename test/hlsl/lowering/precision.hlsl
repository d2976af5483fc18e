// flags: -T vs_6_0
float squared(float x) { return x * x; }

float4 main(float a : A, min16float b : B) : SV_Position {
  float sum = a;
  sum += squared(a);
  precise float exact = sum * 3;
  float loose = a * 5 + exact;
  min16float rough = b * b;
  return float4(exact, loose, rough, 1);
}
