// flags: --spirv-vulkan-memory-model
// A fragment shader has no workgroup for its accesses to be visible in.
@group(0) @binding(0) var<storage, read_write> total: u32;
@group(0) @binding(1) var image: texture_storage_2d<r32uint, read_write>;

@fragment fn main() {
  total += textureLoad(image, vec2(1)).x;
}
