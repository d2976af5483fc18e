// flags: -spirv -T ps_6_0
// The functions behind `exact` are not contracted, and only `narrow` has relaxed precision. The
// offset is (-8, -1) sixteenths.
float4 main(float4 a : A, nointerpolation uint seed : SEED) : SV_Target {
  precise float exact = smoothstep(a.x, a.y, lerp(a.z, a.w, 0.25));
  uint wide = seed * 100000;
  min16uint narrow = abs((min16uint)wide) + 1;
  return float4(exact, wide, narrow, EvaluateAttributeSnapped(a, int2(8, 15)).x);
}
