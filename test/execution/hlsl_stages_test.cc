// What passes into, between and out of HLSL's stages. Framebuffers are 4 by 4.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

// `column` gives the corners of a triangle that covers one column of pixels.
const std::string kColumns = R"(
  float4 clip_space(float x, float y) { return float4(x / 2 - 1, 1 - y / 2, 0.25, 1); }
  float4 column(uint x, uint corner) {
    return clip_space(corner == 1 ? x + 1 : x, corner == 2 ? -60 : 4);
  }
)";

// Only Vulkan's form of a shader has what these check.
class DrawingHlslForVulkan : public testing::Test {
 protected:
  void SetUp() override {
    if (ThroughHlsl()) GTEST_SKIP();
  }
};

class DrawingHlslMeshes : public DrawingHlslForVulkan {
 protected:
  void SetUp() override {
    DrawingHlslForVulkan::SetUp();
    if (!HasExtension(VK_EXT_MESH_SHADER_EXTENSION_NAME)) GTEST_SKIP() << "no mesh shaders";
  }

  static Program Meshes(const std::string& source) {
    Program program = Hlsl(kColumns + source);
    program.hlsl->spirv.version = SpirvVersion::k1_4;
    return program;
  }
};

const std::string kManyVaryings = kColumns + R"(
  struct Inner { bool2 flags : FLAGS; float2x2 square : SQUARE; };
  struct Varyings { float4 at : SV_Position; float pair[2] : PAIR; Inner inner; int last : LAST; };
  Varyings vs(uint k : SV_VertexID) {
    Varyings v = { column(1, k), 1, 2, true, false, 3, 4, 5, 6, -7 };
    return v;
  }
  float4 fs(Varyings v) : SV_Target {
    return float4(v.pair[1], v.inner.flags.x + 2 * v.inner.flags.y, v.inner.square._21, v.last);
  })";

TEST(DrawingHlslStageIo, BoolsMatricesArraysAndNestedStructs) {
  const Texture color(kColor);
  Draw(Hlsl(kManyVaryings), {.colors = {color}});
  ExpectPixels(color, [](int x, int) { return x == 1 ? Words{2.0, 1.0, 5.0, -7.0} : kUndrawn; });
}

TEST(DrawingHlslStageIo, EachBitFieldIsAValue) {
  const Texture color(kColor);
  Draw(Hlsl(kColumns + R"(
    struct Bits { int low : 4; int high : 12; uint other; };
    float4 vs(uint k : SV_VertexID, out Bits bits : BITS) : SV_Position {
      bits.low = -3;
      bits.high = 100;
      bits.other = 7;
      return column(1, k);
    }
    float4 fs(Bits bits : BITS) : SV_Target { return float4(bits.low, bits.high, bits.other, 0); })"),
       {.colors = {color}});
  ExpectPixels(color, [](int x, int) { return x == 1 ? Words{-3.0, 100.0, 7.0, 0.0} : kUndrawn; });
}

TEST(DrawingHlslStageIo, AnEnumWithNoNegativesLeavesABitFieldWithNoSign) {
  const Texture color(kColor);
  Draw(Hlsl(kColumns + R"(
    enum Corner { kFirst, kSecond, kThird, kFourth };
    struct Bits { Corner corner : 2; };
    float4 vs(uint k : SV_VertexID, out Bits bits : CORNER) : SV_Position {
      bits.corner = kFourth;
      return column(1, k);
    }
    float4 fs(int corner : CORNER) : SV_Target { return corner; })"),
       {.colors = {color}});
  ExpectPixels(color, [](int x, int) { return x == 1 ? Words(4, 3.0) : kUndrawn; });
}

TEST(DrawingHlslStageIo, AnUnusedInputKeepsItsLocation) {
  const Texture first(kColor);
  const Texture second(kColor);
  Draw(Hlsl(kColumns + R"(
    float4 vs(float4 unused : A, inout float4 value : B, uint k : SV_VertexID) : SV_Position {
      value += 1;
      return column(2, k);
    }
    void fs(float4 value : B, out float4 b : SV_Target1, out float4 a : SV_Target0) {
      a = value;
      b = -value;
    })"),
       {.colors = {first, second},
        .attributes = {{VK_FORMAT_R32G32B32A32_SFLOAT, Words(12, 100.0)},
                       {VK_FORMAT_R32G32B32A32_SFLOAT, Words(12, 4.0)}}});
  ExpectPixels(first, [](int x, int) { return x == 2 ? Words(4, 5.0) : kUndrawn; });
  ExpectPixels(second, [](int x, int) { return x == 2 ? Words(4, -5.0) : kUndrawn; });
}

