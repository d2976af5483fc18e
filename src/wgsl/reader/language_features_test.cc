#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "umber/umber.h"
#include "wgsl/language/directives.h"

namespace umber::wgsl::reader {
namespace {

struct FeatureUse {
  std::string_view feature;
  std::string source;
};

const FeatureUse kFeatureUses[] = {
    {"readonly_and_readwrite_storage_textures", "alias T = texture_storage_2d<r32uint, read>;"},
    {"readonly_and_readwrite_storage_textures", "fn f() { textureBarrier(); }"},
    {"packed_4x8_integer_dot_product", "const c = pack4xU8(vec4(1));"},
    {"unrestricted_pointer_parameters", "fn f(p: ptr<workgroup, u32>) {}"},
    {"unrestricted_pointer_parameters",
     "fn f(p: ptr<function, u32>) {} fn g() { var a = array(1u); let p = &a[0]; f(p); }"},
    {"pointer_composite_access", "fn f(p: ptr<function, vec2u>) { _ = p.x; }"},
    {"pointer_composite_access", "fn f(p: ptr<function, vec2u>) { _ = p[0]; }"},
    {"uniform_buffer_standard_layout", "@group(0) @binding(0) var<uniform> u: array<f32, 2>;"},
    {"uniform_buffer_standard_layout",
     "struct A { x: f32 } struct B { a: A, y: f32 } @group(0) @binding(0) var<uniform> u: B;"},
    {"uniform_buffer_standard_layout",
     "struct A { x: f32 } struct B { y: f32, a: A } @group(0) @binding(0) var<uniform> u: B;"},
    {"subgroup_id", "enable subgroups; struct S { @builtin(num_subgroups) n: u32 }"},
    {"subgroup_uniformity", R"(enable subgroups;
      @compute @workgroup_size(8) fn f(@builtin(local_invocation_index) i: u32) {
        if subgroupAny(true) { _ = subgroupAdd(i); }
      })"},
    {"texture_and_sampler_let", "fn f(s: sampler) { let t = s; }"},
    {"texture_formats_tier1", "alias T = texture_storage_2d<rg16float, write>;"},
    {"linear_indexing", "struct S { @builtin(workgroup_index) n: u32 }"},
    {"immediate_address_space", "var<immediate> i: u32;"},
    {"fragment_depth", "struct S { @builtin(frag_depth, less) z: f32 }"},
    {"buffer_view", "alias B = buffer<16>;"},
    {"swizzle_assignment", "fn f() { var v: vec3f; v.zx = vec2f(); }"},
    {"swizzle_assignment", "fn f() { var v: vec3i; v.zx.y++; }"},
};

TEST(LanguageFeaturesTest, EachUseNeedsItsOwnFeatureAndNoOther) {
  for (const FeatureUse& use : kFeatureUses) {
    std::vector<std::string> others(std::begin(kLanguageFeatureNames),
                                    std::end(kLanguageFeatureNames));
    std::erase(others, use.feature);
    const ReadResult without = Shader::ReadWgsl(use.source, {.language_features = others});
    EXPECT_EQ(without.status, Status::kBadInput) << use.source;
    EXPECT_THAT(FormatDiagnostics(without.diagnostics),
                testing::HasSubstr(std::string(use.feature)));
    const std::vector<std::string> only = {std::string(use.feature)};
    EXPECT_EQ(
        FormatDiagnostics(Shader::ReadWgsl(use.source, {.language_features = only}).diagnostics),
        "");
  }
}

TEST(LanguageFeaturesTest, TheCoreLanguageNeedsNone) {
  const ReadResult read =
      Shader::ReadWgsl(R"(
    struct Small { x: f32 }
    struct Spaced { a: Small, @align(16) b: f32, m: mat2x2f, @align(16) rows: array<vec4f, 2> }
    @group(0) @binding(0) var<uniform> u: Spaced;
    @group(0) @binding(1) var image: texture_storage_2d<rg32float, write>;
    const unpack4xU8 = 1;
    fn g(p: ptr<function, vec2u>) { (*p).x = unpack4xU8; }
    fn f() { var v: vec2u; let p = &v; g(&*p); })",
                       {.extensions = EmptyList(), .language_features = EmptyList()});
  EXPECT_EQ(FormatDiagnostics(read.diagnostics), "");
}

TEST(LanguageFeaturesTest, AnEmptyListAllowsNoExtension) {
  for (const std::string_view name : std::span(kExtensionNames, Index(Extension::kBindingArrays))) {
    const std::string source = "enable subgroups, " + std::string(name) + ";";
    EXPECT_EQ(Shader::ReadWgsl(source).status, Status::kOk);
    EXPECT_EQ(Shader::ReadWgsl(source, {.extensions = EmptyList()}).status, Status::kBadInput);
  }
}

}  // namespace
}  // namespace umber::wgsl::reader
