fn scale(p: ptr<function, f32>, factor: f32) {}
@must_use fn area() -> f32 { return 1; }
@compute @workgroup_size(1) fn main() {}

fn f() {
  var x = 1.0;
  scale(&x);
  scale(x, 2u);
  let y = scale(&x, 2);
  area();
  vec2f();
  main();
  x();
  _ = area;
}
