diagnostic(warning, derivative_uniformity);

@fragment
fn main(@location(0) a: f32, @location(1) b: f32, @location(2) c: f32, @location(3) d: f32) {
  if a > 0 @diagnostic(off, derivative_uniformity) {
    _ = dpdx(a);
    if b > 0 @diagnostic(error, derivative_uniformity) {
      _ = dpdy(b);
    }
  }
  if c > 0 {
    _ = fwidth(c);
  }
  @diagnostic(info, derivative_uniformity) if d > 0 {
    _ = dpdxFine(d);
  }
}
