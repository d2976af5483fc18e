// Operations that GLSL spells in its own way, and names that it reserves.
struct Data { packed: vec2u, length: i32, gl_Position: vec2f, count: atomic<u32> }
@group(0) @binding(0) var<storage, read_write> data: Data;
var<private> table: array<u32, 100>;

@compute @workgroup_size(2, 3)
fn main(@builtin(local_invocation_index) a__b: u32) {
  let v = data.packed;
  let mask = (v < vec2(3)) & !(v == vec2(a__b));
  data.packed = select(vec2(1u) << v, countOneBits(v), mask);
  data.length = clamp(data.length % 5, -2147483648, i32(table[a__b])) + dot(vec2i(v), vec2(2));
  data.gl_Position = fma(data.gl_Position, bitcast<vec2f>(v), vec2(round(f32(a__b))));
  table[1] = extractBits(atomicSub(&data.count, 1), 2, a__b);
  storageBarrier();
}
