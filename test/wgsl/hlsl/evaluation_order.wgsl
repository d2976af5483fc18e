// An expression nests only where that cannot change what it reads.
@group(0) @binding(0) var<storage, read_write> results: array<u32, 8>;
var<private> n: u32;
var<private> table: array<u32, 4>;

fn bump() -> u32 {
  n++;
  return n;
}

fn twice(x: u32) -> u32 {
  return x + n + x;
}

@compute @workgroup_size(1)
fn main() {
  results[0] = n + bump();
  results[1] = bump() - bump();
  results[2] = twice(n) + twice(1);
  table[n] = bump();

  let element = &table[n];
  n = 0;
  *element += 1;

  if (n > 1 && table[n] == 2) || n == 7 {
    results[3] = 1;
  }
  if n > 1 && bump() == 2 {
    results[4] = 1;
  }
}
