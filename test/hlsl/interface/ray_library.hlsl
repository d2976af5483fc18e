// flags: -T lib_6_3 -fspv-target-env=vulkan1.2 -O1experimental
struct Payload {
  float distance;
};
struct Record {
  float background;
};

RaytracingAccelerationStructure scene;
RWBuffer<float> image;
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

[shader("raygeneration")]
void generate() {
  Payload payload = {0};
  TraceRay(scene, 0, 255, 0, 1, 0, (RayDesc)0, payload);
  image[DispatchRaysIndex().x] = payload.distance;
}

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
  payload.distance = attributes.barycentrics.x;
}

[shader("miss")]
void miss(inout Payload payload) { payload.distance = record.background; }
