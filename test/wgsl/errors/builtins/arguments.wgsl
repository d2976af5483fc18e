// Each call names the argument at fault, and the nearest overloads.
var<workgroup> counter: atomic<u32>;
var<private> fixed: array<f32, 4>;

fn f(v2: vec2f, v3: vec3f, i: i32) {
  _ = dot(v3, v2);
  _ = dot(1.0, 2.0);
  _ = sin(i);
  _ = max(i, 1u);
  _ = mix(v3, v3, v2);
  _ = select(v3, v3, vec2(true));
  _ = ldexp(v2, 1u);
  _ = determinant(mat2x3f());
  _ = transpose(v3);
  _ = atomicAdd(&counter, i);
  _ = atomicLoad(&fixed);
  _ = arrayLength(&fixed);
  _ = workgroupUniformLoad(&fixed);
  _ = clamp(i, 1);
  workgroupBarrier(1);
  _ = abs<f32>(1.0);
  _ = subgroupAdd(i);
}
