// Entry point: main
#version 310 es
// compute shader
precision highp float;
precision highp int;

layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

struct Letter {
  uint char_1;
  float width;
};

layout(std430, binding = 0) coherent buffer Block {
  Letter items[];
} letters;
layout(binding = 0, r32f) writeonly uniform highp image2D picture;

vec2 to_highp(vec2 x) { return x; }

float quantize_to_f16(float _1) {
  return to_highp(unpackHalf2x16(packHalf2x16(vec2(_1)) >> 16u)).x;
}

float advance(Letter letter) {
  return quantize_to_f16(letter.width);
}

void main() {
  uint _1 = min(1u, uint(letters.items.length()) - 1u);
  imageStore(picture, ivec2(0), vec4(advance(Letter(letters.items[_1].char_1, letters.items[_1].width))));
}
