// flags: --workarounds scalar-length
@group(0) @binding(0) var<storage, read_write> data: vec2f;

@compute @workgroup_size(1)
fn main() {
  data = vec2(length(data.x), distance(data.x, data.y)) * length(data);
}
