#include "hlsl/reader/lower/interface/entry_builder.h"

#include <algorithm>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "hlsl/reader/lower/intrinsics/inline_spirv.h"

namespace umber::hlsl::reader {

using core::Stage;

namespace {

// A matrix's order decides which of its scalars share a register of the signature.
TypeId SignatureType(ModuleLowering& module, const Element& element) {
  const TypeId type = module.TypeOf(element.type);
  if (!module.ir().types[type].Has(core::kHasMatrix)) return type;
  return module.types().LaidOut(element.type, LayoutUse::kSignature,
                                element.declaration->modifiers);
}

}  // namespace

EntryBuilder::EntryBuilder(ModuleLowering& module, const Function& source, Stage stage)
    : module(module),
      source(source),
      entry{.name = source.name,
            .stage = stage,
            .span = module.reporter().SpanOf(source.token),
            .io_form = core::IoForm::kGlobals},
      inputs(module, Space::kInput),
      outputs(module, Space::kOutput),
      wrapper_{.name = source.name, .span = entry.span},
      lowering_(module, wrapper_) {
  lowering_.At(source.token);
}

Invocation EntryBuilder::Plan(const Function& function, SignaturePoint result, uint32_t vertices) {
  Invocation invocation = {function};
  invocation.parameters.reserve(function.parameters.size());
  if (!function.type->Is(TypeKind::kVoid)) {
    invocation.result = outputs.Add(function, function.type, result, vertices);
  }
  return invocation;
}

void EntryBuilder::AddParameter(Invocation& invocation, const Variable& parameter,
                                SignaturePoint in, SignaturePoint out, uint32_t vertices) {
  Invocation::Parameter& added = invocation.parameters.emplace_back();
  if (parameter.Has(kIn)) added.input = inputs.Add(parameter, parameter.type, in);
  if (parameter.Has(kOut)) added.output = outputs.Add(parameter, parameter.type, out, vertices);
}

Invocation EntryBuilder::PlanAll(SignaturePoint in, SignaturePoint out) {
  Invocation invocation = Plan(source, out);
  for (const Variable* parameter : source.parameters) AddParameter(invocation, *parameter, in, out);
  return invocation;
}

GlobalId EntryBuilder::AddGlobal(const Variable& parameter, Space space, core::Access access) {
  const TypeId type = PointerType(space, module.TypeOf(parameter.type, parameter.token), access);
  return module.ir().AddGlobal({parameter.name, type, reporter().SpanOf(parameter.token)});
}

void EntryBuilder::Lower(Invocation& invocation) {
  absl::InlinedVector<TypeId, 8> types;
  for (size_t i = 0; i < invocation.parameters.size(); ++i) {
    const Variable& parameter = *invocation.function.parameters[i];
    const Value value = invocation.parameters[i].value;
    const TypeId type = module.TypeOf(parameter.type, parameter.token);
    if (value.is_global() && (PassesByPointer(parameter) || !parameter.written)) {
      types.push_back(builder().TypeOf(value));
    } else {
      types.push_back(PassesByPointer(parameter) ? PointerType(Space::kFunction, type) : type);
    }
  }
  invocation.lowered = module.Reach(invocation.function, types);
}

// An input is used if some part of a parameter that holds it goes anywhere but into an Extract.
void EntryBuilder::MarkUsedInputs(const Invocation& invocation) {
  const core::Body& body = module.ir().functions[invocation.lowered].body;
  const auto mark = [&](ElementRange range) {
    for (Element& element : inputs.elements().subspan(range.first, range.count))
      element.used = true;
  };
  std::vector<ElementRange> parts;  // By position, as far as the last that is part of an input.
  for (const Invocation::Parameter& parameter : invocation.parameters) {
    const bool is_plain = parameter.source == nullptr && !parameter.output;
    if (parameter.source == nullptr && !is_plain) mark(parameter.input);
    parts.push_back(is_plain ? parameter.input : ElementRange());
  }
  for (auto position = static_cast<uint32_t>(parts.size()); position < body.size(); ++position) {
    const core::Instruction instruction = body[position];
    for (const Value operand : instruction.operands) {
      if (!operand.is_local() || operand.local() >= parts.size() || !parts[operand.local()])
        continue;
      ElementRange range = parts[operand.local()];
      if (instruction.op == Op::kExtract && range.vertices == 0) {
        for (const Value index : instruction.indices()) {
          if (range.type->Is(TypeKind::kRecord)) range = inputs.FieldRange(range, index.literal());
        }
        if (range.type->Is(TypeKind::kRecord)) {
          parts.resize(position + 1);
          parts.back() = range;
          continue;
        }
      }
      mark(range);
    }
  }
}

bool EntryBuilder::Begin(std::initializer_list<Invocation*> invocations) {
  // These stages' locations match only if they do not depend on the order of declaration.
  inputs.Close(/*alphabetical=*/entry.stage == Stage::kDomain);
  outputs.Close(/*alphabetical=*/entry.stage == Stage::kHull);
  if (reporter().failed()) return false;
  outputs.MakeVariables();
  for (Invocation* invocation : invocations) Lower(*invocation);
  if (reporter().failed()) return false;

  const auto elements = static_cast<uint32_t>(inputs.elements().size() + outputs.elements().size());
  wrapper_.body.Reserve(2 * elements + 4, 2 * elements + 4);
  if (!options().vulkan.preserve_interface && !inputs.elements().empty()) {
    for (Element& element : inputs.elements()) element.used = false;
    for (const Invocation* invocation : invocations) MarkUsedInputs(*invocation);
  }
  AnnotateTypesWithSpirv(lowering_);
  lowering_.InitializeStatics();
  // Each entry point of a library repeats that.
  if (module.ir().is_library) module.Spend(wrapper_.body.size(), source.token);
  const Program& program = module.program();
  return module.SpendOnScan(program.globals.size() + program.annotated_aliases.size(),
                            source.token);
}

void EntryBuilder::Invoke(const Invocation& invocation, Value vertex) {
  FoldingBuilder& b = builder();
  const core::Body& callee = module.ir().functions[invocation.lowered].body;
  absl::InlinedVector<TypeId, 8> types;
  for (uint32_t i = 0; i < invocation.parameters.size(); ++i) types.push_back(callee.type(i));

  absl::InlinedVector<Value, 8> arguments;
  for (size_t i = 0; i < types.size(); ++i) {
    const Invocation::Parameter& parameter = invocation.parameters[i];
    Value value = parameter.value;
    if (parameter.input) {
      value = (parameter.source != nullptr ? *parameter.source : inputs).Read(b, parameter.input);
    }
    if (value.is_global() && !IsPointer(types[i])) value = b.Load(value);
    if (SpaceOf(types[i]) == Space::kFunction) value = b.Var(Pointee(types[i]), value);
    arguments.push_back(value);
  }
  const Value result = lowering_.Call(invocation.function, arguments, invocation.function.token);
  const auto write = [&](ElementRange range, Value value) {
    outputs.Write(b, range, value, range.vertices != 0 ? vertex : Value());
  };
  if (invocation.result) write(invocation.result, result);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const ElementRange output = invocation.parameters[i].output;
    if (output.count != 0) write(output, b.Load(arguments[i]));
  }
}

