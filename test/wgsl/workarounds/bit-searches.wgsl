// flags: --workarounds bit-searches
@group(0) @binding(0) var<storage, read_write> data: vec2i;

@compute @workgroup_size(1)
fn main() {
  data = vec2(firstLeadingBit(data.x), countTrailingZeros(data.y));
}
