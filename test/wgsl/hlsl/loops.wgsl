// Each place where a continuing part can go, and FXC's switches.
@group(0) @binding(0) var<storage, read_write> n: u32;

fn in_the_header() {
  for (var i = 0u; i < 4; i++) {
    if i == n {
      continue;
    }
    n += i;
  }
  for (var i = 0u; i < 4; i++) {
    n *= i;
  }
  while n > 9 && n != 12 {
    n /= 2;
  }
}

fn after_the_body() {
  loop {
    let half_way = n / 2;
    continuing {
      n = half_way;
      break if half_way == 0;
    }
  }
}

fn before_the_body() {
  loop {
    let old = n;
    var stride = 1u;
    if old == 3 {
      continue;
    }
    stride = 2;
    continuing {
      n = old + stride;
      break if old > 9;
    }
  }
}

fn switches() -> u32 {
  for (var i = 0u; i < 4; i++) {
    switch n {
      case 1, 2: {
        switch i {
          default: {
            continue;
          }
        }
      }
      case 3, default: {
        n++;
      }
    }
  }
  if n == 1 {
    return 1;
  } else if n == 2 {
    return 2;
  } else {
    return 3;
  }
}

@compute @workgroup_size(1)
fn main() {
  in_the_header();
  after_the_body();
  before_the_body();
  n = switches();
}
