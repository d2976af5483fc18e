// Plays a browser through the public interface: it reflects a module as the page creates it, builds
// the `auto` layout from that, creates pipelines with the page's constants, and draws.
#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "test/execution/harness/expect.h"
#include "umber/reflection.h"
#include "umber/workarounds.h"

namespace umber::test {
namespace {

constexpr const char* kPage = R"(
  override columns: u32;
  @id(7) override gain = 1.0;
  override unused = true;

  struct Look { tint: vec4f, depth: f32 }
  @group(3) @binding(9) var<uniform> look: Look;
  @group(0) @binding(4) var<storage, read_write> written: array<vec4f>;
  @group(0) @binding(5) var<storage> stripes: array<vec4f>;
  @group(2) @binding(0) var photo: texture_2d<f32>;
  @group(2) @binding(1) var nearest: sampler;
  var<immediate> shift: vec2u;
  var<workgroup> scratch: array<vec4f, columns>;

  @compute @workgroup_size(columns) fn fill(@builtin(local_invocation_index) i: u32) {
    scratch[i] = vec4(f32(i + 1));
    workgroupBarrier();
    written[i] = scratch[columns - 1 - i];
  }

  @vertex fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[index], 0.25, 1);
  }

  struct Shaded { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
  @fragment fn striped(@builtin(position) at: vec4f) -> Shaded {
    return Shaded(stripes[u32(at.x) + shift[u32(at.y) % 2]] * look.tint * gain, look.depth);
  }

  @fragment fn textured(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureSample(photo, nearest, at.xy / 4) * gain;
  })";

using PageSlot = std::pair<uint32_t, uint32_t>;  // A group and a binding.
using BindGroups = std::map<PageSlot, Binding>;

struct ProgrammableStage {
  std::string entry_point;
  std::vector<OverrideValue> constants = {};
};

VkDescriptorType DescriptorTypeOf(ResourceKind kind) {
  switch (kind) {
    case ResourceKind::kUniformBuffer: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case ResourceKind::kStorageBuffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case ResourceKind::kSampler: return VK_DESCRIPTOR_TYPE_SAMPLER;
    default: return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  }
}

class BrowserTest : public testing::TestWithParam<VulkanDevice> {
 protected:
  static constexpr double kViewportDepths[] = {0.125, 0.625};

  // Packs what the stages use into one descriptor set. The page's immediate data comes first in the
  // push constants, then the depth range, and then the size of each storage buffer.
  Program CreatePipeline(const std::vector<ProgrammableStage>& stages, const BindGroups& groups,
                         const Words& immediates = {}) {
    std::map<PageSlot, const ResourceBinding*> layout;
    Program program = {.immediates = immediates};
    for (const ProgrammableStage& stage : stages) {
      const StaticEntryPoint& entry = EntryPoint(stage.entry_point);
      for (const ResourceBinding& binding : entry.bindings)
        layout[{binding.slot.group, binding.slot.binding}] = &binding;
      if (entry.immediate_data) {
        EXPECT_EQ(entry.immediate_data->size, 4 * immediates.size());
      }
    }
    GenerateOptions options = {.constants = EmbedderConstants(),
                               .rename_all = true,
                               .workarounds = WorkaroundsFor(GetParam())};
    const auto append = [&](Word word) {
      program.immediates.push_back(word);
      return static_cast<uint32_t>(4 * program.immediates.size() - 4);
    };
    options.constants->depth_range = append(kViewportDepths[0]);
    append(kViewportDepths[1]);
    for (const auto& [slot, wanted] : layout) {
      const Binding& given = groups.at(slot);
      EXPECT_EQ(given.type, DescriptorTypeOf(wanted->kind)) << wanted->name;
      options.bindings.push_back(
          {wanted->slot, {0, static_cast<uint32_t>(program.bindings.size())}});
      program.bindings.push_back(given);
      if (!given.buffer) continue;
      const auto bytes = static_cast<int>(4 * given.buffer->Read().size());
      EXPECT_GE(bytes, wanted->minimum_size) << wanted->name;
      if (wanted->kind == ResourceKind::kStorageBuffer)
        options.constants->buffer_sizes.push_back({wanted->slot, append(bytes)});
    }
    for (const ProgrammableStage& stage : stages) AddStage(stage, options, program);
    return program;
  }

