last_binding.wgsl:1:46: error: a binding must be below 4294967295
@group(0) @binding(4294967295u) var<uniform> scale: f32;
                                             ^^^^^
