// flags: --extensions f16 --language-features pointer_composite_access
enable f16, clip_distances;
requires pointer_composite_access, buffer_view;

@group(0) @binding(0) var<uniform> weights: array<f32, 4>;

fn sum(packed: u32) -> u32 { return dot4U8Packed(packed, 0x01010101); }
