#include "core/transform/open_overrides.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "core/pass/rewriter.h"
#include "core/transform/free_numbers.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

// No pipeline will check these operands, so the operation must be defined for all.
Op GuardedForm(Op op, Scalar operand, Scalar result) {
  switch (op) {
    case Op::kDiv: return IsInteger(result) ? Op::kDivGuarded : op;
    case Op::kRem: return IsInteger(result) ? Op::kRemGuarded : op;
    case Op::kShl: return Op::kShlGuarded;
    case Op::kShr: return Op::kShrGuarded;
    case Op::kExtractBits: return Op::kExtractBitsGuarded;
    case Op::kInsertBits: return Op::kInsertBitsGuarded;
    case Op::kIndex: return Op::kIndexGuarded;
    case Op::kConvert: return IsFloat(operand) && IsInteger(result) ? Op::kConvertGuarded : op;
    default: return op;
  }
}

class OpenOverrides {
 public:
  OpenOverrides(PassContext& context, OverrideEvaluator& evaluator)
      : context_(context),
        evaluator_(evaluator),
        module_(context.module),
        entry_(module_.entry_points.front()),
        nodes_(module_.override_count()) {}

  void Run() {
    FindFixed();
    FindNeeded();
    FindVarying();
    DeferRightSides();
    for (const OverrideId id : entry_.overrides) {
      if (!Varies(id)) evaluator_.Evaluate(id);
    }
    AddConstants();
    for (const FunctionId id : module_.live_functions) {
      if (context_.diagnostics.failed()) return;
      RewriteFunction(id);
    }
    for (Value& size : entry_.workgroup_size) {
      size = Varies(size) ? nodes_[size.index()].constant : evaluator_.Evaluate(size);
    }
  }

 private:
  struct Node {
    bool needed = false;
    bool varies = false;
    bool may_be_skipped = false;     // It is on the right of an `&&` or `||` that varies.
    const char* fixed_by = nullptr;  // What needs its value now.
    Value constant = {};             // The specialization constant that an open one becomes.
    Value local = {};                // Its value in the function being rewritten.
  };

  const Override& At(uint32_t index) const { return module_.override_at(OverrideId{index}); }
  bool WasGiven(uint32_t index) const { return static_cast<bool>(context_.override_values[index]); }
  // Whether the value depends on an open override, so that the evaluator must not be asked.
  bool Varies(Value value) const { return value.is_override() && nodes_[value.index()].varies; }

  void FindFixed() {
    for (const GlobalId id : module_.live_globals) {
      const Type type = module_.types[Pointee(module_.globals[id].type)];
      if (type.Has(kOverrideSized)) Fix(type.count_override(), "the size of a workgroup variable");
    }
    for (const FunctionId id : module_.live_functions) {
      const Function& function = module_.functions[id];
      for (uint32_t i = 0, count = function.parameter_count(); i < count; ++i) {
        const Type type = module_.types[Pointee(function.body.type(i))];
        if (type.Has(kOverrideSized)) Fix(type.count_override(), "the size of a parameter's type");
      }
    }
    Fix(entry_.subgroup_size, "the subgroup's size");
    for (const Value size : entry_.workgroup_size) {
      if (!size.is_override()) continue;
      const Override& node = module_.override_at(size.override_id());
      const bool is_plain = node.kind == Override::Kind::kDeclaration &&
                            std::ranges::none_of(node.operands, &Value::is_override);
      if (!is_plain && !WasGiven(size.index())) Fix(size, "a workgroup's size that is computed");
    }
  }

  void Fix(Value value, const char* reason) {
    if (value.is_override()) nodes_[value.index()].fixed_by = reason;
  }

  // Operands come before their users, so one sweep backwards reaches all.
  void FindNeeded() {
    for (const OverrideId id : entry_.overrides) nodes_[Index(id)].needed = true;
    for (auto i = static_cast<uint32_t>(nodes_.size()); i-- > 0;) {
      const Node& node = nodes_[i];
      if ((!node.needed && node.fixed_by == nullptr) || WasGiven(i)) continue;
      for (const Value operand : At(i).operands) {
        if (!operand.is_override()) continue;
        nodes_[operand.index()].needed = true;
        if (node.fixed_by != nullptr) Fix(operand, node.fixed_by);
      }
    }
  }

  bool HasVaryingOperand(const Override& node) const {
    return std::ranges::any_of(node.operands, [&](Value operand) { return Varies(operand); });
  }

  void FindVarying() {
    for (uint32_t i = 0; i < nodes_.size(); ++i) {
      Node& node = nodes_[i];
      if (!node.needed || WasGiven(i)) continue;
      const bool follows = HasVaryingOperand(At(i));
      const bool is_declaration = At(i).kind == Override::Kind::kDeclaration;
      node.varies = follows || (is_declaration && node.fixed_by == nullptr);
      if (!is_declaration || (node.varies && !follows)) continue;
      context_.diagnostics.Report(
          Severity::kWarning, At(i).span,
          Concat("the override '", module_.symbols[At(i).name], "' cannot stay open: ",
                 follows ? "its default depends on one that does, and it follows that default"
                         : Concat(node.fixed_by, " depends on it")));
    }
  }

