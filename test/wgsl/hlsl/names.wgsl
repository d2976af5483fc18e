// Reserved words, names that hide others, and names that are not ASCII all get new ones.
struct Light {
  level: f32,
}

struct cbuffer {
  Light: Light,
  float3: f32,
  float3_1: f32,
  distance: f32,
  größe: f32,
}

var<private> lerp: cbuffer;
var<private> x_1: f32;

@fragment
fn line(@location(0) x: f32) -> @location(0) f32 {
  let _1 = x;
  let Matrix = lerp.float3 + lerp.größe;
  {
    let x = x + x_1;
    let π = x * _1;
    lerp.Light.level = π;
  }
  return mix(x, Matrix, lerp.distance);
}
