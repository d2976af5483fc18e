#include "umber/umber_c.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "api/c/options.h"
#include "base/split.h"
#include "test/support/paths.h"
#include "umber/umber.h"

namespace umber {
namespace {

using testing::HasSubstr;

class CInterfaceTest : public testing::Test {
 protected:
  ~CInterfaceTest() override {
    for (const umber_result* result : results_) umber_result_destroy(result);
    umber_shader_destroy(shader_);
    umber_options_destroy(options_);
  }

  const umber_result& Own(const umber_result* result) { return *results_.emplace_back(result); }
  const umber_result& Read(decltype(umber_read_wgsl) read, std::string_view source) {
    return Own(read(source.data(), source.size(), options_, &shader_));
  }

  umber_options* options_ = umber_options_create();
  umber_shader* shader_ = nullptr;
  std::vector<const umber_result*> results_;
};

std::string_view BytesOf(const umber_result& result) {
  return {static_cast<const char*>(result.bytes), result.size};
}

TEST_F(CInterfaceTest, GeneratesWhatTheCppInterfaceDoes) {
  constexpr char kSource[] = R"(
    override size: u32;
    @group(0) @binding(0) var<storage, read_write> values: array<f32>;
    @compute @workgroup_size(size) fn main() { values[size] = 1; })";
  const umber_result& read = Read(umber_read_wgsl, kSource);
  ASSERT_EQ(read.entry_point_count, 1U);
  ASSERT_EQ(read.entry_points[0]->override_count, 1U);
  EXPECT_STREQ(read.entry_points[0]->overrides[0]->name, "size");
  EXPECT_EQ(read.entry_points[0]->overrides[0]->id, UMBER_NONE);
  EXPECT_EQ(Own(umber_generate(shader_, nullptr)).status, UMBER_BAD_INPUT);

  umber_options_set_override(options_, "size", 1);
  umber_options_set_override(options_, "size", 8);
  umber_options_set_number(options_, UMBER_OPTION_ROBUSTNESS, 0);
  umber_options_set_number(options_, UMBER_OPTION_SPIRV_MINOR_VERSION, 5);
  const Output expected = Shader::ReadWgsl(kSource).shader.value().Generate(
      {.overrides = {{"size", 8}}, .robustness = false, .spirv = {.version = SpirvVersion::k1_5}});
  ASSERT_EQ(expected.status, Status::kOk);
  EXPECT_EQ(BytesOf(Own(umber_generate(shader_, options_))), expected.bytes);

  umber_options_set_number(options_, UMBER_OPTION_FORMAT, UMBER_FORMAT_HLSL);
  EXPECT_THAT(BytesOf(Own(umber_generate(shader_, options_))), HasSubstr("numthreads(8, 1, 1)"));
}

TEST_F(CInterfaceTest, ARefusedValueChangesNothing) {
  for (const uint32_t option : {UMBER_OPTION_WEBGPU_ADD_STORAGE_FORMAT, UMBER_OPTION_ADD_WORKAROUND,
                                UMBER_OPTION_MSL_ADD_BINDING, UMBER_OPTION_MSL_ADD_ARGUMENT_BUFFER,
                                UMBER_OPTION_MSL_ADD_VERTEX_ATTRIBUTE}) {
    EXPECT_EQ(umber_options_set_text(options_, option, "0="), UMBER_BAD_INPUT);
    EXPECT_EQ(CacheKey(options_->generate), CacheKey(GenerateOptions())) << option;
  }
}

TEST_F(CInterfaceTest, GivesABrowserWhatItAsks) {
  constexpr char kSource[] = R"(
    override size: u32;
    override unused = 1;
    @group(0) @binding(0) var<storage, read_write> values: array<vec2f>;
    @group(0) @binding(1) var photo: texture_2d<f32>;
    @compute @workgroup_size(size) fn main() { values[size] = saturate(textureLoad(photo, vec2(0), 0).xy); })";
  Read(umber_read_wgsl, kSource);
  const umber_result& module = Own(umber_reflect_module(shader_));
  EXPECT_EQ(module.override_count, 2U);
  ASSERT_EQ(module.entry_points[0]->loaded_texture_count, 1U);
  EXPECT_EQ(module.entry_points[0]->loaded_textures[0], 1U);

  umber_options_set_override(options_, "size", 8);
  umber_options_add_buffer_constant(options_, UMBER_OPTION_CONSTANTS_BUFFER_SIZE, 0, 0, 12);
  umber_options_add_vulkan_workarounds(options_, 0x5143, 0, 0, 0);
  const umber_result& generated = Own(umber_generate(shader_, options_));
  ASSERT_NE(generated.workgroup, nullptr);
  EXPECT_EQ(generated.workgroup->size[0], 8U);
  const Output expected = Shader::ReadWgsl(kSource).shader.value().Generate(
      {.overrides = {{"size", 8}},
       .constants = {{.buffer_sizes = {{{0, 0}, 12}}}},
       .workarounds = {"scalar-min-max"}});
  EXPECT_EQ(BytesOf(generated), expected.bytes);
}

