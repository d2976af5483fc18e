// flags: -spirv -T vs_6_0 -fvk-support-nonzero-base-instance -fvk-invert-y
// A matrix takes a location for each row. Metal's y already points up.
float4 main(float2x4 rows : ROWS, uint id : SV_InstanceID, out float shades[2] : SHADES,
            out float clip : SV_ClipDistance) : SV_Position {
  shades[0] = shades[1] = clip = id;
  return rows[0] + rows[1];
}
