@vertex
fn main(@location(0) position: vec4f, @location(1) color: vec3f, @location(2) shift: i32)
    -> @builtin(position) vec4f {
  return position + vec4f(color, f32(shift));
}
