// flags: --hlsl-sized-buffers 9.9,0.0
struct List { count: u32, items: array<vec2u> }
@group(0) @binding(0) var<storage> list: List;
@group(0) @binding(1) var<storage, read_write> unlisted: array<u32>;

@compute @workgroup_size(1) fn main() { unlisted[0] = arrayLength(&list.items); }
