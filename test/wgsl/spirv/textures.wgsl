@group(0) @binding(0) var layers: texture_2d_array<f32>;
@group(0) @binding(1) var shadow: texture_depth_cube;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var compare: sampler_comparison;
@group(0) @binding(4) var swapped: texture_storage_2d<bgra8unorm, write>;

@fragment
fn main(@location(0) p: vec3f) -> @builtin(frag_depth) f32 {
  let color = textureSampleBias(layers, linear, p.xy, textureNumLayers(layers) - 1, p.z, vec2(1, 2));
  textureStore(swapped, textureDimensions(layers), color + textureGather(shadow, linear, p));
  return textureSample(shadow, linear, p) * textureSampleCompareLevel(shadow, compare, p, 0.5);
}
