// The constant operands make each of these fail, whatever the others are.
fn f(i: i32, v: vec2u, x: f32) {
  _ = i / 0;
  _ = v % vec2(1, 0);
  _ = i >> 32;
  _ = clamp(v, vec2(0, 5), vec2(4, 4));
  _ = smoothstep(1, 1, x);
  _ = extractBits(i, 30, 3);
  _ = insertBits(v, v, 1, 32);
  _ = ldexp(x, 129);
}
