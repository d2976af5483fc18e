#version 310 es
// compute shader
precision highp float;
precision highp int;

layout(local_size_x = 4, local_size_y = 1, local_size_z = 1) in;

struct Bone {
  mat4 pose;
  vec4 weights;
};

layout(std430, binding = 0) readonly buffer Block {
  layout(row_major) Bone items[];
} bones;
layout(std140, binding = 0) uniform Block_1 {
  uvec4 items[4];
} Scene;
layout(std430, binding = 1) buffer Block_2 {
  uint items[];
} turns;

struct Bone_1 {
  mat4 pose;
  vec4 weights;
};

shared Bone_1 staged[4];

void main_1(uint i) {
  staged[i] = Bone_1(mat4(bones.items[i].pose), bones.items[i].weights);
  memoryBarrierShared(); barrier();
  vec2 _1 = staged[3u - i].pose[1].xy + vec2(uintBitsToFloat(Scene.items[2].x), uintBitsToFloat(Scene.items[3].x));
  uint _2 = i % 2u * 4u;
  turns.items[_2 / 4u] = floatBitsToUint(_1.x);
  turns.items[(_2 + 8u) / 4u] = floatBitsToUint(_1.y);
}

void main() {
  main_1(gl_LocalInvocationIndex);
}
