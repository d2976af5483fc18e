// ReplaceStageVariables, which shader_io.h describes.
#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/pointers.h"
#include "core/ir/simplify.h"
#include "core/transform/stage_values.h"
#include "hlsl/writer/raise/shader_io.h"

namespace umber::hlsl::writer {
namespace {

using core::StageValue;

class VariableReplacer {
 public:
  explicit VariableReplacer(core::PassContext& context)
      : context_(context),
        module_(context.module),
        entry_(module_.entry_points.front()),
        parameters_(entry_.inputs) {}

  void Run() {
    for (StageValue& parameter : parameters_) parameter.type = PassedType(parameter);
    TypeId result = core::kVoid;
    const auto rule = [&](Rewriter& b, const Instruction& instruction) -> Replacement {
      if (instruction.op == Op::kReturn) {
        core::Parts values;
        for (const StageValue& output : entry_.outputs) values.push_back(OutputValue(b, output));
        result = ReturnOutputs(b, entry_.outputs, values);
        return kDone;
      }
      if (instruction.op != Op::kExtract) return Redirect(b, instruction);
      const Value simpler = Simplify(b, instruction);
      return simpler ? simpler : kKeep;
    };
    Rewriter(context_).Rewrite(entry_.function, {Op::kLoad, Op::kStore, Op::kExtract, Op::kReturn},
                               rule, [&](Rewriter& b) { TakeInputs(b); });
    core::Function& function = module_.functions.Edit(entry_.function);
    function.return_type = result;
    Builder(module_, function).EraseUnused();
    std::erase_if(module_.live_globals, [&](GlobalId id) { return IsStageVariable(module_, id); });
    entry_.inputs = std::move(parameters_);
  }

 private:
  // A variable of numbers has a type that any target takes, and keeping it spares two conversions.
  TypeId PassedType(const StageValue& value) const {
    if (!value.variable) return value.type;
    const TypeId stored = Pointee(module_.globals[value.variable.global()].type);
    const core::Type type = module_.types[stored];
    const bool suits = type.scalar_or_vector() && type.scalar != Scalar::kBool;
    return suits ? stored : value.type;
  }

  // The elements of an array of distances, as far as `end`.
  core::Parts& ElementsOf(Value variable, size_t end) {
    core::Parts& elements = contents_[variable.index()];
    elements.resize(std::max(elements.size(), end));
    return elements;
  }

  void TakeInputs(Builder& b) {
    b.set_location(entry_.span.begin);
    AddParameters(b, parameters_);
    for (uint32_t i = 0; i < entry_.inputs.size(); ++i) {
      const StageValue& input = entry_.inputs[i];
      if (!input.variable) continue;
      core::Parts parts;
      if (IsDistance(input.attributes.builtin)) {
        TakeApart(b, Value::Local(i), core::Grain::kScalars, parts);
      } else {
        parts = {Reshape(b, Value::Local(i), Pointee(b.TypeOf(input.variable)))};
      }
      std::ranges::copy(parts,
                        &ElementsOf(input.variable, input.offset + parts.size())[input.offset]);
    }
  }

  // A variable is used whole, except that an array of distances is used by its elements.
  Replacement Redirect(Builder& b, const Instruction& access) {
    const Value variable = RootOf(b.body(), access.pointer());
    if (!IsStageVariable(module_, variable)) return kKeep;
    const std::optional<Instruction> element = b.Match(access.pointer(), Op::kAccess);
    const size_t index = element ? b.constants()[element->indices()[0].constant()].bits : 0;
    Value& held = ElementsOf(variable, index + 1)[index];
    if (access.op == Op::kLoad) return b.Convert(access.type, held);
    held = access.stored_value();
    return kDone;
  }

  Value OutputValue(Builder& b, const StageValue& output) {
    const TypeId type = PassedType(output);
    if (!IsDistance(output.attributes.builtin)) {
      const Value stored = ElementsOf(output.variable, 1)[0];
      return stored ? Reshape(b, stored, type) : b.Zero(type);
    }
    size_t next = output.offset;
    return PutTogether(b, type, core::Grain::kScalars, [&] {
      ++next;
      return ElementsOf(output.variable, next)[next - 1];
    });
  }

  core::PassContext& context_;
  core::Module& module_;
  core::EntryPoint& entry_;
  std::vector<StageValue> parameters_;
  absl::flat_hash_map<uint32_t, core::Parts> contents_;  // What each variable holds, by its id.
};

}  // namespace

void ReplaceStageVariables(core::PassContext& context) { VariableReplacer(context).Run(); }

}  // namespace umber::hlsl::writer
