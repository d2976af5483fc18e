// Every kind of construct, with merges and a continuing part that control cannot reach.
fn sign_of(x: i32) -> i32 {
  if x < 0 { return -1; } else if x > 0 { return 1; } else { return 0; }
}

@group(0) @binding(0) var<storage, read_write> value: i32;

@compute @workgroup_size(1)
fn main() {
  loop {
    var fresh: i32;
    switch value {
      case 1, 2: { continue; }
      case 3, default: { fresh = sign_of(value); }
      case 4: { if value > 0 && fresh == 0 { break; } }
    }
    continuing { break if value == fresh; }
  }
  loop { break; }
}
