#include "core/pass/pipeline.h"

#include <gtest/gtest.h>

#include <string>

#include "core/ir/text/text.h"
#include "test/text_ir/parser.h"

namespace umber::core {
namespace {

Replacement SubAsAdd(Rewriter& r, const Instruction& sub) {
  return r.Binary(Op::kAdd, sub.lhs(), r.Unary(Op::kNegate, sub.rhs()));
}

Replacement NegateAsMul(Rewriter& r, const Instruction& negate) {
  return r.Binary(Op::kMul, negate.operand(), r.Number(negate.type, -1));
}

constexpr Pass kLowerSub = {.name = "LowerSub",
                            .triggers = {Op::kSub},
                            .removes = {Op::kSub},
                            .adds = {Op::kNegate},
                            .rule = SubAsAdd};
constexpr Pass kLowerNegate = {.name = "LowerNegate",
                               .triggers = {Op::kNegate},
                               .removes = {Op::kNegate},
                               .rule = NegateAsMul};
constexpr Pass kForbidSub = {
    .name = "ForbidSub", .forbids = {Op::kSub}, .run = [](PassContext&) {}};

constexpr const Pass* kInOrder[] = {&kLowerSub, &kLowerNegate, &kForbidSub};
constexpr const Pass* kAddsTooLate[] = {&kLowerNegate, &kLowerSub};
constexpr const Pass* kForbidsTooEarly[] = {&kForbidSub, &kLowerSub, &kLowerNegate};
constexpr Features kAccepted = Features::All() - Features{Op::kSub, Op::kNegate};

static_assert(Pipeline{kInOrder, kAccepted}.IsWellOrdered());
static_assert(!Pipeline{kAddsTooLate, kAccepted}.IsWellOrdered());
static_assert(!Pipeline{kForbidsTooEarly, kAccepted}.IsWellOrdered());
// What no pass removes must be accepted, or refused with an error.
static_assert(!Pipeline{kInOrder, kAccepted - Features{Op::kPrint}}.IsWellOrdered());
static_assert(Pipeline{kInOrder, kAccepted - Features{Op::kPrint}, {Op::kPrint}}.IsWellOrdered());

constexpr Pass kLeader = {
    .name = "Leader", .triggers = {Op::kNegate}, .rule = NegateAsMul, .leads_sweep = true};
constexpr const Pass* kLeaderFirst[] = {&kLeader, &kLowerSub};
constexpr const Pass* kLeaderSecond[] = {&kLowerSub, &kLeader};
static_assert(Pipeline{kLeaderFirst}.IsWellOrdered());
static_assert(!Pipeline{kLeaderSecond}.IsWellOrdered());

constexpr char kBefore[] = R"(
fn @f: i32 {
  %a: i32 = Param
  %b: i32 = Mul %a, %a
  %difference: i32 = Sub %a, %b
  %c: i32 = Clamp %difference, %a, %b
  Return %c
}
)";

// The module after the passes, or the first diagnostic.
std::string TextAfter(std::span<const Pass* const> passes, const GenerateOptions& options) {
  Sources sources;
  Diagnostics diagnostics(sources);
  Module module;
  PassContext context(module, options, diagnostics);
  const bool succeeded = ParseText(sources.Add("test.ir", kBefore), module, diagnostics) &&
                         RunPipeline({passes, kAccepted}, context);
  return succeeded ? ToText(module) : diagnostics.Take()[0].message;
}

// The names of the sweeps that run.
std::string Sweeps(std::span<const Pass* const> passes, GenerateOptions options) {
  std::string names;
  options.observer.on_time = [&](std::string_view name, uint64_t) { names.append(name) += ' '; };
  TextAfter(passes, options);
  return names;
}

TEST(PipelineTest, RulesShareASweepUnlessItIsSplit) {
  EXPECT_EQ(Sweeps(kInOrder, {}), "LowerSub+LowerNegate ForbidSub ");
  EXPECT_EQ(Sweeps(kInOrder, {.validate_ir = true}), "LowerSub+LowerNegate ForbidSub ");
  EXPECT_EQ(Sweeps(kInOrder, {.split_sweeps = true}), "LowerSub LowerNegate ForbidSub ");
}

TEST(PipelineTest, ARuleLeadsItsSweepEvenWhenThePassBeforeItIsSkipped) {
  static constexpr Pass kIdle = {
      .name = "Idle", .triggers = {Op::kDiv}, .removes = {Op::kDiv}, .run = [](PassContext&) {}};
  const Pass* const leading[] = {&kLowerSub, &kIdle, &kLeader, &kLowerNegate};
  EXPECT_EQ(Sweeps(leading, {}), "LowerSub Leader+LowerNegate ");
  const Pass* const following[] = {&kLowerSub, &kIdle, &kLowerNegate};
  EXPECT_EQ(Sweeps(following, {}), "LowerSub+LowerNegate ");
}

TEST(PipelineTest, RulesGiveTheSameResultInOneSweepAsInSeveral) {
  constexpr char kAfter[] = R"(fn @f: i32 {
  %a: i32 = Param
  %b: i32 = Mul %a, %a
  %0: i32 = Mul %b, -1i
  %difference: i32 = Add %a, %0
  %c: i32 = Clamp %difference, %a, %b
  Return %c
}
)";
  EXPECT_EQ(TextAfter(kInOrder, {}), kAfter);
  EXPECT_EQ(TextAfter(kInOrder, {.split_sweeps = true}), kAfter);
}

TEST(PipelineTest, APassBetweenRulesRunsForWhatTheFirstAdds) {
  static constexpr Pass kRefuseNegate = {
      .name = "RefuseNegate",
      .triggers = {Op::kNegate},
      .removes = {Op::kNegate},
      .run = [](PassContext& context) { context.diagnostics.Error({}, "it ran"); }};
  const Pass* const passes[] = {&kLowerSub, &kRefuseNegate, &kLowerNegate};
  EXPECT_EQ(TextAfter(passes, {}), "it ran");
}

TEST(PipelineTest, APassIsHeldToWhatItAdds) {
  Pass dishonest = kLowerSub;
  dishonest.adds = {};
  const Pass* const passes[] = {&dishonest};
  EXPECT_EQ(TextAfter(passes, {.validate_ir = true}),
            "internal error: invalid IR after LowerSub: it adds, without declaring so: Negate");
}

TEST(PipelineTest, APassIsHeldToWhatItRemoves) {
  Pass idle = kLowerSub;
  idle.rule = [](Rewriter&, const Instruction&) { return kKeep; };
  const Pass* const passes[] = {&idle};
  EXPECT_TRUE(TextAfter(passes, {.validate_ir = true})
                  .starts_with("internal error: invalid IR after LowerSub"));
}

}  // namespace
}  // namespace umber::core
