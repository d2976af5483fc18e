// flags: --spirv-integer-dot-product --spirv-workgroup-initializers
// flags: --spirv-relaxed-uniform-layout --spirv-vulkan-memory-model
@group(0) @binding(0) var<uniform> weights: array<u32, 2>;
@group(0) @binding(1) var<storage, read_write> total: u32;
@group(0) @binding(2) var image: texture_storage_2d<r32uint, read_write>;
var<workgroup> seen: u32;

@compute @workgroup_size(1) fn main() {
  total += dot4U8Packed(weights[1], seen);
  textureStore(image, vec2(0), textureLoad(image, vec2(1)));
}