  const StaticEntryPoint& EntryPoint(const std::string& name) const {
    return *std::ranges::find(module_.entry_points, name, &StaticEntryPoint::name);
  }

  void AddStage(const ProgrammableStage& stage, GenerateOptions options, Program& program) {
    const ShaderStage kind = EntryPoint(stage.entry_point).stage;
    options.entry_point = stage.entry_point;
    options.new_entry_point_name = kind == ShaderStage::kCompute  ? "main"
                                   : kind == ShaderStage::kVertex ? "vs"
                                                                  : "fs";
    options.overrides = stage.constants;
    const auto [cached, is_new] = cache_.try_emplace(CacheKey(options));
    if (is_new) cached->second = shader_.Generate(options);
    ASSERT_EQ(cached->second.status, Status::kOk) << FormatDiagnostics(cached->second.diagnostics);
    program.modules[options.new_entry_point_name] = cached->second.Words();
    workgroup_ = cached->second.workgroup;
  }

  const Shader shader_ = Shader::ReadWgsl(kPage, {.extensions = EmptyList()}).shader.value();
  const ModuleReflection module_ = shader_.ReflectModule().reflection;
  std::map<std::string, Output> cache_;
  std::optional<Workgroup> workgroup_;  // Of the latest stage.
};

TEST_P(BrowserTest, CreatesPipelinesAndDraws) {
  std::set<std::string> keys;
  for (const PipelineConstant& constant : module_.overrides)
    keys.insert(constant.id ? std::to_string(*constant.id) : constant.name);
  EXPECT_EQ(keys, (std::set<std::string>{"columns", "7", "unused"}));

  const Buffer stripes(Words(12, 0));
  const Texture photo({.size = {1, 1, 1}}, {1.0, 2.0, 3.0, 4.0});
  const BindGroups groups = {{{0, 4}, Storage(stripes)},
                             {{0, 5}, Storage(stripes)},
                             {{2, 0}, Sampled(photo)},
                             {{2, 1}, Sampler(VK_FILTER_NEAREST)},
                             {{3, 9}, Uniform({1.0, 0.5, 0.0, 1.0, 0.875, 0, 0, 0})}};
  Dispatch(CreatePipeline({{"fill", {{"columns", 3}, {"unused", 0}}}}, groups));
  EXPECT_EQ(workgroup_.value().size, (std::array<uint32_t, 3>{3, 1, 1}));
  EXPECT_EQ(workgroup_.value().bytes, 48);

  const Texture color(kColor);
  const Texture depth({.format = VK_FORMAT_D32_SFLOAT});
  for (const double gain : {2.0, 8.0}) {
    Draw(CreatePipeline({{"cover"}, {"striped", {{"7", gain}}}}, groups, {0, 1}),
         {.colors = {color}, .depth = depth});
    ExpectPixels(color, [&](int x, int y) {
      const double stripe = gain * (3 - std::min(x + y % 2, 2));
      return Words{stripe, stripe / 2, 0.0, stripe};
    });
    ExpectPixels(depth, [](int, int) { return Words{kViewportDepths[1]}; });
  }
  EXPECT_EQ(cache_.size(), 4) << "the two pipelines share their vertex shader";

  Draw(CreatePipeline({{"cover"}, {"textured"}}, groups), {.colors = {color}});
  ExpectPixels(color, [](int, int) { return Words{1.0, 2.0, 3.0, 4.0}; });

  EXPECT_EQ(shader_.Generate({.entry_point = "fill"}).status, Status::kBadInput)
      << "`columns` has no value";
}

INSTANTIATE_TEST_SUITE_P(Drawing, BrowserTest,
                         testing::Values(VulkanDevice{}, VulkanDevice{.vendor_id = 0x5143}),
                         [](const auto& each) { return each.index == 0 ? "Plain" : "Qualcomm"; });

}  // namespace
}  // namespace umber::test
