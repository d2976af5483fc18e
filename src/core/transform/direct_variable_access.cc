#include "core/transform/direct_variable_access.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "core/transform/by_parts.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

// A value that a path needs: fixed in the callee's copy, or passed to it.
struct Input {
  Value value;  // In the caller.
  TypeId type;
  bool passed;
};

// An instruction that takes the path so far, and then `input_count` inputs.
struct Step {
  Op op;
  Flags flags;
  TypeId type;
  uint32_t input_count;
};

// How an argument is reached. The first input is where it starts. If that is a literal, it is the
// position of an earlier parameter, which stands for this one too.
struct Path {
  absl::InlinedVector<Input, 4> inputs;
  absl::InlinedVector<Step, 2> steps;
};

bool IsAccess(Op op) { return op == Op::kAccess || op == Op::kAccessGuarded; }

bool IsStep(Op op) {
  return IsAccess(op) || op == Op::kBufferView || op == Op::kBufferArrayView ||
         op == Op::kBufferNarrow || op == Op::kLoad || op == Op::kLet ||
         op == Op::kBufferContents || op == Op::kDereference;
}

Path Trace(const Builder& b, Value value) {
  absl::InlinedVector<Instruction, 4> chain;
  while (value.is_local() && IsStep(b.body().op(value.local()))) {
    chain.push_back(b.body()[value.local()]);
    value = chain.back().base();
    if (chain.back().op == Op::kDereference)
      break;  // An address is passed as the value that it is.
  }
  Path path;
  path.inputs.push_back({value, b.TypeOf(value), /*passed=*/!value.is_global()});
  for (auto step = chain.rbegin(); step != chain.rend(); ++step) {
    if (step->op == Op::kLet) continue;
    // Only a member's index is fixed, so that calls with different elements share a copy.
    TypeId type = Pointee(b.TypeOf(step->base()));
    for (const Value operand : step->indices()) {
      const bool is_member = b.types()[type].kind == TypeKind::kStruct;
      path.inputs.push_back(
          {operand, b.TypeOf(operand), !is_member && step->op != Op::kDereference});
      if (IsAccess(step->op)) type = PartTypeAt(b, type, operand);
    }
    path.steps.push_back(
        {step->op, step->flags, step->type, static_cast<uint32_t>(step->indices().size())});
  }
  return path;
}

Value Follow(Builder& b, const Path& path) {
  const Input* input = path.inputs.data();
  Value value = (input++)->value;
  for (const Step& step : path.steps) {
    absl::InlinedVector<Value, 8> operands = {value};
    for (uint32_t i = 0; i < step.input_count; ++i) operands.push_back((input++)->value);
    value = b.Add(step.op, step.type, operands, step.flags);
  }
  return value;
}

// After DirectVariableAccess each pointer argument is a whole variable, so two overlap only if they
// are equal.
bool PassesAlias(const Module& module, const Body& body, const Instruction& call) {
  absl::InlinedVector<uint32_t, 8> variables;
  for (const Value argument : call.call_arguments()) {
    const Space space = SpaceOf(module.TypeOf(body, argument));
    if (space == Space::kPrivate) return true;
    if (space == Space::kFunction) variables.push_back(argument.word());
  }
  std::ranges::sort(variables);
  return std::ranges::adjacent_find(variables) != variables.end();
}

class Specializer {
 public:
  Specializer(PassContext& context, Specialization what)
      : context_(context), module_(context.module), what_(what), copier_(context) {}

  // Callers come first, so that a copy's own calls see the paths that it was given.
  void Run() {
    for (const EntryPoint& entry_point : module_.entry_points) Reach(entry_point.function);
    for (const FunctionId exported : module_.exports) Reach(exported);
    Rewriter rewriter(context_);
    for (size_t next = 0; next < reached_.size() && !context_.diagnostics.failed(); ++next) {
      if (!module_.functions[reached_[next]].features.Has(Op::kCall)) continue;
      rewriter.Rewrite(reached_[next], {Op::kCall},
                       [&](Rewriter& b, const Instruction& call) { return RewriteCall(b, call); });
    }
    module_.live_functions = std::move(reached_);
  }

 private:
  // By parameter. One that stays as it is has no inputs.
  using Paths = absl::InlinedVector<Path, 4>;
  using Key = std::vector<uint32_t>;

  void Reach(FunctionId id) {
    if (seen_.size() <= Index(id)) seen_.resize(module_.functions.size());
    if (!seen_[Index(id)]) reached_.push_back(id);
    seen_[Index(id)] = true;
  }

