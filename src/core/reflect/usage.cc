#include "core/reflect/usage.h"

#include <algorithm>
#include <tuple>

namespace umber::core {
namespace {

// Whether its result leads to the same variable as its first operand.
bool KeepsRoot(Op op) {
  return op == Op::kLoad || op == Op::kLet || op == Op::kAccess || op == Op::kAccessGuarded ||
         op == Op::kBufferNarrow;
}

auto KeyOf(const Use& use) {
  return std::tuple(use.kind, use.subject.word(), use.other.word(), use.bytes);
}

class UseFinder {
 public:
  explicit UseFinder(PassContext& context)
      : context_(context), module_(context.module), by_function_(module_.functions.size()) {}

  std::vector<std::vector<Use>> Run() && {
    for (const FunctionId id : CalleesFirst(module_)) {
      std::vector<Use>& uses = by_function_[Index(id)];
      if (!Scan(module_.functions[id].body, uses)) break;
      std::ranges::sort(uses, {}, KeyOf);
      uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
    }
    return std::move(by_function_);
  }

 private:
  // The global or the parameter that a handle or a pointer comes from, if there is one.
  Value RootOf(Value value) const {
    if (value.is_local()) return roots_[value.local()];
    return value.is_global() ? value : Value();
  }

  bool Scan(const Body& body, std::vector<Use>& uses) {
    const auto add = [&](const Use& use) {
      if (use.subject) uses.push_back(use);
    };
    roots_.assign(body.size(), Value());
    for (uint32_t i = 0; i < body.size(); ++i) {
      const Instruction instruction = body[i];
      for (const Value operand : instruction.operands) {
        if (operand.is_global() && MayBeLeftOut()) add({Use::Kind::kMention, operand});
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
      } else if (instruction.op == Op::kCall) {
        const std::vector<Use>& inner = by_function_[Index(instruction.callee())];
        if (!context_.Spend(inner.size(), body.location(i), "reflection")) return false;
        for (const Use& use : inner) add(AsSeenByCaller(use, instruction));
      }
    }
    return true;
  }

  bool MayBeLeftOut() const { return module_.language == Language::kHlslForVulkan; }

  Use AsSeenByCaller(Use use, const Instruction& call) const {
    for (Value* value : {&use.subject, &use.other}) {
      if (value->is_local()) *value = RootOf(call.call_arguments()[value->local()]);
    }
    return use;
  }

  PassContext& context_;
  const Module& module_;
  std::vector<std::vector<Use>> by_function_;
  std::vector<Value> roots_;  // By position in the current function.
};

}  // namespace

std::vector<std::vector<Use>> FindUses(PassContext& context) { return UseFinder(context).Run(); }

}  // namespace umber::core
