var<workgroup> counter: atomic<u32>;
@group(0) @binding(0) var<storage> data: array<f32>;
@group(0) @binding(1) var<uniform> scale: f32;
const limit = 1;

fn f(input: vec2f, p: ptr<function, f32>) {
  let fixed = vec2(1, 2);
  var v = vec3f();
  fixed.x = 2;
  input = vec2f();
  limit = 2;
  p = 1.0;
  v.xx = vec2f();
  data[0] = 1;
  scale = 1;
  counter = 1;
  v = 1.0;
  v.x++;
  v.x += v;
  f32 = 1;
}
