// Before SPIR-V 1.6, a flag guards the writes and the invocation is killed at the end.
// SPIR-V 1.6 has a demote of its own, and its entry point lists every variable.
@group(0) @binding(0) var<storage, read_write> hits: atomic<u32>;

@fragment
fn main(@location(0) x: f32) -> @location(0) f32 {
  if x < 0 { discard; }
  return dpdxFine(x) + f32(atomicAdd(&hits, 1));
}
