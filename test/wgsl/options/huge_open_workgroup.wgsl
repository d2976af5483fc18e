// flags: --spirv-open-overrides
// No value of the open axis can make this small enough.
override width = 1u;
@compute @workgroup_size(width, 65536, 65536) fn main() {}
