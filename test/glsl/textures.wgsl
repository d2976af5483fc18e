@group(0) @binding(0) var line: texture_1d<f32>;
@group(0) @binding(1) var shadows: texture_depth_2d_array;
@group(0) @binding(2) var samples: texture_multisampled_2d<u32>;
@group(0) @binding(3) var written: texture_storage_2d<bgra8unorm, write>;
@group(0) @binding(4) var plain: sampler;
@group(0) @binding(5) var comparing: sampler_comparison;

@fragment fn main(@location(0) uv: vec2f, @location(1) @interpolate(flat) n: u32) {
  var sum = textureSample(line, plain, uv.x) + textureLoad(line, 1, n);
  sum.x += textureSampleCompare(shadows, comparing, uv, n, 0.5, vec2(1, 2));
  sum.y += textureSampleCompareLevel(shadows, comparing, uv, 1, 0.5);
  sum.z += textureSampleLevel(shadows, plain, uv, 2, 1);
  textureStore(written, vec2(textureNumSamples(samples), textureNumLayers(shadows)), sum);
}
