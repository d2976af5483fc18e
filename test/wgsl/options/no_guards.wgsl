// flags: --disable-runtime-array-clamps --disable-texture-clamps --disable-loop-bounds --disable-division-guards --disable-range-analysis --bounded-buffers 0.1
@group(0) @binding(0) var<storage, read_write> open: array<array<u32, 2>>;
@group(0) @binding(1) var<storage> bounded: array<u32, 4>;
@group(0) @binding(2) var photo: texture_2d<u32>;

// Only the index into the inner array is still clamped.
@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  while open[id.x][id.y & 1] != 0 {
    open[0][0] = bounded[id.z] / textureLoad(photo, id.xy, id.z).x;
  }
}