TEST_F(CInterfaceTest, ReadsHlslWithIncludesAndReflectsIt) {
  const auto load = [](void* context, const char* path, const char** bytes, size_t* size) {
    *bytes = static_cast<const char*>(context);
    *size = std::strlen(*bytes);
    return std::string_view(path) == "lib/light.h";
  };
  char header[] = "struct Light { float3 at; float2 cone[COUNT]; };";
  umber_options_set_include_loader(options_, load, header);
  umber_options_set_text(options_, UMBER_OPTION_HLSL_ADD_INCLUDE_FOLDER, "lib");
  umber_options_set_text(options_, UMBER_OPTION_HLSL_ADD_DEFINE, "COUNT=3");
  umber_options_set_text(options_, UMBER_OPTION_HLSL_PROFILE, "ps_6_0");
  umber_options_set_text(options_, UMBER_OPTION_ENTRY_POINT, "shade");
  umber_options_shift_registers(options_, 'b', UMBER_NONE, 10);
  const umber_result& read = Read(umber_read_hlsl, R"(
    #include <light.h>
    ConstantBuffer<Light> light : register(b1, space2);
    float shade() : SV_Target1 { return light.cone[1].x; })");
  ASSERT_EQ(read.status, UMBER_OK) << read.diagnostics_text;

  const umber_result& reflected = Own(umber_reflect(shader_, options_));
  umber_shader_destroy(shader_);
  shader_ = nullptr;
  ASSERT_EQ(reflected.entry_point_count, 1U);
  const umber_entry_point& entry = *reflected.entry_points[0];
  EXPECT_EQ(entry.stage, UMBER_STAGE_FRAGMENT);
  EXPECT_EQ(entry.workgroup, nullptr);
  ASSERT_EQ(entry.output_count, 1U);
  EXPECT_EQ(entry.outputs[0]->location, 1);
  ASSERT_EQ(entry.binding_count, 1U);
  const umber_binding& light = *entry.bindings[0];
  EXPECT_EQ(light.slot->group, 2U);
  EXPECT_EQ(light.slot->binding, 11);
  ASSERT_EQ(light.type->member_count, 2U);
  const umber_member& cone = *light.type->members[1];
  EXPECT_EQ(cone.offset, 16U);
  EXPECT_EQ(cone.type->count, 3U);
  EXPECT_EQ(cone.type->element->number, UMBER_NUMBER_F32);
}

TEST_F(CInterfaceTest, FailureIsAValue) {
  constexpr std::string_view kSource = "const a = 1;\n/*\U0001F600*/ const a = 2;";
  umber_options_set_text(options_, UMBER_OPTION_FILE_NAME, "page.wgsl");
  const umber_result& read = Read(umber_read_wgsl, kSource);
  EXPECT_EQ(read.status, UMBER_BAD_INPUT);
  EXPECT_EQ(shader_, nullptr);
  EXPECT_THAT(read.diagnostics_text, HasSubstr("page.wgsl:2:13: error"));
  ASSERT_EQ(read.diagnostic_count, 1U);
  ASSERT_EQ(read.diagnostics[0]->note_count, 1U);
  EXPECT_EQ(read.diagnostics[0]->notes[0]->line, 1U);
  uint32_t offset = 0;
  uint32_t length = 0;
  uint32_t column = 0;
  umber_to_utf16(kSource.data(), kSource.size(), read.diagnostics[0], &offset, &length, &column);
  EXPECT_EQ(column, 14U);
}

TEST_F(CInterfaceTest, ExactlyOneSetterTakesEachOptionInTheHeader) {
  const std::string header = test::ReadWholeFile(test::SourcePath("include/umber/umber_c.h"));
  const std::map<uint32_t, const char*> texts = {
      {UMBER_OPTION_WEBGPU_ADD_STORAGE_FORMAT, "output=rgba8unorm"},
      {UMBER_OPTION_MSL_ADD_BINDING, "0.1=t2"},
      {UMBER_OPTION_MSL_ADD_ARGUMENT_BUFFER, "0=4"},
      {UMBER_OPTION_MSL_ADD_VERTEX_ATTRIBUTE, "1=float32x2:29:12:20"}};
  umber_options* scratch = umber_options_create();
  int count = 0;
  for (std::string_view lines = header; !lines.empty();) {
    const std::string line(TakeUntil(lines, '\n'));
    if (!line.starts_with("  UMBER_OPTION_")) continue;
    const uint32_t id = std::stoul(line.substr(line.find('=') + 1));
    const uint32_t number = id == UMBER_OPTION_HLSL_VERSION ? 2018 : 1;
    const char* text = texts.contains(id) ? texts.at(id) : "all";
    const umber_status results[] = {umber_options_set_number(scratch, id, number),
                                    umber_options_set_text(scratch, id, text),
                                    umber_options_set_binding(scratch, id, 1, 2),
                                    umber_options_add_buffer_constant(scratch, id, 1, 2, 4)};
    // The thousands of an option's number say which setter it is for.
    for (uint32_t i = 0; i < 4; ++i) EXPECT_EQ(results[i] == UMBER_OK, i == id / 1000) << line;
    ++count;
  }
  umber_options_destroy(scratch);
  EXPECT_GT(count, 70);
}

TEST_F(CInterfaceTest, RefusesOptionsThatItDoesNotKnow) {
  EXPECT_EQ(umber_options_set_number(options_, UMBER_OPTION_RENAME_ALL, 1), UMBER_OK);
  EXPECT_EQ(umber_options_set_number(options_, UMBER_OPTION_RENAME_ALL, 2), UMBER_BAD_INPUT);
  EXPECT_EQ(umber_options_set_number(options_, UMBER_OPTION_HLSL_VERSION, 2019), UMBER_BAD_INPUT);
  EXPECT_EQ(umber_options_set_number(options_, UMBER_OPTION_FILE_NAME, 0), UMBER_BAD_INPUT);
  EXPECT_EQ(umber_options_set_text(options_, UMBER_OPTION_FORMAT, "spirv"), UMBER_BAD_INPUT);
  EXPECT_EQ(umber_options_set_binding(options_, 0, 0, 0), UMBER_BAD_INPUT);
  EXPECT_EQ(umber_options_bind_register(options_, 'x', 0, 0, 0, 0), UMBER_BAD_INPUT);
}

}  // namespace
}  // namespace umber
