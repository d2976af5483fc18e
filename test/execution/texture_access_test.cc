// Loading, storing and measuring textures. Out of range, WGSL allows zero, which lavapipe gives by
// itself, or any texel. So these tests ask for Umber's own result: the last on each axis.
#include "test/execution/harness/expect.h"
#include "test/execution/harness/numbered_texture.h"

namespace umber::test {
namespace {

void ExpectOn(const std::string& type, const Binding& binding, const std::vector<Row>& rows) {
  SCOPED_TRACE(type);
  ExpectFragmentValues({"@group(0) @binding(0) var t: " + type + ";", {binding}}, rows);
}

// The arguments of a textureLoad, and the texel that they reach.
struct Load {
  std::string arguments;
  int texel;
};

struct Loads {
  std::string dimension;
  TextureShape shape;
  std::vector<Load> loads;
};

// Loads from a texture of f32, i32 and u32, and of depth where there is one.
void ExpectLoads(const Loads& kind) {
  std::vector<Row> floats;
  std::vector<Row> integers;
  std::vector<Row> depths;
  for (const Load& load : kind.loads) {
    const std::string call = "textureLoad(t, " + load.arguments + ")";
    floats.push_back({call, Texel<double>(load.texel)});
    integers.push_back({call, Texel(load.texel)});
    depths.push_back({"1e4 * " + call, {static_cast<double>(load.texel)}});
  }
  const auto with = [&](VkFormat format) {
    return Sampled(NumberedTexture(WithFormat(kind.shape, format)));
  };
  const std::string type = "texture_" + kind.dimension;
  ExpectOn(type + "<f32>", with(VK_FORMAT_R32G32B32A32_SFLOAT), floats);
  ExpectOn(type + "<i32>", with(VK_FORMAT_R32G32B32A32_SINT), integers);
  ExpectOn(type + "<u32>", with(VK_FORMAT_R32G32B32A32_UINT), integers);
  if (kind.dimension.starts_with("2d")) {
    ExpectOn("texture_depth_" + kind.dimension, with(VK_FORMAT_D32_SFLOAT), depths);
  }
}

TEST(DrawingTextureAccess, Loads) {
  ExpectLoads({"1d", k1d, {{"i(5), 0", 5}, {"u(6), u(0)", 6}}});
  ExpectLoads({"2d", k2d, {{"vec2(i(5), 3), 0", 35}, {"vec2(u(3), 1), i(1)", 1013}}});
  ExpectLoads({"2d_array",
               k2dArray,
               {{"vec2(i(5), 3), u(4), 0", 435}, {"vec2(u(3), 1), i(2), u(1)", 1213}}});
  ExpectLoads({"3d", k3d, {{"vec3(i(5), 3, 1), 0", 135}, {"vec3(u(3), 1, 0), u(1)", 1013}}});
}

TEST(DrawingTextureAccess, LoadsOutOfRange) {
  ExpectLoads({"1d", k1d, {{"i(8), 0", 7}, {"i(-1), 0", 7}, {"2, u(1)", 2}}});
  ExpectLoads({"2d",
               k2d,
               {{"vec2(i(8), 1), 0", 17},
                {"vec2(i(1), -1), 0", 31},
                {"vec2(u(5), 3), 1", 1013},  // In range at level 0.
                {"vec2(0), i(3)", 2000},
                {"vec2(7), i(-1)", 2001}}});
  ExpectLoads({"2d_array",
               k2dArray,
               {{"vec2(1, 2), u(5), 0", 421},
                {"vec2(u(9), 9), i(-1), 1", 1413},
                {"vec2(9), 3, u(9)", 2301}}});
  ExpectLoads({"3d", k3d, {{"vec3(i(1), 2, 2), 0", 121}, {"vec3(u(7), 0, 1), 1", 1003}}});
}

TEST(DrawingTextureAccess, Queries) {
  const struct {
    std::string dimension;
    TextureShape shape;
    Words sizes[3];  // By level.
    int layers;
  } kinds[] = {{"2d", k2d, {{8, 4}, {4, 2}, {2, 1}}},
               {"2d_array", k2dArray, {{8, 4}, {4, 2}, {2, 1}}, 5},
               {"3d", k3d, {{8, 4, 2}, {4, 2, 1}, {2, 1, 1}}},
               {"cube", kCube, {{8, 8}, {4, 4}, {2, 2}}},
               {"cube_array", kCubeArray, {{8, 8}, {4, 4}, {2, 2}}, 2}};
  for (const auto& kind : kinds) {
    std::vector<Row> rows = {{"textureDimensions(t)", kind.sizes[0]},
                             {"textureDimensions(t, i(1))", kind.sizes[1]},
                             {"textureDimensions(t, u(3))", kind.sizes[2]},
                             {"textureNumLevels(t)", {3}}};
    if (kind.layers != 0) rows.push_back({"textureNumLayers(t)", {kind.layers}});
    ExpectOn("texture_" + kind.dimension + "<f32>", Sampled(Texture(kind.shape)), rows);
    if (kind.dimension == "3d") continue;
    ExpectOn("texture_depth_" + kind.dimension,
             Sampled(Texture(WithFormat(kind.shape, VK_FORMAT_D32_SFLOAT))), rows);
  }
  ExpectOn(
      "texture_1d<f32>", Sampled(Texture(k1d)),
      {{"vec3(textureDimensions(t), textureDimensions(t, i(0)), textureNumLevels(t))", {8, 8, 1}}});
}

TEST(DrawingTextureAccess, Multisampled) {
  constexpr TextureShape kShape = {.size = {8, 2, 1}, .samples = VK_SAMPLE_COUNT_4_BIT};
  const Texture color(kShape);
  const Texture depth(WithFormat(kShape, VK_FORMAT_D32_SFLOAT));
  Draw({kCoveringVertexShader + R"(
    struct Texel { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
    @fragment fn fs(@builtin(position) at: vec4f, @builtin(sample_index) sample: u32) -> Texel {
      let red = dot(vec3(floor(at.xy), f32(sample)), vec3(1, 10, 100));
      return Texel(red + vec4(0, 1e4, 2e4, 3e4), red / 1e4);
    })"},
       {.colors = {color}, .depth = depth});

  std::vector<Row> colors = {{"vec3(textureDimensions(t), textureNumSamples(t))", {8, 2, 4}}};
  std::vector<Row> depths = colors;
  for (const Load& load : {Load{"vec2(i(5), 1), u(2)", 215}, Load{"vec2(u(8), 2), i(1)", 117},
                           Load{"vec2(2, 0), i(4)", 302}, Load{"vec2(2, 0), i(-1)", 302}}) {
    const std::string call = "textureLoad(t, " + load.arguments + ")";
    colors.push_back({call, Texel<double>(load.texel)});
    depths.push_back({"1e4 * " + call, {static_cast<double>(load.texel)}});
  }
  ExpectOn("texture_multisampled_2d<f32>", Sampled(color), colors);
  ExpectOn("texture_depth_multisampled_2d", Sampled(depth), depths);
}

struct StorageKind {
  std::string dimension;
  TextureShape shape;
  Row size;
  Load inside;
  size_t position;  // Of that texel in memory.
  std::vector<Load> outside;
};

const StorageKind kStorageKinds[] = {
    {"1d", k1d, {"textureDimensions(t)", {8}}, {"i(5)", 5}, 5, {{"u(8)", 7}, {"i(-1)", 7}}},
    {"2d",
     k2d,
     {"textureDimensions(t)", {8, 4}},
     {"vec2(u(5), 2)", 25},
     21,
     {{"vec2(i(8), 1)", 17}, {"vec2(i(1), -1)", 31}}},
    {"2d_array",
     k2dArray,
     {"vec3(textureDimensions(t), textureNumLayers(t))", {8, 4, 5}},
     {"vec2(i(5), 2), u(3)", 325},
     117,
     {{"vec2(u(1), 2), i(5)", 421}, {"vec2(i(1), 4), 0", 31}}},
    {"3d",
     k3d,
     {"textureDimensions(t)", {8, 4, 2}},
     {"vec3(i(5), 2, 1)", 125},
     53,
     {{"vec3(u(1), 2, 2)", 121}}},
};

Texture NumberedStorageTexture(const StorageKind& kind) {
  TextureShape shape = WithFormat(kind.shape, VK_FORMAT_R32G32B32A32_SINT);
  shape.levels = 1;
  return NumberedTexture(shape);
}

// HLSL has a read-only storage texture as a plain one.
Binding ReadOnly(const Texture& texture) {
  return ThroughHlsl() ? Sampled(texture) : Storage(texture);
}

TEST(DrawingTextureAccess, StorageLoads) {
  for (const StorageKind& kind : kStorageKinds) {
    std::vector<Row> rows = {
        kind.size, {"textureLoad(t, " + kind.inside.arguments + ")", Texel(kind.inside.texel)}};
    for (const Load& load : kind.outside) {
      rows.push_back({"textureLoad(t, " + load.arguments + ")", Texel(load.texel)});
    }
    ExpectOn("texture_storage_" + kind.dimension + "<rgba32sint, read>",
             ReadOnly(NumberedStorageTexture(kind)), rows);
  }
}

// Runs the statements in a fragment shader, with the texture as `t`.
void StoreTo(const Texture& texture, const std::string& type, const std::string& statements) {
  ExpectFragmentValues({"@group(0) @binding(0) var t: " + type + "; fn store() -> i32 {" +
                            statements + "return 1; }",
                        {Storage(texture)}},
                       {{"store()", {1}}});
}

TEST(DrawingTextureAccess, StoresWriteOneTexelOrNone) {
  for (const StorageKind& kind : kStorageKinds) {
    const Texture texture = NumberedStorageTexture(kind);
    Words expected = texture.Read();
    for (int channel = 0; channel < 4; ++channel) expected[4 * kind.position + channel] = -channel;

    std::string stores = "textureStore(t, " + kind.inside.arguments + ", vec4(0, -1, -2, -3));";
    for (const Load& load : kind.outside) {
      stores += "textureStore(t, " + load.arguments + ", vec4(-9));";
    }
    StoreTo(texture, "texture_storage_" + kind.dimension + "<rgba32sint, write>", stores);
    EXPECT_TRUE(Holds(texture.Read(), expected)) << kind.dimension;
  }
}

TEST(DrawingTextureAccess, StorageFormats) {
  const struct {
    std::string name;
    VkFormat view;
    std::string stored;
    Words memory;
    Words loaded;
  } formats[] = {
      {"rgba8unorm",
       VK_FORMAT_R8G8B8A8_UNORM,
       "0.2, 0.4, 0.6, 1",
       {0xFF996633},
       {0.2, 0.4, 0.6, 1.0}},
      // SPIR-V has no such format, so the texture is bound through an RGBA view.
      {"bgra8unorm",
       VK_FORMAT_R8G8B8A8_UNORM,
       "0.2, 0.4, 0.6, 1",
       {0xFF336699},
       {0.2, 0.4, 0.6, 1.0}},
      {"rgba8sint", VK_FORMAT_R8G8B8A8_SINT, "1, -2, 3, -4", {0xFC03FE01}, {1, -2, 3, -4}},
      {"r32uint", VK_FORMAT_R32_UINT, "5, 6, 7, 8", {5}, {5, 0, 0, 1}},
      {"rg32float", VK_FORMAT_R32G32_SFLOAT, "5, 6, 7, 8", {5.0, 6.0}, {5.0, 6.0, 0.0, 1.0}},
      {"rg16uint", VK_FORMAT_R16G16_UINT, "5, 6, 7, 8", {0x60005}, {5, 6, 0, 1}},
      {"rgba16float",
       VK_FORMAT_R16G16B16A16_SFLOAT,
       "1, -2, 0.5, 3",
       {0xC0003C00, 0x42003800},
       {1.0, -2.0, 0.5, 3.0}},
  };
  for (const auto& format : formats) {
    // Direct3D has this format, so its HLSL swaps nothing.
    if (ThroughHlsl() && format.name == "bgra8unorm") continue;
    const Texture texture({.format = format.view, .size = {1, 1, 1}});
    const std::string type = "texture_storage_2d<" + format.name;
    StoreTo(texture, type + ", write>", "textureStore(t, vec2(0), vec4(" + format.stored + "));");
    EXPECT_TRUE(Holds(texture.Read(), format.memory)) << format.name;
    ExpectOn(type + ", read>", ReadOnly(texture), {{"textureLoad(t, vec2(0))", format.loaded}});
  }
}

}  // namespace
}  // namespace umber::test
