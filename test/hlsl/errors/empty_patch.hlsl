// flags: -T ds_6_0 -spirv
struct Point { float4 position : POSITION; };

[domain("tri")] float4 main(OutputPatch<Point, 0> points) : SV_Position {
  return points[0].position;
}
