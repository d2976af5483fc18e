struct Light { color: vec3f, power: f32 }
fn f(i: i32) {
  _ = f32(1, 2);
  _ = f32(vec2f());
  _ = vec3f(1, 2);
  _ = vec2f(i, 1);
  _ = vec4f(mat2x2f());
  _ = vec2(1u, 1i);
  _ = mat2x2f(1, 2, 3);
  _ = mat2x2(i, i, i, i);
  _ = array();
  _ = array(1.5, true);
  _ = array<f32, 3>(1, 2);
  _ = Light(vec3f());
  _ = atomic<u32>();
  _ = ptr();
}
