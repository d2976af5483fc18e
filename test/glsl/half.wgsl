enable f16;
@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let narrow = f16(at.x);
  return vec4(f32(narrow));
}
