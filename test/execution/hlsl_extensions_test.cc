// Buffer pointers and ray queries.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

Word Low(VkDeviceAddress address) { return static_cast<uint32_t>(address); }
Word High(VkDeviceAddress address) { return static_cast<uint32_t>(address >> 32); }

TEST(ExecutionHlslExtensions, BufferPointersLeadToMemory) {
  if (ThroughHlsl()) GTEST_SKIP() << "only Vulkan has this";
  const Buffer end({0, 0, 0, 0});
  const Buffer last({Low(end.address()), High(end.address()), 7, 0});
  const Buffer first({Low(last.address()), High(last.address()), 5, 0});
  ExpectValues(Hlsl(R"(
    struct Node;
    typedef vk::BufferPointer<Node> Link;
    struct Node { Link next; int value; int Double() { return value *= 2; } };
    StructuredBuffer<Link> heads : register(t0);
    int Sum() {
      int sum = 0;
      for (Link at = heads[0]; at.Get().value != 0; at = at.Get().next) sum += at.Get().value;
      return sum;
    }
    int Add() { int old; InterlockedAdd(heads[0].Get().next.Get().value, 3, old); return old; }
    int Swap(uint64_t address) {
      const int old = vk::RawBufferLoad<int>(address);
      vk::RawBufferStore(address, -1);
      return old;
    })",
                    {Storage(Buffer({Low(first.address()), High(first.address())}))}),
               {{"Sum()", {12}},
                {"Add()", {7}},
                {"Swap((uint64_t)heads[0] + 8)", {5}},
                {"heads[0].Get().Double()", {-2}},
                {"Sum()", {8}}});
}

template <typename Function>
Function Find(const char* name) {
  return reinterpret_cast<Function>(vkGetDeviceProcAddr(Device(), name));
}
#define UMBER_VK(name) Find<PFN_##name>(#name)

constexpr VkBufferUsageFlags kBuildInput =
    VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;

// An acceleration structure of one triangle or one instance.
struct Structure {
  static constexpr int kWords = 1 << 16;

  Structure(VkAccelerationStructureTypeKHR level, VkGeometryTypeKHR kind,
            VkAccelerationStructureGeometryDataKHR data) {
    handle = Create(UMBER_VK(vkCreateAccelerationStructureKHR),
                    UMBER_VK(vkDestroyAccelerationStructureKHR),
                    {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                     .buffer = memory.handle(),
                     .size = 4 * VkDeviceSize{kWords},
                     .type = level});
    const Buffer scratch(Words(kWords, 0));
    const VkAccelerationStructureGeometryKHR geometry = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = kind,
        .geometry = data};
    const VkAccelerationStructureBuildGeometryInfoKHR build = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = level,
        .dstAccelerationStructure = *handle,
        .geometryCount = 1,
        .pGeometries = &geometry,
        .scratchData = {scratch.address()}};
    const VkAccelerationStructureBuildRangeInfoKHR range = {.primitiveCount = 1};
    const VkAccelerationStructureBuildRangeInfoKHR* ranges = &range;
    Submit([&](VkCommandBuffer commands) {
      UMBER_VK(vkCmdBuildAccelerationStructuresKHR)(commands, 1, &build, &ranges);
    });
  }

  VkDeviceAddress address() const {
    const VkAccelerationStructureDeviceAddressInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = *handle};
    return UMBER_VK(vkGetAccelerationStructureDeviceAddressKHR)(Device(), &info);
  }

  Buffer memory{Words(kWords, 0), VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR};
  Owned<VkAccelerationStructureKHR> handle;
};

TEST(ExecutionHlslExtensions, RayQueriesFindATriangle) {
  if (!HasExtension(VK_KHR_RAY_QUERY_EXTENSION_NAME)) GTEST_SKIP() << "no ray queries";
  const Buffer corners({0.0, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0, 4.0, 0.0}, kBuildInput);
  const Structure triangle(
      VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, VK_GEOMETRY_TYPE_TRIANGLES_KHR,
      {.triangles = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                     .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                     .vertexData = {corners.address()},
                     .vertexStride = 12,
                     .maxVertex = 2,
                     .indexType = VK_INDEX_TYPE_NONE_KHR}});
  // It is moved to z = 5, and has the id 42 and a full mask.
  const Buffer instance({1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 5.0,
                         0xff000000U + 42, 0, Low(triangle.address()), High(triangle.address())},
                        kBuildInput);
  const Structure scene(
      VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, VK_GEOMETRY_TYPE_INSTANCES_KHR,
      {.instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                     .data = {instance.address()}}});

  Program program =
      Hlsl(R"(
    RaytracingAccelerationStructure scene : register(t0);
    void Trace(RayQuery<RAY_FLAG_NONE> query, float x, bool commit) {
      const RayDesc ray = {float3(x, 2, 0), 0, float3(0, 0, 1), 100};
      query.TraceRayInline(scene, 0, 0xff, ray);
      while (query.Proceed()) {
        if (commit) query.CommitNonOpaqueTriangleHit();
      }
    }
    uint Status(float x, bool commit) {
      RayQuery<RAY_FLAG_NONE> query;
      Trace(query, x, commit);
      return query.CommittedStatus();
    }
    float4 Hit(bool transform) {
      RayQuery<RAY_FLAG_NONE> query;
      Trace(query, f(1), true);
      if (transform) return query.CommittedObjectToWorld3x4()[2];
      return float4(query.CommittedRayT(), query.CommittedTriangleBarycentrics(),
                    query.CommittedInstanceID());
    })",
           {{.type = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR, .scene = scene.handle}});
  ExpectValues(program, {
                            {"uint3(Status(f(1), true), Status(f(3), true), Status(f(1), false))",
                             {1U, 0U, 0U}},
                            {"Hit(false)", {5.0, 0.25, 0.5, 42.0}},
                            {"Hit(true)", {0.0, 0.0, 1.0, 5.0}},
                        });
}

}  // namespace
}  // namespace umber::test
