// flags: -T gs_6_0 -O1experimental
struct Vertex {
  float value : VALUE;
};

[maxvertexcount(2)] [instance(3)]
void main(point Vertex given[1], inout PointStream<Vertex> first, inout PointStream<Vertex> second) {
  second.Append(given[0]);
}
