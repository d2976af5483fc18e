// Entry point: main
#version 310 es
// compute shader
precision highp float;
precision highp int;

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;
layout(std430, binding = 0) coherent buffer Block {
  int value;
} data;
int a_ = 0;
int a_1 = 0;

int read() {
  int a_2 = data.value;
  return a_2 + a_1;
}

void main() {
  data.value = read() + a_;
}
