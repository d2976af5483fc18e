#include "core/transform/legalize/legalize.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "core/constant/evaluate.h"
#include "core/transform/legalize/specializer.h"

namespace umber::core {
namespace {

// The first thing that keeps a value from being constant.
uint32_t FindCause(const Body& body, Value value) {
  while (CanEvaluate(body.op(value.local()))) {
    const std::span<const Value> operands = body[value.local()].operands;
    const auto unknown = std::ranges::find_if(operands, &Value::is_local);
    if (unknown == operands.end()) break;
    value = *unknown;
  }
  return value.local();
}

std::string DescribeCause(const Module& module, const Body& body, uint32_t cause) {
  const Instruction instruction = body[cause];
  switch (instruction.op) {
    case Op::kParam: return "it depends on a parameter whose argument is not constant";
    case Op::kCall: return "it depends on a call whose result is not constant";
    case Op::kEndIf: return "it depends on a condition that is not constant";
    case Op::kLoad:
      if (SpaceOf(module.TypeOf(body, instruction.pointer())) != Space::kFunction) {
        return "it depends on memory that is read when the shader runs";
      }
      return Concat(
          "it depends on a variable that is not constant, or whose loop passes the limit of ",
          Specializer::kMaxIterations, " iterations, or of ", Specializer::kMaxUndecidedTests,
          " with an exit that only run time decides");
    default: return "it depends on something that is known only when the shader runs";
  }
}

void CheckOffsets(const Module& module, const Function& function, Diagnostics& diagnostics) {
  const Body& body = function.body;
  for (uint32_t i = 0; i < body.size() && !diagnostics.failed(); ++i) {
    if (!IsTextureOp(body.op(i)) || body.op(i) == Op::kTextureGather) continue;
    const Value offset = body[i].slot(TextureSlot::kOffset);
    if (!offset.is_local()) continue;
    const uint32_t cause = FindCause(body, offset);
    diagnostics.Error(Span::At(body.location(i)),
                      "a texture offset must be a constant once loops are unrolled and calls are "
                      "inlined; add this one to the coordinates instead");
    diagnostics.Note(Span::At(body.location(cause)), DescribeCause(module, body, cause));
  }
}

class Legalizer {
 public:
  explicit Legalizer(PassContext& context)
      : context_(context),
        module_(context.module),
        calls_(module_),
        order_(calls_.CalleesFirst()),
        shared_(context, calls_, order_) {}

  void Run() {
    copied_.resize(module_.functions.size());
    for (const FunctionId id : order_) {
      const Demand& demand = shared_.demands[Index(id)];
      if (demand.rewrite && !demand.depends_on_caller) SpecializeRoot(id);
    }
    for (const EntryPoint& entry_point : module_.entry_points) SpecializeRoot(entry_point.function);
    for (const FunctionId id : module_.exports) SpecializeRoot(id);
    if (!context_.diagnostics.failed()) Install();
  }

 private:
  // For a caller that knows nothing, under the function's own id.
  void SpecializeRoot(FunctionId id) {
    const Demand& demand = shared_.demands[Index(id)];
    if (!demand.rewrite || context_.diagnostics.failed()) return;
    const Function& function = module_.functions[id];
    CallKey key = {id};
    for (uint32_t i = 0; i < function.parameter_count(); ++i) {
      if (shared_.facts.HasResources(function.body.type(i))) {
        context_.diagnostics.Error(function.span,
                                   "exporting a function that takes a resource is not implemented");
        return;
      }
      if (demand.Wants(i)) key.arguments.emplace_back();
    }
    if (!demand.depends_on_caller && shared_.instance_of.contains(key)) return;

    // Calls can nest too deeply to recurse over.
    std::vector<std::unique_ptr<Specializer>> stack;
    stack.push_back(std::make_unique<Specializer>(shared_, std::move(key), id));
    while (!stack.empty() && !context_.diagnostics.failed()) {
      std::optional<CallKey> needed = stack.back()->Run();
      if (!needed) {
        stack.pop_back();
        continue;
      }
      const FunctionId callee = needed->callee;
      if (copied_[Index(callee)]) shared_.facts.Spend(module_.functions[callee].body.size());
      copied_[Index(callee)] = true;
      const FunctionId copy = module_.functions.Add({});
      stack.push_back(std::make_unique<Specializer>(shared_, std::move(*needed), copy));
    }
  }

  void Install() {
    for (Instance& instance : shared_.instances) {
      module_.functions.Replace(instance.id, std::move(instance.function));
      calls_.Forget(instance.id);
    }
    module_.live_functions = calls_.CalleesFirst();
    std::vector<bool> live(module_.functions.size());
    for (const FunctionId id : module_.live_functions) live[Index(id)] = true;
    std::vector<UnsetUse> unset_uses;
    for (const Instance& instance : shared_.instances) {
      if (!live[Index(instance.id)]) continue;
      const Function& function = module_.functions[instance.id];
      if (function.features.Has(Trait::kVariableOffset)) {
        CheckOffsets(module_, function, context_.diagnostics);
      }
      unset_uses.insert(unset_uses.end(), instance.unset_uses.begin(), instance.unset_uses.end());
    }
    if (unset_uses.empty()) return;
    const UnsetUse first = std::ranges::min(unset_uses, {}, &UnsetUse::location);
    context_.diagnostics.Report(
        Severity::kWarning, Span::At(first.location),
        first.on_every_path
            ? "this uses a resource that was never set, so it reads zero and writes nothing"
            : "this uses a resource that is set on only some paths; the others use it as well");
  }

  PassContext& context_;
  Module& module_;
  CallGraph calls_;
  const std::vector<FunctionId> order_;  // Callees first.
  Legalization shared_;
  std::vector<bool> copied_;  // By function. The first copy of each draws on no budget.
};

}  // namespace

void Legalize(PassContext& context) { Legalizer(context).Run(); }

}  // namespace umber::core
