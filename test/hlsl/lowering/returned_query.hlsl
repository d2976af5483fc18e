// flags: -spirv -T cs_6_5 -fspv-target-env=vulkan1.2
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> distances;

RayQuery<0> Start(float reach) {
  RayQuery<0> query;
  RayDesc ray = {0, 0, 0, 0, 0, 0, 1, reach};
  query.TraceRayInline(scene, 0, 255, ray);
  return query;
}

RayQuery<0> Finish() {
  RayQuery<0> query = Start(10);
  query.Proceed();
  return query;
}

[numthreads(1, 1, 1)]
void main() {
  RayQuery<0> query = Finish();
  distances[0] = query.CommittedRayT();
  query = Start(20);
  distances[1] = query.Proceed();
}
