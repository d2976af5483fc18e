variable_offset.hlsl:6:16: error: a texture offset must be a constant once loops are unrolled and calls are inlined; add this one to the coordinates instead
  return image.Load(0, shift + 1);
               ^^^^
variable_offset.hlsl:6:16: note: it depends on memory that is read when the shader runs
  return image.Load(0, shift + 1);
               ^^^^