  bool NeedsPath(const Builder& b, Value argument) const {
    const TypeId type = b.TypeOf(argument);
    const Space space = SpaceOf(type);
    if (space == Space::kPrivate && what_.aliases) return true;
    if (space == Space::kFunction || space == Space::kPrivate) {
      return what_.local_parts && argument.is_local() && IsStep(b.body().op(argument.local()));
    }
    if (space != Space::kNone) return what_.shared_pointers;
    if (what_.handles) return b.types()[type].Has(kHasHandle);
    return what_.external_textures && b.types()[type].external_texture();
  }

  static Key KeyOf(FunctionId callee, const Paths& paths) {
    Key key = {Index(callee)};
    for (const Path& path : paths) {
      key.push_back(static_cast<uint32_t>(path.inputs.size()));
      for (const Input& input : path.inputs) {
        key.push_back(input.passed ? Index(input.type) : input.value.word());
        key.push_back(input.passed);
      }
      key.push_back(static_cast<uint32_t>(path.steps.size()));
      for (const Step& step : path.steps) {
        key.insert(key.end(), {Index(step.op), step.flags, Index(step.type), step.input_count});
      }
    }
    return key;
  }

  Replacement RewriteCall(Rewriter& b, const Instruction& call) {
    const auto needs_path = [&](Value argument) { return NeedsPath(b, argument); };
    const bool has_work = what_.aliases ? PassesAlias(module_, b.body(), call)
                                        : std::ranges::any_of(call.call_arguments(), needs_path);
    if (context_.diagnostics.failed() || !has_work) {
      Reach(call.callee());
      return kKeep;
    }

    Paths paths;
    absl::InlinedVector<Value, 8> arguments;
    absl::flat_hash_map<uint32_t, uint32_t> first_positions;  // By variable.
    for (const Value argument : call.call_arguments()) {
      const auto position = static_cast<uint32_t>(paths.size());
      paths.push_back(needs_path(argument) ? Trace(b, argument) : Path());
      if (what_.aliases && SpaceOf(b.TypeOf(argument)) == Space::kFunction) {
        const auto [first, is_first] = first_positions.try_emplace(argument.word(), position);
        if (!is_first) {
          paths.back().inputs.push_back({Value::Literal(first->second), kVoid, /*passed=*/false});
        }
      }
      if (paths.back().inputs.empty()) arguments.push_back(argument);
      for (const Input& input : paths.back().inputs) {
        if (input.passed) arguments.push_back(input.value);
      }
    }

    const auto [entry, is_new] = copies_.try_emplace(KeyOf(call.callee(), paths));
    const Function& callee = module_.functions[call.callee()];
    // A call in a helper has no place in the source.
    const SourceOffset location = b.location() != kNoOffset || module_.entry_points.empty()
                                      ? b.location()
                                      : module_.entry_points[0].span.begin;
    if (!context_.Spend(entry->first.size() / 4 + (is_new ? callee.body.size() : 0), location,
                        "copying functions for their pointer arguments")) {
      return kKeep;
    }
    if (is_new) {
      entry->second = module_.functions.Add(Copy(callee, paths));
      Reach(entry->second);
    }
    return b.Call(entry->second, arguments);
  }

  // Turns the inputs that are passed into the copy's parameters.
  Function Copy(const Function& callee, Paths& paths) {
    const auto add_parameters = [&](Rewriter& b, const Instruction&) -> Replacement {
      Path& path = paths[b.old_position()];
      if (path.inputs.empty()) return kKeep;
      for (Input& input : path.inputs) {
        if (input.passed) input.value = b.Param(input.type);
      }
      return kDone;
    };
    return copier_.Copy(callee, {Op::kParam}, add_parameters, [&](Rewriter& b) {
      for (uint32_t i = 0; i < paths.size(); ++i) {
        if (paths[i].inputs.empty()) continue;
        const Value start = paths[i].inputs[0].value;
        b.Remap(i, start.kind() == Value::Kind::kLiteral
                       ? b.Mapped(Value::Local(start.literal()))
                       : b.Name(Follow(b, paths[i]), callee.body.name(i)));
      }
    });
  }

  PassContext& context_;
  Module& module_;
  const Specialization what_;
  Rewriter copier_;
  std::vector<FunctionId> reached_;
  std::vector<bool> seen_;
  absl::flat_hash_map<Key, FunctionId> copies_;
};

}  // namespace

void SpecializeCalls(PassContext& context, Specialization what) {
  Specializer(context, what).Run();
}

bool HasAliasedArguments(const Module& module) {
  const auto takes_pointers = [&](FunctionId id) {
    return module.functions[id].features.Has(Trait::kPointerParameter);
  };
  if (std::ranges::none_of(module.live_functions, takes_pointers)) return false;
  return AnyInstruction(module, {Op::kCall}, [&](const Body& body, uint32_t i) {
    return takes_pointers(body[i].callee()) && PassesAlias(module, body, body[i]);
  });
}

}  // namespace umber::core
