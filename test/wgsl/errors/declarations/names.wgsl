const radius = 1.0;
fn radius() {}

fn f(count: u32) {
  let count = 1;
  { let inner = 2; }
  _ = inner;
  _ = raduis;
  _ = normalise(vec2(1.0));
  _ = unheard_of + 1;
  var v: vec3F;
}
