override limit: u32;
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
  _ = false && i < limit;
}
