// flags: --rename-all
struct Secret {
  first: f32,
  second: f32,
}

@group(0) @binding(0) var<uniform> hidden: Secret;

fn reveal(secret: Secret) -> f32 {
  let sum = secret.first + secret.second;
  return sum;
}

@fragment
fn shade(@location(0) weight: f32) -> @location(0) f32 {
  return weight * reveal(hidden);
}
