// Literals, signed wrapping, matrix products, and values that HLSL cannot write as expressions.
struct Pair {
  low: f32,
  high: array<f32, 2>,
}

@group(0) @binding(0) var<storage, read_write> floats: array<vec2f, 4>;
@group(0) @binding(1) var<storage, read_write> ints: vec4i;

const kWeights = array(0.1, 1e-45, 3.4028234e38, -0.0, 16777216.0);

fn halves(x: f32) -> array<f32, 2> {
  return array(x / 2, x % 2);
}

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) i: u32) {
  let a = ints.x;
  ints = vec4(-a * 3 + (a - -2), max(a, -2147483648), -8 >> i, abs(a) % 5);

  let m = mat3x2(floats[0], floats[1], floats[2]);
  floats[0] = m * vec3(1, 2, 3);
  floats[1] = (floats[1] * m).xz;
  floats[2] = (m * transpose(m))[1];

  var pair = Pair(kWeights[i], halves(floats[3].x));
  floats[3] = select(vec2(pair.high[1]), -(-floats[3]), (floats[0] < floats[1]) & vec2(true, false));
}
