// flags: --workarounds workgroup-words --disable-workgroup-init
@group(0) @binding(0) var<storage, read_write> data: vec2f;
var<workgroup> tile: array<vec2f, 2>;

@compute @workgroup_size(1)
fn main() {
  tile[1] = data;
  data = tile[0];
}