std::vector<core::StageValue> EntryBuilder::ListValues(Signature& signature) {
  std::vector<core::StageValue> values;
  values.reserve(signature.elements().size());
  const auto add = [&](const Element& element) {
    if (element.value)
      AnnotateStageVariable(lowering_, *element.declaration, element.value.global());
    const bool is_result = element.declaration == &source;
    values.push_back(
        {.name = is_result ? module.ir().symbols.InternStable("result") : element.declaration->name,
         .type = SignatureType(module, element),
         .attributes = element.io,
         .variable = element.value,
         .offset = element.first_distance});
  };
  for (const Element& element : signature.elements()) {
    if (element.rows.empty()) add(element);
    std::ranges::for_each(element.rows, add);
  }
  return values;
}

void EntryBuilder::End() {
  core::Module& ir = module.ir();
  entry.inputs = ListValues(inputs);
  entry.outputs = ListValues(outputs);
  builder().Return();
  if (entry.stage == Stage::kFragment && source.Has(AttributeKind::kWaveOpsIncludeHelperLanes)) {
    entry.modes.push_back({Mode::kFullQuads});
  }
  entry.globals.insert(entry.globals.end(), outputs.variables().begin(), outputs.variables().end());
  // With nothing to move or initialize, the function itself will do.
  const core::Body& body = wrapper_.body;
  const bool is_bare_call = body.size() == 2 && body[0].operands.size() == 1 &&
                            body.op(0) == Op::kCall && body.type(0) == core::kVoid &&
                            !ir.is_library;
  entry.function = is_bare_call ? body[0].callee() : ir.AddFunction(std::move(wrapper_));
  ir.entry_points.push_back(std::move(entry));
}

