// flags: --rename-all
// A matrix of halves is too tight for a uniform buffer, so it is read from words.
enable f16;

@group(0) @binding(0) var<uniform> turn: mat2x2h;
@group(0) @binding(1) var<storage, read_write> result: vec2h;

@compute @workgroup_size(1)
fn main() { result = turn * vec2h(vec2i(result)) * 0.5; }
