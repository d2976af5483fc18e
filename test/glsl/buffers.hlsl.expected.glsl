#version 310 es
// compute shader
#extension GL_EXT_gpu_shader5 : require
precision highp float;
precision highp int;

layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;
layout(std140, binding = 0) uniform Block {
  layout(row_major) mat4 view;
  mat3x4 bones[2];
  uvec4 PADDING_1[2];
  vec4 late;
} Frame;

struct Particle {
  vec4 position;
  mat4 transform;
};

layout(std430, binding = 2) readonly buffer Block_1 {
  layout(row_major) Particle items[];
} particles;
layout(std140, binding = 1) uniform Block_2 {
  uvec4 items[1];
} Tight;
layout(std430, binding = 3) buffer Block_3 {
  vec4 items[];
} visible;
layout(std430, binding = 4) buffer Block_4 {
  int value;
} counter_visible;
layout(binding = 0) uniform highp sampler2D layers[3];
layout(std430, binding = 5) buffer Block_5 {
  uint items[];
} least;

#ifndef CONSTANT_ID_4
#define CONSTANT_ID_4 1
#endif
const int kLayer = int(CONSTANT_ID_4);

void main_1(uint i) {
  vec4 position = particles.items[i].position * particles.items[i].transform * Frame.view;
  position = vec4(position.xyz + (Frame.late * Frame.bones[1] + uintBitsToFloat(uvec3(Tight.items[0].y, Tight.items[0].z, Tight.items[0].w))), position.w);
  vec4 _1 = position;
  vec4 _2 = texelFetch(layers[kLayer], ivec2(0), 0);
  int _3 = atomicAdd(counter_visible.value, 1);
  visible.items[_3] = _1 * _2;
  int _4 = -int(i);
  uint guess = 0u;
  while (true) {
    uint _5 = guess;
    uint _6 = atomicCompSwap(least.items[0], _5, uint(min(int(_5), _4)));
    if (!(_6 != _5)) break;
    guess = _6;
  }
}

void main() {
  main_1(gl_GlobalInvocationID.x);
}