bool EntryBuilder::Wrap(Invocation& invocation) {
  if (!Begin({&invocation})) return false;
  Invoke(invocation);
  End();
  return true;
}

const Attribute* EntryBuilder::Require(AttributeKind kind, std::string_view spelling) {
  const Attribute* attribute = source.Find(kind);
  if (attribute == nullptr) {
    reporter().Error(source.token, Concat("'", module.ir().symbols[source.name], "' needs '[",
                                          spelling, "]' to be this stage's entry point"));
  }
  return attribute;
}

void EntryBuilder::SetWorkgroupSize() {
  const Attribute* threads = Require(AttributeKind::kNumThreads, "numthreads(x, y, z)");
  if (threads == nullptr) return;
  core::Function scratch;
  FunctionLowering lowering(module, scratch);
  FoldingBuilder& b = lowering.builder();
  for (size_t axis = 0; axis < entry.workgroup_size.size(); ++axis) {
    const Expr& expression = *threads->arguments[axis].expression;
    lowering.At(expression.token);
    Value size = lowering.Evaluate(expression);
    if (const auto cast = b.Match(size, Op::kBitcast)) size = cast->operand();
    const auto specialized = b.Match(size, Op::kSpecConstant);
    if (specialized && IsInteger(b.types()[specialized->type].scalar)) {
      size = specialized->operand();
    } else if (size.is_constant()) {
      size = b.ConvertScalars(Scalar::kU32, size);
    } else {
      reporter().Error(expression.token,
                       "a number of threads must be a constant or a specialization constant");
    }
    if (size == b.U32(0)) reporter().Error(expression.token, "a number of threads cannot be 0");
    entry.workgroup_size[axis] = size;
  }
  const Attribute* wave = source.Find(AttributeKind::kWaveSize);
  if (wave == nullptr) return;
  if (module.program().abi == Abi::kVulkan) {
    reporter().Warning(wave->token, Warn::kVkIgnoredFeatures,
                       "Vulkan takes the wave size from the pipeline, so this is ignored");
  }
  if (wave->arguments.size() > 1) {
    reporter().NotInHlsl(wave->token, "writing a range of wave sizes as HLSL is not implemented");
  } else {
    entry.subgroup_size = b.U32(wave->Word(0));
  }
}

const EntryBuilder::Choice* EntryBuilder::Choose(const Attribute* attribute,
                                                 std::span<const Choice> choices) {
  if (attribute == nullptr) return nullptr;
  const std::string_view text = attribute->arguments[0].text;
  const auto found = std::ranges::find(choices, text, &Choice::text);
  if (found == choices.end()) {
    std::string message = Concat("'", text, "' is not one of ");
    for (const Choice& choice : choices) {
      message += Concat(&choice == choices.data() ? "'" : ", '", choice.text, "'");
    }
    reporter().Error(attribute->token, std::move(message));
    return nullptr;
  }
  if (found->mode) entry.modes.push_back({*found->mode});
  return &*found;
}

}  // namespace umber::hlsl::reader
