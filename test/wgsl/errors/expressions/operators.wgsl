fn f(i: i32, u: u32, x: f32, v: vec3f, m: mat2x3f, p: ptr<function, f32>, b: bool) {
  _ = i + u;
  _ = x * i;
  _ = u + 0.5;
  _ = b + b;
  _ = v + vec2f();
  _ = v < x;
  _ = x << 1;
  _ = i << i;
  _ = m / m;
  _ = m + v;
  _ = m * v;
  _ = p + 1;
  _ = array(1) == array(1);
  _ = -u;
  _ = !i;
  _ = ~x;
  _ = i && b;
  _ = i / 0;
}

fn g(x: f32, b: bool, s: sampler) {
  _ = x & x;
  _ = b || x;
  _ = b == x;
}
