// The index gets the same clamp whether or not Robustness shares its sweep with the polyfills.
@group(0) @binding(0) var<storage, read_write> counts: array<u32, 40>;
@group(0) @binding(1) var<storage, read_write> floats: array<f32, 4>;

@compute @workgroup_size(1)
fn main() {
  counts[countTrailingZeros(counts[1])] += 1;
  // None of these may be `trunc` for FXC.
  floats[0] = trunc(floats[1]) + modf(floats[2]).whole + floats[3] % 3;
}
