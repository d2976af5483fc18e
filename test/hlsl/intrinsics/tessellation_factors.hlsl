// flags: -T hs_6_0
// The results are constants, which the expectation file shows.
struct Point { float4 at : POSITION; };
struct Patch {
  float edges[4] : SV_TessFactor;
  float inside[2] : SV_InsideTessFactor;
};

Patch constants() {
  float4 edges;
  float2 inside, unrounded;
  // The edges are 1, 12, 4 and 63. Inside, 1 rises to the mean of its pair, 2.5, and then to 3.
  Process2DQuadTessFactorsMin(float4(0, 12, 4, 70), float2(1, 0.5), edges, inside, unrounded);
  Patch patch = {edges, inside};
  return patch;
}

[domain("quad")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
[outputcontrolpoints(1)] [patchconstantfunc("constants")]
Point main(InputPatch<Point, 1> points, uint id : SV_OutputControlPointID) { return points[id]; }
