// Each variant overrules whether its target guards the writes that follow `discard`.
@group(0) @binding(0) var<storage, read_write> count: atomic<i32>;

@fragment
fn main(@builtin(front_facing) front: bool) {
  if !front {
    discard;
  }
  atomicSub(&count, 1);
}
