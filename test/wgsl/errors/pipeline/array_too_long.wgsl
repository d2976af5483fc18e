override count = 2000000000;
var<workgroup> tile: array<vec4f, count>;
@compute @workgroup_size(1) fn main() { _ = &tile; }
