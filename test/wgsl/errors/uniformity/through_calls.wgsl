var<private> seed: u32;

fn next() -> u32 {
  return seed;
}

fn copy(to: ptr<function, u32>, value: u32) {
  *to = value;
}

fn wait() {
  workgroupBarrier();
}

fn wait_if(wanted: bool) {
  if wanted {
    wait();
  }
}

@compute @workgroup_size(4)
fn main() {
  var first = next();
  var second = 0u;
  copy(&second, first);
  wait_if(second > 0);
}
