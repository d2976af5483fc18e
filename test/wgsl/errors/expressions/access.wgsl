struct Light { color: vec3f, power: f32 }
var<workgroup> counter: atomic<u32>;
@group(0) @binding(0) var<storage> data: array<f32>;
@group(0) @binding(1) var image: texture_2d<f32>;

fn f(light: Light) {
  var v = vec2f();
  _ = light.colour;
  _ = light.power.x;
  _ = light[0];
  _ = v.xz;
  _ = v.xg;
  _ = v.length;
  _ = v[2];
  _ = v[0.5];
  _ = data[-1];
  _ = data;
  _ = counter;
  _ = &v.x;
  _ = &image;
  _ = &light;
  _ = *v;
  _ = Light;
  _ = f32.x;
}