TEST(DrawingHlslStageIo, ClipDistancesShareOneArray) {
  const Texture color(kColor);
  Draw(Hlsl(R"(
    struct Out { float4 at : SV_Position; float2 b : SV_ClipDistance1; float a : SV_ClipDistance0; };
    Out vs(uint k : SV_VertexID) {
      float2 at = float2(k == 1 ? 3 : -1, k == 2 ? 3 : -1);
      Out o = { at, 0.25, 1, 7, at.y, at.x };
      return o;
    }
    float4 fs(Out o) : SV_Target { return o.b.x; })"),
       {.colors = {color}});
  ExpectPixels(color, [](int x, int y) { return x >= 2 && y < 2 ? Words(4, 7.0) : kUndrawn; });
}

TEST(DrawingHlslStageIo, ALoopsStepCanDiscard) {
  const Texture color(kColor);
  Draw(Hlsl(R"(
    float4 vs(uint k : SV_VertexID) : SV_Position { return float4(k == 1 ? 3 : -1, k == 2 ? 3 : -1, 0, 1); }
    float4 fs(float4 at : SV_Position) : SV_Target {
      int steps = 0;
      for (int i = 0; i < 2; clip(at.x - i++)) ++steps;
      do ++steps; while (clip(2 - at.y), steps < 5);
      return steps;
    })"),
       {.colors = {color}});
  ExpectPixels(color, [](int x, int y) { return x >= 1 && y < 2 ? Words(4, 5.0) : kUndrawn; });
}

TEST_F(DrawingHlslForVulkan, OptionsGiveDirect3dsConventions) {
  const Texture color(kColor);
  Program program = Hlsl(R"(
    float4 vs(uint k : SV_VertexID, uint i : SV_InstanceID, out uint2 ids : IDS) : SV_Position {
      ids = uint2(k, i);
      return 2 * float4(k == 1 ? 9 : -1, k == 2 ? 9 : 0, 0.25, 1);
    }
    float4 fs(uint2 ids : IDS, float4 at : SV_Position) : SV_Target { return float4(ids, at.w, 0); })");
  VulkanOptions& options = program.hlsl->vulkan;
  options.invert_y = true;
  options.reciprocal_position_w = true;
  options.subtract_base_vertex = true;
  options.subtract_base_instance = true;
  Draw(program, {.colors = {color}, .first_vertex = 12, .first_instance = 20});
  // GLSL output has its own option for y.
  ExpectPixels(color, [](int, int y) {
    return (y >= 2) != ThroughGlsl() ? Words{0.0, 0.0, 2.0, 0.0} : kUndrawn;
  });
}

TEST_F(DrawingHlslForVulkan, PackedLocations) {
  const Texture color(kColor);
  Program program = Hlsl(kColumns + R"(
    struct V { float4 at : SV_Position; float2 a[2] : A; float2x2 m : M; float b : B; float3 c : C; };
    V vs(uint k : SV_VertexID) { V v = { column(1, k), 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 }; return v; }
    float4 fs(V v) : SV_Target { return float4(v.a[1].y, v.m._21, v.b, v.c.z); })");
  program.hlsl->vulkan.pack_locations = true;
  Draw(program, {.colors = {color}});
  ExpectPixels(color, [](int x, int) { return x == 1 ? Words{4.0, 7.0, 9.0, 12.0} : kUndrawn; });
}

TEST_F(DrawingHlslForVulkan, GeometryShaderEmitsTwoStrips) {
  const Texture color(kColor);
  Draw(Hlsl(kColumns + R"(
    struct In { uint value : VALUE; };
    struct Out { float4 at : SV_Position; uint2 values : VALUES; };
    In vs(uint k : SV_VertexID) { In v = { 10 + k }; return v; }
    void emit(inout TriangleStream<Out> stream, uint x, uint2 values) {
      for (uint corner = 0; corner < 3; ++corner) {
        Out o = { column(x, corner), values };
        stream.Append(o);
      }
      stream.RestartStrip();
    }
    [maxvertexcount(6)]
    void gs(triangle In v[3], uint primitive : SV_PrimitiveID, inout TriangleStream<Out> stream) {
      emit(stream, 2 * primitive, uint2(v[0].value, primitive));
      emit(stream, 2 * primitive + 1, uint2(v[2].value, primitive));
    }
    float4 fs(Out o) : SV_Target { return float4(o.values, 0, 0); })"),
       {.colors = {color}, .vertex_count = 6, .geometry = true});
  const double values[] = {10, 12, 13, 15};
  ExpectPixels(color, [&](int x, int) { return Words{values[x], x < 2 ? 0.0 : 1.0, 0.0, 0.0}; });
}

