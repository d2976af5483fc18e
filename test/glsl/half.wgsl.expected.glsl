half.wgsl:3:16: error: a 16-bit float has no equivalent in GLSL ES 3.1
  let narrow = f16(at.x);
               ^^^
