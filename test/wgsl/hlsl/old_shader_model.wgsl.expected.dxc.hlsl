old_shader_model.wgsl:10:3: error: 'f16' needs DXC and shader model 6.2, but the target is shader model 6.0
  x = f32(f16(x));
  ^

// Entry point: waves
// dxc -T cs_6_0 -HV 2021 -E waves

RWByteAddressBuffer x : register(u0, space0);

void waves_1() {
  x.Store(0u, asuint(WaveActiveSum(asfloat(x.Load(0u)))));
}

[numthreads(1, 1, 1)]
void waves() {
  waves_1();
}
