enable subgroups;

@compute @workgroup_size(64)
fn main(@builtin(subgroup_id) subgroup: u32, @builtin(subgroup_invocation_id) lane: u32) {
  if subgroup == 0 {
    // Whole subgroups get here, but not the whole workgroup.
    _ = subgroupAdd(1);
    workgroupBarrier();
  }
  if subgroupElect() {
    _ = quadSwapX(1);
  }
  _ = subgroupShuffleUp(1, lane);
}
