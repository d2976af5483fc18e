@group(0) @binding(0) var<uniform> tint: vec4f;

fn f() {
  var v = vec4i();
  let copy = v.xy;
  copy.yx = vec2i();
  copy.x = 1;
  tint.xy = vec2f();
  tint.xy.x = 1;
  v.xxy.xy += 1;
  v.xy = vec3i();
  v.xy++;
  v.xy[2] = 1;
  (v.xy + 1).yx = vec2i();
  _ = &v.xy;
  _ = &v.xy.x;
}
