#version 450
// fragment shader
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(binding = 0, rg32f) uniform image2D velocities;
layout(location = 0) out vec4 out_SV_Target;

vec4 main_1(vec4 position) {
  uvec2 _1 = uvec2(position.xy);
  imageStore(velocities, ivec2(_1), (imageLoad(velocities, ivec2(_1)).xy + dFdxFine(position.xy)).xyyy);
  return vec4(float(double(position.x) * double(1e-01lf)) + subgroupAdd(position.y));
}

void main() {
  out_SV_Target = main_1(gl_FragCoord);
}
