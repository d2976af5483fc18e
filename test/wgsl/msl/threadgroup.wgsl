var<workgroup> turns: array<mat2x2f, 2>;
var<workgroup> owner: atomic<i32>;
var<private> seed = 7u;
@group(0) @binding(0) var<storage, read_write> result: vec2f;

fn claim(id: i32) -> bool {
  seed *= 3;
  return atomicCompareExchangeWeak(&owner, 0, id).exchanged;
}

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) i: u32) {
  if claim(i32(i) + 1) { turns[i] = mat2x2f(0, 1, -1, 0); }
  workgroupBarrier();
  result = turns[0] * vec2f(f32(seed));
}
