// Only the first steps of a long chain are shown, and then its source.
@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32) {
  var a = index;
  a++; a++; a++; a++; a++; a++; a++; a++; a++; a++; a++; a++;
  if a > 0 {
    workgroupBarrier();
  }
}
