#include "core/ir/validator.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "test/text_ir/parser.h"

namespace umber::core {
namespace {

using testing::HasSubstr;

// Parses `text`, in which `;` also ends a line, lets `damage` change it, and validates it.
std::string FaultOf(std::string text, void (*damage)(Module&) = nullptr) {
  std::replace(text.begin(), text.end(), ';', '\n');
  Sources sources;
  Diagnostics diagnostics(sources);
  Module module;
  EXPECT_TRUE(ParseText(sources.Add("t", std::move(text)), module, diagnostics))
      << FormatDiagnostics(diagnostics.Take());
  if (damage != nullptr) damage(module);
  return Validate(module);
}

std::string FaultOfBody(const std::string& body) {
  return FaultOf(R"(
    struct $S size 8 align 4 {; a: atomic<i32> offset 0; b: array<f32> offset 4; }
    global @s: ptr<storage, $S> group 0 binding 0
    global @u: ptr<uniform, f32, read> group 0 binding 1
    fn @id: u32 {; %x: u32 = Param; Return %x; }
    fn @f {
      %t: texture<sampled, 2d_array, u32> = Param
      %m: mat2x3<f32> = Param
      %a: ptr<storage, atomic<i32>> = Access @s, 0u
    )" + body + "; Return; }");
}

TEST(ValidatorTest, ChecksStructureAndScope) {
  const std::pair<const char*, const char*> kCases[] = {
      {"If true", "never closed"},
      {"EndIf", "cannot stand here"},
      {"If true; Else; Else; EndIf", "cannot stand here"},
      {"Loop; If true; EndLoop; EndIf", "cannot stand here"},
      {"Break", "cannot stand here"},
      {"Switch 1u; Case [default]; Continue; EndSwitch", "cannot stand here"},
      {"Loop; If true; While true; EndIf; EndLoop", "cannot stand here"},
      {"Loop; Continuing; If true; Break; EndIf; EndLoop", "cannot stand here"},
      {"Loop; Continuing; Loop; Return; EndLoop; EndLoop", "cannot stand here"},
      {"Loop; BreakIf true; EndLoop", "cannot stand here"},
      {"Loop; Break; Discard; EndLoop", "follows the end of its block"},
      {"%p: u32 = Param", "parameters must come first"},
      {"If true; Yield 1u; %r: u32 = EndIf", "both branches"},
      {"If true; Yield 1u; Else; Yield 1i; %r: u32 = EndIf", "both branches"},
      {"Switch 1u; Discard; EndSwitch", "a Case must follow"},
      {"Switch 1u; Case [default]; Fallthrough; EndSwitch", "a Case must follow"},
      {"Switch 1u; Case 1u; EndSwitch", "the default"},
      {"Switch 1u; Case 1i [default]; EndSwitch", "selector's type"},
      {"Switch 1u; Case 1u; Case 1u [default]; EndSwitch", "repeats"},
      {"If true; %x: u32 = Let 1u; Else; %y: u32 = Let %x; EndIf", "in scope"},
      {"Loop; %x: u32 = Let 1u; EndLoop; %y: u32 = Let %x", "in scope"},
      {"%x: abstract_int = Let 1ai", "its type is abstract"},
      {"%x: u32 = Convert 1ai", "abstract constant"},
  };
  for (const auto& [body, fault] : kCases) EXPECT_THAT(FaultOfBody(body), HasSubstr(fault)) << body;
  EXPECT_EQ(FaultOfBody("Loop; %x: bool = Let true; Continuing; Loop; Break; EndLoop;"
                        "Switch 1u; Case [default]; Break; EndSwitch; BreakIf %x; EndLoop"),
            "");
}

TEST(ValidatorTest, ChecksTypes) {
  // An instruction that is right, a part of it, and a replacement that makes it wrong.
  const std::array<std::string, 3> kCases[] = {
      {"%r: u32 = Add 1u, 2u", "2u", "2i"},
      {"%r: f32 = Sin 1f", "f32 = Sin 1f", "u32 = Sin 1u"},
      {"%r: bool = And true, false", "And", "Add"},
      {"%r: i32 = Shl 1i, 2u", "2u", "2i"},
      {"%r: vec2<bool> = Less vec2<i32>(), vec2<i32>()", "vec2<bool>", "bool"},
      {"%r: vec2<i32> = Select vec2<bool>(), vec2<i32>(), vec2<i32>()", "vec2<bool>()", "true"},
      {"%r: f32 = Dot vec2<f32>(), vec2<f32>()", "%r: f32", "%r: vec2<f32>"},
      {"%r: vec3<f32> = Construct 1f, vec2<f32>()", "1f, ", ""},
      {"%r: f32 = Extract %m, 1, 2", "1, 2", "2, 1"},
      {"%r: vec2<f32> = Swizzle vec3<f32>(), 0, 2", "0, 2", "0, 3"},
      {"%r: vec2<f16> = Bitcast 1u", "vec2", "vec4"},
      {"%r: i32 = ConvertGuarded 1f", "1f", "1u"},
      {"%r: vec3<f32> = MatrixMul %m, vec2<f32>()", "vec2", "vec3"},
      {"%r: vec2<f32> = MatrixMul vec3<f32>(), %m", "vec2", "vec3"},
      {"%r: mat3x2<f32> = Transpose %m", "3x2", "2x3"},
      {"%r: array<u32, 2> = CopyLogical array<u32, 2 stride 16>()", "2 stride", "3 stride"},
      {"%r: u32 = Call @id, 1u", ", 1u", ""},
      {"%r: ptr<storage, f32> = Access @s, 1u, 9i", "1u", "2u"},
      {"%r: ptr<function, u32> = Var 1u", "1u", "1i"},
      {"%r: f32 = Load @u", "%r: f32 = Load @u", "Store @u, 1f"},
      {"%r: i32 = AtomicAdd %a, 1i", "1i", "1u"},
      {"%r: u32 = InsertBits 1u, 2u, 3u, 4u", "4u", "4i"},
      {"%r: u32 = Pack4xI8 vec4<i32>()", "<i32>", "<u32>"},
      {"%r: f32 = SubgroupShuffle 1f, 2u", "2u", "2f"},
      {"%r: vec4<u32> = TextureLoad texture: %t, coordinates: vec2<i32>(), array_index: 0u",
       ", array_index: 0u", ""},
      {"%r: vec2<u32> = TextureDimensions texture: %t, level: 0u", "level", "bias"},
  };
  for (const auto& [right, part, replacement] : kCases) {
    EXPECT_EQ(FaultOfBody(right), "") << right;
    const std::string wrong =
        std::string(right).replace(right.find(part), part.size(), replacement);
    EXPECT_THAT(FaultOfBody(wrong), HasSubstr("function 'f': instruction 3 ")) << wrong;
  }
}

TEST(ValidatorTest, ChecksDeclarations) {
  const std::pair<const char*, const char*> kCases[] = {
      {"global @g: u32", "concrete pointer"},
      {"global @g: ptr<uniform, u32, read>", "have bindings"},
      {"global @g: ptr<private, u32> = 1i", "initializer"},
      {"override ?o: u32 = declaration(3)", "constants and earlier overrides"},
      {"override ?o: u32 = declaration(); fn @f: u32 {; Return ?o; }", "only OverrideValue"},
      {"fn @f {; Discard; }", "must end with"},
      {"fn @f: u32 {; Return; }", "return type"},
      {"fn @f {; Return; }; entry_point e compute @f {; }", "workgroup sizes"},
      {"fn @f {; Return; }; entry_point e vertex @f {; input i: u32 location 0; }", "an input"},
      {"fn @f {; Call @f; Return; }; entry_point e fragment @f {; }", "recursive"},
  };
  for (const auto& [text, fault] : kCases) EXPECT_THAT(FaultOf(text), HasSubstr(fault)) << text;
}

TEST(ValidatorTest, ChecksLivenessAndFeatures) {
  const std::string text =
      "global @g: ptr<storage, u32> group 0 binding 0;"
      "fn @f {; Store @g, 1u; Call @h; Return; }; fn @h {; Return; }";
  EXPECT_EQ(FaultOf(text), "");
  EXPECT_THAT(FaultOf(text, [](Module& module) { module.live_globals.clear(); }),
              HasSubstr("a global that is not live"));
  EXPECT_THAT(FaultOf(text, [](Module& module) { module.live_functions.pop_back(); }),
              HasSubstr("a function that is not live"));
  const auto forget = [](Module& module) {
    module.functions.Edit(FunctionId{0}).features -= {Op::kCall, Trait::kStorageStore};
  };
  EXPECT_EQ(FaultOf(text, forget), "function 'f': its feature set lacks Call, StorageStore");
}

}  // namespace
}  // namespace umber::core
