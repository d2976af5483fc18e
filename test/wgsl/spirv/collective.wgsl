enable subgroups;

@group(0) @binding(0) var<storage, read_write> lock: atomic<i32>;

@compute @workgroup_size(32)
fn main(@builtin(subgroup_invocation_id) lane: u32) {
  let sum = subgroupExclusiveAdd(i32(lane)) + subgroupBroadcast(i32(lane), 1);
  storageBarrier();
  if atomicCompareExchangeWeak(&lock, 0, quadSwapY(sum)).exchanged { atomicMax(&lock, sum % 3); }
}
