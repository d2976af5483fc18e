#include "core/transform/io_to_parameters.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "core/analysis/pointers.h"
#include "core/ir/simplify.h"
#include "core/pass/rewriter.h"
#include "core/transform/stage_values.h"

namespace umber::core {

void FlatSignature::Need(Builtin builtin, TypeId type) {
  if (Parameter(builtin)) return;
  inputs_.push_back({.name = module_.symbols.InternStable(kBuiltinNames[Index(builtin)]),
                     .type = type,
                     .attributes = {builtin}});
}

Value FlatSignature::Parameter(Builtin builtin) const {
  for (uint32_t i = 0; i < inputs_.size(); ++i) {
    if (inputs_[i].attributes.builtin == builtin) return Value::Local(i);
  }
  return {};
}

void FlatSignature::AddOutput(StageValue output, Value value) {
  if (output.name == Symbol::kNone) output.name = module_.symbols.InternStable("value");
  outputs_.push_back(output);
  results_.push_back(value);
}

class ParameterIo {
 public:
  ParameterIo(PassContext& context, EntryPoint& entry)
      : context_(context), module_(context.module), entry_(entry), signature_(module_) {
    signature_.inputs_.reserve(entry.inputs.size() + 1);
    signature_.outputs_.reserve(entry.outputs.size() + 1);
  }

  void Wrap(ParameterIoPolicy& policy) {
    const auto place = [&](const StageValue& value) { return policy.PlaceOf(value.attributes); };
    std::vector<StageValue>& parameters = signature_.inputs_;
    for (const StageValue& input : entry_.inputs) {
      if (policy.Has(input.attributes.builtin)) parameters.push_back(input);
    }
    policy.AddNeeds(signature_);
    std::ranges::sort(parameters, {}, place);
    std::ranges::sort(entry_.outputs, {}, place);

    Function wrapper{.name = entry_.name, .span = entry_.span};
    const auto values = static_cast<uint32_t>(entry_.inputs.size() + entry_.outputs.size());
    wrapper.body.Reserve(2 * values + 8, 2 * values);
    Builder b(module_, wrapper);
    b.set_location(entry_.span.begin);
    AddParameters(b);
    const Value result = CallWithInputs(b, entry_, [&](const StageValue& input) {
      const auto found = std::ranges::lower_bound(parameters, place(input), {}, place);
      const bool is_passed = policy.Has(input.attributes.builtin);
      return policy.Input(b, signature_, input,
                          is_passed ? Value::Local(found->parameter) : Value());
    });
    if (!entry_.outputs.empty()) b.Name(result, "result");
    for (const StageValue& output : entry_.outputs) policy.Output(b, signature_, output, result);
    wrapper.return_type = ReturnOutputs(b);
    entry_.function = module_.AddFunction(std::move(wrapper));
    Finish();
  }

  void ReplaceGlobals() {
    if (entry_.inputs.empty() && entry_.outputs.empty()) return Finish();
    for (const StageValue& input : entry_.inputs) {
      signature_.inputs_.emplace_back(input).type = PassedType(input);
    }
    TypeId result = kVoid;
    const auto rule = [&](Rewriter& b, const Instruction& instruction) -> Replacement {
      if (instruction.op == Op::kReturn) {
        for (const StageValue& output : entry_.outputs)
          signature_.AddOutput(output, OutputValue(b, output));
        result = ReturnOutputs(b);
        return kDone;
      }
      if (instruction.op != Op::kExtract) return Redirect(b, instruction);
      const Value simpler = Simplify(b, instruction);
      return simpler ? simpler : kKeep;
    };
    Function function = Rewriter(context_).Copy(module_.functions[entry_.function],
                                                {Op::kLoad, Op::kStore, Op::kExtract, Op::kReturn},
                                                rule, [&](Rewriter& b) { TakeInputs(b); });
    function.return_type = result;
    Builder(module_, function).EraseUnused();
    module_.functions.Replace(entry_.function, std::move(function));
    std::erase_if(module_.live_globals, [&](GlobalId id) { return IsStageVariable(module_, id); });
    Finish();
  }

 private:
  void AddParameters(Builder& b) {
    uint32_t position = 0;
    for (StageValue& input : signature_.inputs_) {
      input = {input.name, input.type, position++, {}, input.attributes};
      b.Name(b.Param(input.type), input.name);
    }
  }

  // Returns the struct's type.
  TypeId ReturnOutputs(Builder& b) {
    absl::InlinedVector<Member, 8> members;
    for (StageValue& output : signature_.outputs_) {
      const auto member = static_cast<uint32_t>(members.size());
      output = {output.name, b.TypeOf(signature_.results_[member]), 0, member, output.attributes};
      members.push_back({output.name, output.type});
    }
    if (members.empty()) {
      b.Return();
      return kVoid;
    }
    const TypeId type = b.types().AddPackedStruct(module_.symbols.InternStable("Outputs"), members);
    b.Return(b.Name(b.Add(Op::kConstruct, type, signature_.results_), "outputs"));
    return type;
  }

  void Finish() {
    entry_.io_form = IoForm::kParameters;
    entry_.inputs = std::move(signature_.inputs_);
    entry_.outputs = std::move(signature_.outputs_);
  }

  // A variable of numbers has a type that any target takes, and keeping it spares two conversions.
  TypeId PassedType(const StageValue& value) const {
    if (!value.variable) return value.type;
    const TypeId stored = Pointee(module_.globals[value.variable.global()].type);
    const Type type = module_.types[stored];
    const bool suits = type.scalar_or_vector() && type.scalar != Scalar::kBool;
    return suits ? stored : value.type;
  }

  // The elements of an array of distances, as far as `end`.
  Parts& ElementsOf(Value variable, size_t end) {
    Parts& elements = contents_[variable.index()];
    elements.resize(std::max(elements.size(), end));
    return elements;
  }

  void TakeInputs(Builder& b) {
    b.set_location(entry_.span.begin);
    AddParameters(b);
    for (uint32_t i = 0; i < entry_.inputs.size(); ++i) {
      const StageValue& input = entry_.inputs[i];
      if (!input.variable) continue;
      Parts parts;
      if (IsDistance(input.attributes.builtin)) {
        TakeApart(b, Value::Local(i), Grain::kScalars, parts);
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
    return PutTogether(b, type, Grain::kScalars, [&] {
      ++next;
      return ElementsOf(output.variable, next)[next - 1];
    });
  }

  PassContext& context_;
  Module& module_;
  EntryPoint& entry_;
  FlatSignature signature_;
  absl::flat_hash_map<uint32_t, Parts> contents_;  // What each variable holds, by its id.
};

void IoToParameters(PassContext& context, EntryPoint& entry_point, ParameterIoPolicy& policy) {
  ParameterIo io(context, entry_point);
  if (entry_point.io_form == IoForm::kGlobals) return io.ReplaceGlobals();
  io.Wrap(policy);
}

}  // namespace umber::core
