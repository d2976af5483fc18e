// Shades each pixel by its place in the frame.
@group(0) @binding(0) var<uniform> frame_size: vec2f;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
  return vec4f(position.xy / frame_size, 0.5, 1.0);
}
