// flags: --hlsl-root-constant-space 0
@group(0) @binding(1) var<uniform> limit: u32;
@group(0) @binding(2) var<uniform> too_large: array<vec4u, 4097>;

@compute @workgroup_size(1)
fn collides(@builtin(num_workgroups) counts: vec3u) {
  _ = counts.x < limit;
}

@compute @workgroup_size(1)
fn overflows() {
  _ = too_large[0];
}
