// flags: --spirv-depth-range 4
var<immediate> bias: vec2f;

@fragment fn main() -> @builtin(frag_depth) f32 { return bias.y; }
