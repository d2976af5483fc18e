// The assignment reaches the condition only by way of the `continue`.
@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) index: u32, @builtin(workgroup_id) group: vec3u) {
  var limit = 0u;
  for (var i = 0u; i < 4; i++) {
    if limit > 2 {
      workgroupBarrier();
    }
    limit = index;
    if group.x == i {
      continue;
    }
    limit = 0;
  }
}
