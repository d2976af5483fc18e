var<private> x: i32;

fn after_return() {
  return;
  x = 1;
  x = 2;
}

fn after_both_branches() {
  for (var i = 0; i < 4; i++) {
    if x == 0 { break; } else { return; }
    x = 3;
  }
}

@diagnostic(off, chromium.unreachable_code)
fn silenced() {
  return;
  x = 4;
}
