// flags: --workarounds center-only-xy
@fragment
fn main(@builtin(position) at: vec4f, @builtin(sample_index) sample: u32) -> @location(0) vec4f {
  return at * f32(sample);
}
