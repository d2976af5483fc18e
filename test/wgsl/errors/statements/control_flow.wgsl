fn f(i: i32, u: u32) {
  if i {}
  loop {}
  switch i { case 1: {} }
  switch i { default: {} case 2, default: {} }
  switch i { case 1, 2: {} case 1 + 1: {} default: {} }
  switch i { case 1u: {} case i: {} default: {} }
  switch 1.5 { default: {} }
  return 1;
}

fn g() -> f32 {
  loop {
    if true { continue; }
    let step = 1;
    continuing { break if step > 0; }
  }
  if false { return; }
  return true;
}
