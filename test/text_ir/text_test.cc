#include "core/ir/text/text.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/ir/builder.h"
#include "core/ir/validator.h"
#include "test/text_ir/parser.h"

namespace umber::core {
namespace {

constexpr OpInfo kDialect[] = {{"TargetThing", 1, Effect::kPure}};

struct Parsed {
  explicit Parsed(std::string text) {
    module.dialect = kDialect;
    Diagnostics diagnostics(sources);
    const bool parsed = ParseText(sources.Add("t", std::move(text)), module, diagnostics);
    errors = FormatDiagnostics(diagnostics.Take());
    EXPECT_EQ(parsed, errors.empty());
  }

  Sources sources;
  Module module;
  std::string errors;
};

constexpr char kEverything[] = R"(override ?size: u32 = declaration(64u) id 7
override ?0: u32 = operation Mul(?size, 2u)
override ?1: u32 = operand_check Div(_, ?0)
override ?2: void = range_check(?0, 1u, 256u) "the \"size\""
struct $Inner size 32 align 16 {
  m: mat2x3<f32 stride 8 row_major> offset 0
  count: atomic<u32> offset 24
}
struct $Outer size 96 align 16 {
  fixed: array<$Inner, 2> offset 0
  rest: array<f16 stride 4> offset 64
}
struct $Io size 0 align 0 {
  color: vec4<f32>
  _: f32
}
const #0 = array<i32, 2>(-1i, 2i)
const #1 = array<array<i32, 2>, 2>(#0, array<i32, 2>())

global @data: ptr<storage, $Outer> group 1 binding 2
global @tile: ptr<workgroup, array<f32, ?0>>
global @bytes: ptr<storage, buffer, read> group 0 binding 3
global @scratch: ptr<workgroup, buffer<?size>>
global @größe: ptr<private, mat2x2<f16>> = mat2x2<f16>(vec2<f16>(0.5h), vec2<f16>(-0h, 65504h))
global @image: ptr<handle, texture<storage, 2d_array, f32, rgba8unorm, write>, read> group 0 binding 0
global @depth: ptr<handle, texture<depth, cube, f32>, read> group 0 binding 1
global @compare: ptr<handle, sampler_comparison, read> group 0 binding 2
global @0: ptr<output, f32> builtin frag_depth depth_mode less

fn @main: $Io {
  %position: vec4<f32> = Param
  %0: texture<depth, cube, f32> = Load @depth
  %1: sampler_comparison = Load @compare
  %x: vec3<f32> = Swizzle %position, 2, 1, 0
  %x.1: f32 = TextureSample texture: %0, sampler: %1, coordinates: %x, depth_reference: 0.1f
  %2: result<frexp, f32> = Frexp %x.1 [precise relaxed_precision]
  %3: f32 = Call @later, true
  %4: array<i32, 2> = Index #1, 1u
  %5: vec8<u64> = TargetThing vec8<u64>(18446744073709551615u64)
  %6: $Io = Construct %position, %3
  Return %6
}

fn @later: f32 {
  %c: bool = Param
  Loop [for]
    While %c
    Switch -2147483648i
    Case 1i, 2i
      Fallthrough
    Case [default]
      Continue
    EndSwitch
  Continuing
    BreakIf false
  EndLoop
  If %c
    Yield 1e-45f
  Else
    Yield inff
  %0: f32 = EndIf
  Return %0
}

fn @later.1 {
  Return
}

entry_point main fragment @main {
  input position: vec4<f32> parameter 0 builtin position invariant
  output color: vec4<f32> member 0 location 0 blend_source 1 interpolation flat sampling either
  uses @main, @later, @depth, ?2
}

entry_point other compute @later.1 {
  workgroup_size ?size, 1u, 1u
  subgroup_size 32u
}
)";

TEST(TextIrTest, EveryFormSurvivesARoundTrip) {
  const Parsed parsed(kEverything);
  ASSERT_EQ(parsed.errors, "");
  EXPECT_EQ(Validate(parsed.module), "");
  EXPECT_EQ(ToText(parsed.module), kEverything);
}

TEST(TextIrTest, PrintsWhatABuilderBuilt) {
  Module module;
  Function function = {.name = module.symbols.Intern("two words"), .return_type = kF32};
  Builder builder(module, function);
  const Value x = builder.Name(builder.Param(kF32), "x");
  builder.Return(builder.Binary(Op::kAdd, x, builder.Number(kF32, 1.5)));
  module.AddFunction(std::move(function));
  EXPECT_EQ(ToText(module),
            "fn @two_words: f32 {\n  %x: f32 = Param\n  %0: f32 = Add %x, 1.5f\n  Return %0\n}\n");
  EXPECT_EQ(ToText(module, {Op::kAdd, Trait::kStorageStore}), "Add, StorageStore");
}

TEST(TextIrTest, PrintsInvalidIr) {
  Module module;
  Function function;
  Builder builder(module, function);
  builder.EndIf();
  builder.Add(DialectOp(3), kVoid, {Value::Local(9), GlobalId{4}, ConstId{999}});
  module.AddFunction(std::move(function));
  EXPECT_EQ(ToText(module), "fn @0 {\n  EndIf\n  <invalid> <invalid>, <invalid>, <invalid>\n}\n");
}

TEST(TextIrTest, LocatesMistakes) {
  const std::pair<std::string, const char*> kCases[] = {
      {"fn @f {\n  Nope\n}", "t:2:3: error: expected an operation"},
      {"fn @f {\n  Store 1u\n}", "t:2:3: error: expected an operand count of 2"},
      {"fn @f {\n  Return %x\n}", "t:2:10: error: expected a type or a value"},
      {"fn @f {\n  Call\n}", "t:2:3: error: expected a callee"},
      {"const #0 = 1u\nlanguage wgsl", "t:2:1: error: expected one of: struct"},
      {"global .n: ptr<private, u32>", "t:1:8: error: expected a name that starts with @"},
      {"fn @f {\n  Return", "t:2:9: error: expected '}'"},
      {"fn @f {\n}\nfn @f {\n}", "t:3:4: error: expected a new name"},
      {"const #0 = 4294967296u", "t:1:12: error: expected a type or a value"},
      {"const #0 = vec3<f32>(1f, 2f)", "t:1:12: error: expected elements that match"},
      {"language hlsl\nstruct $E size 0 align 1 {\n}\nconst #0 = $E(1u)",
       "t:4:12: error: expected elements that match"},
      {"const #0 = vec2<f32>(1u)", "t:1:12: error: expected elements that match"},
      {"global @g: ptr<private, ptr<private, u32>>", "t:1:25: error: expected a type other"},
  };
  for (const auto& [text, error] : kCases) {
    EXPECT_THAT(Parsed(text).errors, testing::StartsWith(error));
  }
}

TEST(TextIrTest, TakesAnArrayOfWhatHasNoAlignment) {
  EXPECT_EQ(ToText(Parsed("global @g: ptr<private, array<spirv<22 size 6>, 2 stride 6>>").module),
            "global @g: ptr<private, array<spirv<22 size 6 align 0>, 2>>\n");
}

TEST(TextIrTest, RefusesDeepNesting) {
  std::string text = "global @g: ";
  for (int i = 0; i < 100'000; ++i) text += "array<";
  EXPECT_THAT(Parsed(text).errors, testing::HasSubstr("expected less nesting"));
}

// Whatever still parses must also be safe to validate, and print as something that parses.
TEST(TextIrTest, SurvivesTheLossOfAnyByte) {
  const std::string whole = kEverything;
  for (size_t i = 0; i < whole.size(); ++i) {
    const Parsed parsed(std::string(whole).erase(i, 1));
    if (!parsed.errors.empty() || !Validate(parsed.module).empty()) continue;
    const std::string text = ToText(parsed.module);
    ASSERT_EQ(ToText(Parsed(text).module), text);
  }
}

}  // namespace
}  // namespace umber::core