  // An operation that a pipeline might skip cannot be at fault, so it too is left for run time.
  void DeferRightSides() {
    using Kind = Override::Kind;
    for (auto i = static_cast<uint32_t>(nodes_.size()); i-- > 0;) {
      if (!nodes_[i].varies) continue;
      std::span<const Value> operands = At(i).operands;
      if (!nodes_[i].may_be_skipped) {
        if (At(i).kind != Kind::kLogicalAnd && At(i).kind != Kind::kLogicalOr) continue;
        operands = operands.last(1);
      }
      for (const Value operand : operands) {
        if (!operand.is_override() || At(operand.index()).kind == Kind::kDeclaration) continue;
        nodes_[operand.index()].varies = nodes_[operand.index()].may_be_skipped = true;
      }
    }
  }

  // One with no @id takes the lowest free number, in the same way for every entry point.
  void AddConstants() {
    FreeNumbers ids;
    for (uint32_t i = 0; i < nodes_.size(); ++i) {
      if (At(i).id) ids.Reserve(0, *At(i).id);
    }
    for (uint32_t i = 0; i < nodes_.size(); ++i) {
      Override constant = At(i);
      if (constant.kind != Override::Kind::kDeclaration) continue;
      if (!constant.id) constant.id = ids.Take(0);
      if (!nodes_[i].varies || HasVaryingOperand(constant)) continue;
      Value initial;
      if (!constant.operands.empty()) {
        initial = evaluator_.Evaluate(constant.operands[0]);
        if (!initial) return;
        constant.operands = {&initial, 1};
      }
      nodes_[i].constant = module_.AddOverride(constant);
    }
  }

  Value ComputeOperation(Builder& b, const Override& node, std::vector<Value> operands) {
    if (node.op == Op::kExtract || node.op == Op::kSwizzle) {
      for (Value& part : std::span(operands).subspan(1)) {
        part = Value::Literal(NumberOf(b, part));
      }
    }
    const Op op =
        GuardedForm(node.op, b.types()[b.TypeOf(operands[0])].scalar, b.types()[node.type].scalar);
    return b.Add(op, node.type, operands);
  }

  // Sets `local` for each that is wanted, and for each that those need.
  void Compute(Builder& b, std::vector<OverrideId> wanted) {
    for (const OverrideId id : computed_) nodes_[Index(id)].local = {};
    computed_.clear();
    while (!wanted.empty()) {
      const OverrideId id = wanted.back();
      wanted.pop_back();
      if (std::exchange(nodes_[Index(id)].local, id)) continue;
      computed_.push_back(id);
      for (const Value operand : module_.override_at(id).operands) {
        if (Varies(operand)) wanted.push_back(operand.override_id());
      }
    }
    std::ranges::sort(computed_);
    for (const OverrideId id : computed_) {
      const Override& node = module_.override_at(id);
      Node& state = nodes_[Index(id)];
      std::vector<Value> operands;
      for (const Value operand : state.constant ? std::span<const Value>() : node.operands) {
        operands.push_back(Varies(operand) ? nodes_[operand.index()].local
                                           : evaluator_.Evaluate(operand));
      }
      b.set_location(node.span.begin);
      if (!context_.Spend(1 + operands.size(), b.location(), "keeping overrides open") ||
          context_.diagnostics.failed()) {
        state.local = b.Zero(node.type);
      } else if (state.constant) {
        state.local = b.Add(Op::kSpecConstant, node.type, {state.constant});
      } else {
        const bool is_default = node.kind == Override::Kind::kDeclaration;
        state.local = is_default ? operands[0] : ComputeOperation(b, node, std::move(operands));
      }
    }
  }

  void RewriteFunction(FunctionId id) {
    const Function& function = module_.functions[id];
    std::vector<OverrideId> wanted;
    for (uint32_t i = 0; i < function.body.size(); ++i) {
      if (function.body.op(i) == Op::kOverrideValue && Varies(function.body[i].operand())) {
        wanted.push_back(function.body[i].operand().override_id());
      }
    }
    std::vector<GlobalId> initialized;
    if (id == entry_.function) initialized = module_.live_globals;
    std::erase_if(initialized,
                  [&](GlobalId global) { return !Varies(module_.globals[global].initializer); });
    for (const GlobalId global : initialized) {
      wanted.push_back(module_.globals[global].initializer.override_id());
    }
    if (wanted.empty()) return;

    const auto replace = [&](Rewriter&, const Instruction& read) {
      return Varies(read.operand()) ? Replacement(nodes_[read.operand().index()].local) : kKeep;
    };
    const auto prologue = [&](Rewriter& b) {
      Compute(b, std::move(wanted));
      for (const GlobalId global : initialized) {
        const Value initial = std::exchange(module_.globals.Edit(global).initializer, {});
        b.Store(global, nodes_[initial.index()].local);
      }
    };
    Rewriter(context_).Rewrite(id, {Op::kOverrideValue}, replace, prologue);
  }

  PassContext& context_;
  OverrideEvaluator& evaluator_;
  Module& module_;
  EntryPoint& entry_;
  std::vector<Node> nodes_;  // By OverrideId.
  std::vector<OverrideId> computed_;
};

}  // namespace

void KeepOverridesOpen(PassContext& context, OverrideEvaluator& evaluator) {
  OpenOverrides(context, evaluator).Run();
}

}  // namespace umber::core
