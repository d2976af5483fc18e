#version 310 es
// compute shader
precision highp float;
precision highp int;

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;
layout(std430, binding = 0) readonly buffer Block {
  int items[];
} zero;
layout(std430, binding = 1) buffer Block_1 {
  int items[];
} one_and_two[2];
layout(std430, binding = 4) buffer Block_2 {
  int items[];
} four;
layout(std430, binding = 3) buffer Block_3 {
  int items[];
} displaced;

void main() {
  displaced.items[0] = zero.items[0] + one_and_two[1].items[0] + four.items[0];
}
