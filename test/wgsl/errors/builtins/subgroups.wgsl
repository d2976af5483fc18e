enable subgroups;

fn f(x: f32, id: u32) {
  _ = subgroupBroadcast(x, id);
  _ = subgroupBroadcast(x, 128);
  _ = quadBroadcast(x, 4);
  _ = subgroupShuffle(x, -1);
  _ = subgroupShuffleUp(x, 128);
  _ = subgroupShuffleXor(x, 128);
}
