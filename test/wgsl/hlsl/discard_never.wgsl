// flags: --disable-demote-to-helper
// FXC's output then has no guards.
@group(0) @binding(0) var<storage, read_write> seen: u32;

@fragment
fn main(@builtin(front_facing) front: bool) {
  if !front {
    discard;
  }
  seen = 1;
}
