override width = 0;
@compute @workgroup_size(width) fn main() {}
