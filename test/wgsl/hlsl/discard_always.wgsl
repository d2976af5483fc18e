// flags: --demote-to-helper always
// DXC's output then has the guards too.
@group(0) @binding(0) var<storage, read_write> count: atomic<i32>;

@fragment
fn main(@builtin(front_facing) front: bool) {
  if !front {
    discard;
  }
  atomicSub(&count, 1);
}
