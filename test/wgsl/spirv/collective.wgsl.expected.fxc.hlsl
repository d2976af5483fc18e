collective.wgsl:7:13: error: a subgroup operation needs DXC and shader model 6.0, but the target is FXC, with shader model 5.1
  let sum = subgroupExclusiveAdd(i32(lane)) + subgroupBroadcast(i32(lane), 1);
            ^^^^^^^^^^^^^^^^^^^^
