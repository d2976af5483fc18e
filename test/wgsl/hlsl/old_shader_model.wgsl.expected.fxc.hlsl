old_shader_model.wgsl:10:3: error: 'f16' needs DXC and shader model 6.2, but the target is FXC, with shader model 5.1
  x = f32(f16(x));
  ^
old_shader_model.wgsl:15:3: error: a subgroup operation needs DXC and shader model 6.0, but the target is FXC, with shader model 5.1
  x = subgroupAdd(x);
  ^
