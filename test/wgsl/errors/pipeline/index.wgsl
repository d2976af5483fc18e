// flags: --overrides count=2
override count: u32;
var<workgroup> tile: array<f32, count>;
@compute @workgroup_size(1) fn main() { tile[2] = 1; }
