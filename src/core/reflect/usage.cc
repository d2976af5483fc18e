#include "core/reflect/usage.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/id_table.h"

namespace umber::core {
namespace {

constexpr Features kTexelLoads = {Op::kTextureLoad, Op::kTextureLoadGuarded};
constexpr Features kTextureCounts = {Op::kTextureNumLevels, Op::kTextureNumSamples};

// Whether its result leads to the same variable as its first operand.
bool KeepsRoot(Op op) {
  return op == Op::kLoad || op == Op::kLet || op == Op::kAccess || op == Op::kAccessGuarded ||
         op == Op::kBufferNarrow;
}

auto KeyOf(const Use& use) {
  return std::tuple(use.kind, use.subject.word(), use.other.word(), use.bytes);
}

void SortAndMerge(std::vector<Use>& uses) {
  std::ranges::sort(uses, {}, KeyOf);
  uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
}

struct FunctionUses {
  std::vector<Use> settled;
  std::vector<Use> of_parameters;  // Each call makes these anew, with its arguments.
  std::vector<FunctionId> callees;
};

class UseFinder {
 public:
  explicit UseFinder(PassContext& context) : context_(context), module_(context.module) {}

  std::vector<std::vector<Use>> Run() && {
    for (const FunctionId id : CalleesFirst(module_)) {
      FunctionUses& uses = by_function_[id];
      if (!Scan(module_.functions[id].body, uses)) return {};
      SortAndMerge(uses.settled);
      SortAndMerge(uses.of_parameters);
    }
    std::vector<std::vector<Use>> by_entry_point;
    by_entry_point.reserve(module_.entry_points.size());
    for (const EntryPoint& entry : module_.entry_points) {
      by_entry_point.push_back(Gather(entry.function));
      if (!context_.Spend(by_entry_point.back().size(), entry.span.begin, "reflection")) return {};
    }
    return by_entry_point;
  }

 private:
  std::vector<Use> Gather(FunctionId root) {
    std::vector<Use> all;
    IdTable<FunctionId, bool> seen;
    for (std::vector<FunctionId> pending = {root}; !pending.empty();) {
      const FunctionUses& uses = by_function_[pending.back()];
      pending.pop_back();
      all.insert(all.end(), uses.settled.begin(), uses.settled.end());
      for (const FunctionId callee : uses.callees) {
        if (!std::exchange(seen[callee], true)) pending.push_back(callee);
      }
    }
    SortAndMerge(all);
    return all;
  }

  // The global or the parameter that a handle or a pointer comes from, if there is one.
  Value RootOf(Value value) const {
    if (value.is_local()) return roots_[value.local()];
    return value.is_global() ? value : Value();
  }

  bool Scan(const Body& body, FunctionUses& uses) {
    const auto add = [&](const Use& use) {
      const bool is_open = use.subject.is_local() || use.other.is_local();
      if (use.subject) (is_open ? uses.of_parameters : uses.settled).push_back(use);
    };
    roots_.assign(body.size(), Value());
    for (uint32_t i = 0; i < body.size(); ++i) {
      const Instruction instruction = body[i];
      for (const Value operand : instruction.operands) {
        if (operand.is_global() && !module_.globals[operand.global()].resource.kept) {
          add({Use::Kind::kMention, operand});
        }
      }
      if (instruction.op == Op::kParam) {
        roots_[i] = Value::Local(i);
      } else if (KeepsRoot(instruction.op)) {
        roots_[i] = RootOf(instruction.operand());
      } else if (instruction.op == Op::kSpecConstant) {
        add({Use::Kind::kSpecConstant, instruction.operand()});
      } else if (instruction.op == Op::kBufferCounter) {
        add({Use::Kind::kCounter, RootOf(instruction.operand())});
      } else if (instruction.op == Op::kBufferView || instruction.op == Op::kBufferArrayView) {
        add({.kind = Use::Kind::kView,
             .subject = RootOf(instruction.pointer()),
             .bytes = module_.types[Pointee(instruction.type)].size});
      } else if (IsTextureOp(instruction.op) && instruction.slot(TextureSlot::kSampler)) {
        add({Use::Kind::kSampling, RootOf(instruction.slot(TextureSlot::kTexture)),
             RootOf(instruction.slot(TextureSlot::kSampler))});
      } else if (IsTextureOp(instruction.op)) {
        const Value texture = RootOf(instruction.slot(TextureSlot::kTexture));
        add({Use::Kind::kUnsampled, texture});
        if (kTexelLoads.Has(instruction.op)) add({Use::Kind::kTexelLoad, texture});
        if (kTextureCounts.Has(instruction.op)) add({Use::Kind::kTextureCount, texture});
      } else if (instruction.op == Op::kCall) {
        uses.callees.push_back(instruction.callee());
        const std::vector<Use>& inner = by_function_[instruction.callee()].of_parameters;
        if (!context_.Spend(inner.size(), body.location(i), "reflection")) return false;
        for (const Use& use : inner) add(AsSeenByCaller(use, instruction));
      }
    }
    return true;
  }

  Use AsSeenByCaller(Use use, const Instruction& call) const {
    for (Value* value : {&use.subject, &use.other}) {
      if (value->is_local()) *value = RootOf(call.call_arguments()[value->local()]);
    }
    return use;
  }

  PassContext& context_;
  const Module& module_;
  IdTable<FunctionId, FunctionUses> by_function_;
  std::vector<Value> roots_;  // By position in the current function.
};

}  // namespace

std::vector<std::vector<Use>> FindUses(PassContext& context) { return UseFinder(context).Run(); }

}  // namespace umber::core
