@group(0) @binding(0) var color: texture_2d<f32>;
@group(0) @binding(1) var layers: texture_2d_array<f32>;
@group(0) @binding(2) var ids: texture_2d<u32>;
@group(0) @binding(3) var depth: texture_depth_2d;
@group(0) @binding(4) var readable: texture_storage_2d<r32float, read>;
@group(0) @binding(5) var writable: texture_storage_2d<r32float, write>;
@group(0) @binding(6) var linear: sampler;

fn f(uv: vec2f, offset: vec2i) {
  _ = textureSample(ids, linear, uv);
  _ = textureSample(color, linear, vec3(uv, 0));
  _ = textureSample(layers, linear, uv);
  _ = textureSample(linear, color, uv);
  _ = textureNumLevels(uv);
  _ = textureSampleCompare(depth, linear, uv, 0.5);
  _ = textureLoad(color, uv, 0);
  _ = textureLoad(writable, offset);
  textureStore(readable, offset, vec4f());
  textureStore(writable, offset, vec4u());
  _ = textureSample(color, linear, uv, offset);
  _ = textureSample(color, linear, uv, vec2(0, 8));
  _ = textureGather(4, color, linear, uv);
}
