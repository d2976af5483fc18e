written_queues.hlsl:12:11: error: a subgroup operation needs DXC and shader model 6.0, but the target is FXC, with shader model 5.1
  started.Append(second);
          ^^^^^^
