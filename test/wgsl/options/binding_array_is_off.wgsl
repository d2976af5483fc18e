@group(0) @binding(0) var maps: binding_array<texture_2d<f32>, 4>;
