// flags: -T ps_6_0
RWTexture2D<float2> velocities;

float4 main(float4 position : SV_Position) : SV_Target {
  velocities[position.xy] += ddx_fine(position.xy);
  return float(double(position.x) * 0.1L) + WaveActiveSum(position.y);
}
