// Initializers are printed outside any function, and the lowest i32 has no literal in HLSL.
var<private> lowest = i32(-2147483648);
var<private> limits = vec2i(-2147483648, 2147483647);

@fragment
fn main() -> @location(0) vec2i {
  return limits ^ vec2(lowest);
}
