// FXC cannot unroll this loop, and would try to without `[loop]`.
diagnostic(off, derivative_uniformity);

@fragment
fn main(@location(0) x: f32) -> @location(0) f32 {
  var sum = 0.0;
  while sum < 1 {
    sum += dpdx(sum + x);
  }
  return sum;
}
