// Entry point: vs
#version 310 es
// vertex shader
precision highp float;
precision highp int;

struct Light {
  vec3 direction;
  vec3 color;
};

layout(std140, binding = 0) uniform VertexBlock {
  mat4 view_projection;
  Light lights[2];
} scene;
layout(std430, binding = 0) readonly buffer VertexBlock_1 {
  mat4 items[];
} models;
layout(location = 0) in vec3 in_point;
layout(location = 1) in vec3 in_normal;
invariant gl_Position;
layout(location = 0) out vec3 out_normal;
layout(location = 1) centroid out vec2 out_uv;

struct Varyings {
  vec4 position;
  vec3 normal;
  vec2 uv;
};

Varyings vs(uint instance, vec3 point, vec3 normal) {
  return Varyings(scene.view_projection * models.items[min(instance, uint(models.items.length()) - 1u)] * vec4(point, 1.0), normal, point.xy);
}

void main() {
  Varyings _1 = vs(uint(gl_InstanceID), in_point, in_normal);
  vec4 _2 = _1.position;
  gl_Position = vec4(_2.x, -_2.y, 2.0 * _2.z - _2.w, _2.w);
  gl_PointSize = 1.0;
  out_normal = _1.normal;
  out_uv = _1.uv;
}

// Entry point: fs
#version 310 es
// fragment shader
precision highp float;
precision highp int;

struct Light {
  vec3 direction;
  vec3 color;
};

layout(std140, binding = 0) uniform Block {
  mat4 view_projection;
  Light lights[2];
} scene;
layout(binding = 0) uniform highp sampler2D albedo_smooth_sampler;
uniform uint cutoff[1];
layout(location = 0) in vec3 in_normal;
layout(location = 1) centroid in vec2 in_uv;
layout(location = 0) out vec4 out_value;
bool alive = true;

struct Varyings {
  vec4 position;
  vec3 normal;
  vec2 uv;
};

vec4 fetch(vec2 uv) {
  return texture(albedo_smooth_sampler, uv);
}

vec4 fs(Varyings in_1) {
  vec4 base = fetch(in_1.uv);
  if (base.w < uintBitsToFloat(cutoff[0])) {
    alive = false;
  }
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 2; i = i + 1) {
    Light light = scene.lights[i];
    sum = sum + light.color * clamp(dot(in_1.normal, light.direction), 0.0, 1.0);
  }
  return vec4(sum * base.xyz, 1.0);
}

void main() {
  out_value = fs(Varyings(gl_FragCoord, in_normal, in_uv));
  if (!alive) {
    discard;
  }
}
