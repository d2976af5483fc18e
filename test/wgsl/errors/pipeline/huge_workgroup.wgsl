var<workgroup> tile: array<u32, 4>;
@compute @workgroup_size(65536, 65536) fn main() { tile[0] = 1; }
