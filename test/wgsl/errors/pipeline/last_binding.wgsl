@group(0) @binding(4294967295u) var<uniform> scale: f32;

@fragment fn main() -> @location(0) f32 { return scale; }
