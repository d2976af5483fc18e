// flags: --hlsl-shader-model 6.0
// A feature that the target lacks is an error that names both.
enable f16;
enable subgroups;

@group(0) @binding(0) var<storage, read_write> x: f32;

@compute @workgroup_size(1)
fn halves() {
  x = f32(f16(x));
}

@compute @workgroup_size(1)
fn waves() {
  x = subgroupAdd(x);
}
