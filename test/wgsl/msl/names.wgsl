// Keywords, types, macros and the library's names all gain a number.
struct vertex { float4: f32, M_PI_F: f32, clamp: f32 }
@group(0) @binding(0) var<storage, read_write> device: vertex;

fn rsqrt(level: f32) -> f32 { return inverseSqrt(level); }

@compute @workgroup_size(1)
fn kernel() {
  let _Upper = rsqrt(device.float4);
  let packed_half3 = device.M_PI_F;
  device.clamp = _Upper + packed_half3;
}
