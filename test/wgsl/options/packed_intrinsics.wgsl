// flags: --hlsl-2018
@group(0) @binding(0) var<storage, read_write> data: vec4u;

@compute @workgroup_size(1)
fn main() {
  let wide = unpack4xI8(data.x) + dot4I8Packed(data.y, 3);
  let narrow = select(unpack4xU8(data.z), data, (data > vec4(1)) & (data < vec4(9))) + dot4U8Packed(data.w, data.x);
  data = vec4(pack4xI8(wide), pack4xI8Clamp(wide), pack4xU8(narrow), pack4xU8Clamp(narrow));
}
