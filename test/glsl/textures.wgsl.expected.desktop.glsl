// Entry point: main
#version 450
// fragment shader

layout(binding = 0) uniform sampler2D line_plain;
layout(binding = 1) uniform sampler2DArray shadows_plain;
layout(binding = 2) uniform sampler2DArrayShadow shadows_comparing;
layout(binding = 3) uniform usampler2DMS samples;
layout(binding = 3, rgba8) writeonly uniform image2D written;
layout(location = 0) in vec2 in_uv;
layout(location = 1) flat in uint in_n;

void main_1(vec2 uv, uint n) {
  uint _1 = min(n, uint(textureQueryLevels(line_plain)) - 1u);
  vec4 sum = texture(line_plain, vec2(uv.x, 0.5)) + texelFetch(line_plain, ivec2(min(1u, uint(textureSize(line_plain, int(_1))) - 1u), 0), int(_1));
  sum.x = sum.x + textureOffset(shadows_comparing, vec4(uv, n, 0.5), ivec2(1, 2));
  sum.y = sum.y + textureGrad(shadows_comparing, vec4(uv, 1, 0.5), vec2(0.0), vec2(0.0));
  sum.z = sum.z + textureLod(shadows_plain, vec3(uv, 2), 1.0).x;
  imageStore(written, ivec2(uvec2(uint(textureSamples(samples)), uint(textureSize(shadows_plain, 0).z))), sum.zyxw);
}

void main() {
  main_1(in_uv, in_n);
}
