// flags: -T as_6_5 -fspv-target-env=vulkan1.3 -fspv-extension=SPV_EXT_mesh_shader -O1experimental
struct Payload { uint steps; };
groupshared Payload payload;

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
  for (;; DispatchMesh(group.x, 2, 3, payload)) payload.steps = 1;
}
