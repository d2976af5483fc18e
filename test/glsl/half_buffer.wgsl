enable f16;
struct Mixed { a: u32, narrow: f16, b: u32 }
@group(0) @binding(0) var<storage, read_write> data: Mixed;
@compute @workgroup_size(1) fn main() { data.b = data.a; }
