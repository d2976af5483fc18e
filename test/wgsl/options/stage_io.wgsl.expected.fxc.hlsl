stage_io.wgsl:5:12: error: 'f16' needs DXC and shader model 6.2, but the target is FXC, with shader model 5.1
@vertex fn vs(@location(0) place: vec4h) -> @builtin(position) vec4f { return vec4f(place); }
           ^^
stage_io.wgsl:9:14: error: 'f16' needs DXC and shader model 6.2, but the target is FXC, with shader model 5.1
@fragment fn fs() -> Shaded { return Shaded(vec4(1), bias); }
             ^^
