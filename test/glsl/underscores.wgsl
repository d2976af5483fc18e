@group(0) @binding(0) var<storage, read_write> data: i32;
var<private> a_: i32;
var<private> a_1: i32;
fn read() -> i32 {
  let a_ = data;
  return a_ + a_1;
}
@compute @workgroup_size(1) fn main() { data = read() + a_; }
