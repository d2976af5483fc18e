struct Inputs {
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_index) index: u32,
}

@group(0) @binding(0) var color: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
var<workgroup> flags: array<u32, 4>;
var<workgroup> counter: atomic<u32>;

@fragment
fn user_input(@location(0) uv: vec2f) -> @location(0) vec4f {
  if uv.x > 0.5 {
    return vec4f();
  }
  return textureSampleBias(color, linear, uv, 1);
}

@compute @workgroup_size(4)
fn struct_input(inputs: Inputs) {
  switch inputs.group.x {
    default { storageBarrier(); }
  }
}

@compute @workgroup_size(4)
fn memory() {
  while flags[0] == 0 {
    workgroupBarrier();
  }
}

@compute @workgroup_size(4)
fn builtin_result() {
  _ = workgroupUniformLoad(&flags[atomicAdd(&counter, 1)]);
}