TEST_F(DrawingHlslForVulkan, TessellationPassesPointsAndPatchConstants) {
  const Texture color(kColor);
  Draw(Hlsl(R"(
    struct Point { float value : VALUE; };
    struct Patch {
      float inputs : Z_INPUTS;
      float edges[4] : SV_TessFactor;
      float inside[2] : SV_InsideTessFactor;
      float outputs : A_OUTPUTS;
    };
    struct Out { float4 at : SV_Position; float4 values : VALUES; };
    Point vs(uint k : SV_VertexID) { Point p = { k + 1 }; return p; }
    Patch constants(InputPatch<Point, 3> given, const OutputPatch<Point, 2> made) {
      Patch p = { given[0].value + given[2].value, 2, 2, 2, 2, 2, 2, made[0].value + made[1].value };
      return p;
    }
    [domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")]
    [outputcontrolpoints(2)] [patchconstantfunc("constants")]
    Point hs(InputPatch<Point, 3> given, uint id : SV_OutputControlPointID) {
      Point p = { 10 * given[id + 1].value };
      return p;
    }
    [domain("quad")]
    Out ds(const OutputPatch<Point, 2> points, float2 uv : SV_DomainLocation, Patch patch) {
      // Only a patch that is divided has a point in its middle.
      Out o = { 2 * uv - 1, 0.25, 1, patch.inputs, patch.outputs, points[1].value, uv.x == 0.5 };
      return o;
    }
    float4 fs(Out o) : SV_Target { return o.values; })"),
       {.colors = {color}, .patch_points = 3});
  ExpectPixels(color, [](int x, int) {
    return Words{4.0, 50.0, 30.0, x == 0 || x == 3 ? 0.25 : 0.75};
  });
}

TEST_F(DrawingHlslMeshes, InvocationsWriteTheirOwnParts) {
  const Texture color(kColor);
  Draw(Meshes(R"(
    struct Vertex { float4 at : SV_Position; float2 value : VALUE; };
    struct Primitive { uint number : SV_PrimitiveID; };
    void place(out float4 at, uint k) { at = column(k / 3, k % 3); }
    [numthreads(12, 1, 1)] [outputtopology("triangle")]
    void ms(uint k : SV_GroupIndex, out vertices Vertex v[12], out indices uint3 corners[4],
            out primitives Primitive p[4]) {
      SetMeshOutputCounts(12, 4);
      place(v[k].at, k);
      v[k].value.y = 8;
      v[k].value.x = k / 3;
      if (k < 4) {
        corners[k] = 3 * k + uint3(0, 1, 2);
        Primitive primitive = { 20 + k };
        p[k] = primitive;
      }
    }
    float4 fs(float2 value : VALUE, uint number : SV_PrimitiveID) : SV_Target {
      return float4(value, number, 0);
    })"),
       {.colors = {color}, .mesh_groups = 1});
  ExpectPixels(color, [](int x, int) { return Words{1.0 * x, 8.0, 20.0 + x, 0.0}; });
}

TEST_F(DrawingHlslMeshes, AmplificationHandsOnAPayload) {
  const Texture color(kColor);
  Draw(Meshes(R"(
    struct Payload { float values[4]; };
    struct Vertex { float4 at : SV_Position; float value : VALUE; };
    groupshared Payload shared_payload;
    [numthreads(4, 1, 1)] void as(uint k : SV_GroupIndex) {
      shared_payload.values[k] = 10 + k;
      DispatchMesh(3, 1, 1, shared_payload);
    }
    [numthreads(1, 1, 1)] [outputtopology("triangle")]
    void ms(uint group : SV_GroupID, in payload Payload given, out vertices Vertex v[3],
            out indices uint3 corners[1]) {
      SetMeshOutputCounts(3, 1);
      for (uint k = 0; k < 3; ++k) {
        Vertex vertex = { column(group, k), given.values[group + 1] };
        v[k] = vertex;
      }
      corners[0] = uint3(0, 1, 2);
    }
    float4 fs(float value : VALUE) : SV_Target { return value; })"),
       {.colors = {color}, .mesh_groups = 1, .amplification = true});
  ExpectPixels(color, [](int x, int) { return x == 3 ? kUndrawn : Words(4, 11.0 + x); });
}

}  // namespace
}  // namespace umber::test
