atomic_vectors.wgsl:7:3: error: a 64-bit integer needs DXC and shader model 6.0, but the target is FXC, with shader model 5.1
  atomicStoreMin(&nearest[i], vec2(i, 1));
  ^^^^^^^^^^^^^^
