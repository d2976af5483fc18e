#include "hlsl/reader/lower/intrinsics/inline_spirv.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "base/concat.h"
#include "hlsl/reader/lower/function_lowering.h"

namespace umber::hlsl::reader {
namespace {

using core::SpirvMark;
using core::SpirvTypeOperand;

constexpr int64_t kMaxOpcode = 0xffff;
constexpr int64_t kBuiltIn = 11;
constexpr int64_t kLocation = 30;
constexpr int64_t kVulkanMemoryModel = 5345;
constexpr int64_t kRestrictPointer = 5355;
constexpr int64_t kAliasedPointer = 5356;

struct StorageClass {
  int64_t number;
  Space space;
};

constexpr StorageClass kStorageClasses[] = {
    {1, Space::kInput},          {3, Space::kOutput},          {4, Space::kWorkgroup},
    {6, Space::kPrivate},        {5328, Space::kCallableData}, {5329, Space::kIncomingCallableData},
    {5338, Space::kRayPayload},  {5339, Space::kHitAttribute}, {5342, Space::kIncomingRayPayload},
    {5402, Space::kTaskPayload},
};

Value WordOf(FunctionLowering& f, const AttributeArgument& argument) {
  return f.builder().U32(static_cast<uint32_t>(argument.number));
}

Symbol TextOf(FunctionLowering& f, const AttributeArgument& argument) {
  return f.module().ir().symbols.Intern(argument.text);
}

bool IsDecoration(const Attribute& attribute) {
  return IsOneOf(attribute.kind, AttributeKind::kExtDecorate, AttributeKind::kExtDecorateId,
                 AttributeKind::kExtDecorateString);
}

// Adds the decoration and its operands, after the target.
void AddDecoration(FunctionLowering& f, const Attribute& attribute, SpirvInstruction& instruction) {
  instruction.Words(WordOf(f, attribute.arguments[0]));
  for (const AttributeArgument& argument : attribute.arguments.subspan(1)) {
    if (attribute.kind == AttributeKind::kExtDecorate) {
      instruction.Words(WordOf(f, argument));
    } else if (attribute.kind == AttributeKind::kExtDecorateString) {
      instruction.Text(TextOf(f, argument));
    } else if (const std::optional<ConstId> constant = f.module().Fold(*argument.expression)) {
      instruction.Id(*constant);
    } else {
      f.reporter().NotImplemented(attribute.token, "a decoration whose operand is not a constant");
    }
  }
}

void AnnotateMember(FunctionLowering& f, TypeId record, uint32_t member,
                    const Attribute& attribute) {
  // These are about a variable that holds a pointer, and the writer decorates those itself.
  const int64_t decoration = attribute.arguments[0].number;
  if (decoration == kRestrictPointer || decoration == kAliasedPointer) return;
  if (attribute.kind == AttributeKind::kExtDecorateId) {
    f.reporter().Error(attribute.token, "SPIR-V cannot decorate a member with an id");
    return;
  }
  SpirvInstruction instruction(attribute.kind == AttributeKind::kExtDecorate
                                   ? SpirvOpcode::kMemberDecorate
                                   : SpirvOpcode::kMemberDecorateString);
  AddDecoration(f, attribute, instruction.Words(f.builder().U32(member)));
  instruction.AddTo(f.builder(), record);
}

// Absent, after a report, if the argument is not what its parameter needs.
Value PassArgument(FunctionLowering& f, const Variable& parameter, const Expr& argument) {
  Reporter& reporter = f.reporter();
  if (PassesByPointer(parameter)) {
    const Place place = f.Locate(argument);
    if (const Value pointer = f.PointerTo(place)) return pointer;
    // A variable that nothing writes is held as a value.
    if (argument.is_place && !parameter.Has(kOut))
      return f.builder().Var(f.TypeOf(place.type), f.Load(place));
    reporter.Error(argument.token,
                   "this is passed by reference, so it must be a variable or a part of one");
    return {};
  }
  const Value value = f.Evaluate(argument);
  if (!parameter.Has(AttributeKind::kExtLiteral)) return value;
  const bool may_change = argument.kind == ExprKind::kVariable && !argument.variable->Has(kConst);
  if (value.is_constant() && !may_change) return value;
  reporter.Error(argument.token, "this is written as a literal, so it must be a constant");
  return {};
}

void DefineType(FunctionLowering& f, const Expr& call, const Attribute& definition) {
  using Kind = SpirvTypeOperand::Kind;
  absl::InlinedVector<SpirvTypeOperand, 8> operands;
  for (uint32_t i = 0; i < call.operands.size(); ++i) {
    const Variable& parameter = *call.function->parameters[i];
    if (parameter.Has(AttributeKind::kExtReference)) {
      operands.push_back({Kind::kType, Index(f.TypeOf(parameter.type))});
      continue;
    }
    const Value value = f.Evaluate(call.operand(i));
    if (!value.is_constant()) {
      f.reporter().Error(call.operand(i).token, "a type's operand must be a constant");
    } else if (parameter.Has(AttributeKind::kExtLiteral)) {
      operands.push_back(
          {Kind::kWord, static_cast<uint32_t>(f.builder().constants()[value.constant()].bits)});
    } else {
      operands.push_back({Kind::kConstant, value.index()});
    }
  }
  const auto opcode = static_cast<uint16_t>(definition.arguments[1].number);
  f.module().types().DefineExtType(definition.arguments[0].number,
                                   f.builder().types().AddSpirv(opcode, operands, 0, 0));
}

const Attribute* BuiltinOf(const Variable& variable) {
  const Attribute* input = variable.Find(AttributeKind::kExtBuiltinInput);
  return input != nullptr ? input : variable.Find(AttributeKind::kExtBuiltinOutput);
}

}  // namespace

Value CallInlineSpirv(FunctionLowering& f, const Expr& call) {
  const Function& function = *call.function;
  Reporter& reporter = f.reporter();
  reporter.NotInHlsl(call.token, "inline SPIR-V cannot be written as HLSL");
  RequireInlineSpirv(f, function.attributes);
  const Attribute* attribute = function.Find(AttributeKind::kExtInstruction);
  if (attribute == nullptr) {
    DefineType(f, call, *function.Find(AttributeKind::kExtTypeDef));
    return f.Unknown(f.TypeOf(call.type));
  }

  const std::span<const AttributeArgument> arguments = attribute->arguments;
  const bool extended = arguments.size() > 1 && !arguments[1].text.empty();
  if (!extended && (arguments[0].number < 0 || arguments[0].number > kMaxOpcode)) {
    reporter.Error(attribute->token, Concat("an opcode must be from 0 to ", kMaxOpcode));
  }
  SpirvInstruction instruction(extended ? SpirvOpcode::kExtInst
                                        : static_cast<SpirvOpcode>(arguments[0].number));
  if (extended)
    instruction.Text(TextOf(f, arguments[1]), SpirvMark::kSet).Words(WordOf(f, arguments[0]));
  const auto given = call.operands.last(function.parameters.size());
  for (uint32_t i = 0; i < given.size(); ++i) {
    const Variable& parameter = *function.parameters[i];
    if (given[i]->kind == ExprKind::kString) {
      instruction.Text(given[i]->text);
    } else if (const Value value = PassArgument(f, parameter, *given[i])) {
      parameter.Has(AttributeKind::kExtLiteral) ? instruction.Words(value) : instruction.Id(value);
    }
  }
  return instruction.AddTo(f.builder(), f.TypeOf(call.type));
}

Value UnwrapPointer(const core::Builder& b, Value value) {
  const std::optional<core::Instruction> copy = b.Match(value, Op::kSpirv);
  const bool is_copy = copy && copy->operands.size() == 2 &&
                       copy->operands[0] == Value::Literal(Index(SpirvOpcode::kCopyObject));
  return is_copy && IsPointer(b.TypeOf(copy->operands[1])) ? copy->operands[1] : value;
}

Value WrapPointer(core::Builder& b, Value pointer, TypeId type) {
  return SpirvInstruction(SpirvOpcode::kCopyObject).Id(pointer).AddTo(b, type);
}

void RequireInlineSpirv(FunctionLowering& f, std::span<const Attribute> attributes) {
  if (f.program().abi == Abi::kDirect3d) return;
  FoldingBuilder& b = f.builder();
  for (const Attribute& attribute : attributes) {
    if (attribute.kind == AttributeKind::kExtCapability) {
      f.program().needs_vulkan_memory_model |= attribute.arguments[0].number == kVulkanMemoryModel;
      SpirvInstruction(SpirvOpcode::kCapability).Words(WordOf(f, attribute.arguments[0])).AddTo(b);
    } else if (attribute.kind == AttributeKind::kExtExtension) {
      SpirvInstruction(SpirvOpcode::kExtension).Text(TextOf(f, attribute.arguments[0])).AddTo(b);
    } else if (attribute.kind == AttributeKind::kSpvExecutionMode) {
      const int64_t mode = attribute.arguments[0].number;
      // Khronos hands out every enumerant from the range of the opcodes.
      if (mode < 0 || mode > kMaxOpcode)
        f.reporter().Error(attribute.token, Concat(mode, " is not an execution mode"));
      SpirvInstruction(SpirvOpcode::kExecutionMode)
          .Words(WordOf(f, attribute.arguments[0]))
          .AddTo(b);
    }
  }
}

void AnnotateWithSpirv(FunctionLowering& f, std::span<const Attribute> attributes, Value target) {
  if (f.program().abi == Abi::kDirect3d) return;
  RequireInlineSpirv(f, attributes);
  for (const Attribute& attribute : attributes) {
    // A constant is shared by all that have its value.
    if (!IsDecoration(attribute) || target.is_constant()) continue;
    SpirvInstruction instruction(
        attribute.kind == AttributeKind::kExtDecorate     ? SpirvOpcode::kDecorate
        : attribute.kind == AttributeKind::kExtDecorateId ? SpirvOpcode::kDecorateId
                                                          : SpirvOpcode::kDecorateString);
    AddDecoration(f, attribute,
                  instruction.Id(target ? target : MarkOperand(SpirvMark::kFunction)));
    instruction.AddTo(f.builder());
  }
}

void AnnotateStageVariable(FunctionLowering& f, const Declaration& declaration, GlobalId variable) {
  for (const Attribute& attribute : declaration.attributes) {
    if (!IsDecoration(attribute)) continue;
    // These two replace what the semantic gave it.
    const std::span<const AttributeArgument> arguments = attribute.arguments;
    if (arguments.size() == 2 &&
        (arguments[0].number == kBuiltIn || arguments[0].number == kLocation)) {
      core::IoAttributes& io = f.module().ir().globals.Edit(variable).io;
      io.builtin = Builtin::kNone;
      io.location = {};
      (arguments[0].number == kBuiltIn ? io.spirv_builtin : io.location) =
          static_cast<uint32_t>(arguments[1].number);
    } else {
      AnnotateWithSpirv(f, {&attribute, 1}, variable);
    }
  }
}

void AnnotateTypesWithSpirv(FunctionLowering& f) {
  if (f.program().abi == Abi::kDirect3d) return;
  IrTypes& types = f.module().types();
  for (const Declaration& alias : f.program().annotated_aliases) {
    if (types.IsLowered(alias.type)) RequireInlineSpirv(f, alias.attributes);
  }
  // Folding a decoration's operand may lower more types.
  for (size_t i = 0; i < types.annotated().size(); ++i) {
    const IrTypes::AnnotatedMember member = types.annotated()[i];
    RequireInlineSpirv(f, member.attributes);
    if (std::ranges::count(member.attributes, AttributeKind::kSemantic, &Attribute::kind) != 0)
      continue;
    for (const Attribute& attribute : member.attributes) {
      if (IsDecoration(attribute)) AnnotateMember(f, member.record, member.index, attribute);
    }
  }
}

bool IsSpirvVariable(const Variable& variable) {
  if (variable.attributes.empty() || variable.storage == Storage::kParameter) return false;
  return BuiltinOf(variable) != nullptr || variable.Has(AttributeKind::kExtStorageClass);
}

Value DeclareSpirvVariable(ModuleLowering& module, const Variable& variable) {
  Reporter& reporter = module.reporter();
  reporter.NotInHlsl(variable.token, "inline SPIR-V cannot be written as HLSL");
  core::Global global = {.name = variable.name, .span = reporter.SpanOf(variable.token)};
  Space space = Space::kPrivate;
  if (const Attribute* builtin = BuiltinOf(variable)) {
    space = builtin->kind == AttributeKind::kExtBuiltinInput ? Space::kInput : Space::kOutput;
    global.io.spirv_builtin = builtin->Word(0);
  } else {
    const int64_t number = variable.Find(AttributeKind::kExtStorageClass)->arguments[0].number;
    const auto* row = std::ranges::find(kStorageClasses, number, &StorageClass::number);
    if (row != std::end(kStorageClasses)) {
      space = row->space;
    } else {
      reporter.NotImplemented(variable.token, Concat("a variable in storage class ", number));
    }
  }
  if (const Attribute* location = variable.Find(AttributeKind::kLocation)) {
    global.io.location = location->Word(0);
  }
  if (variable.initializer != nullptr && variable.storage != Storage::kLocal) {
    reporter.NotImplemented(variable.token, "an initializer for a global that has a storage class");
  }
  global.type =
      PointerType(space, module.TypeOf(variable.type, variable.token),
                  space == Space::kInput ? core::Access::kRead : core::Access::kReadWrite);
  return module.ir().AddGlobal(global);
}

void CheckSpirvBuiltins(Program& program) {
  absl::flat_hash_map<int64_t, AttributeKind> directions;
  for (const Variable* variable : program.globals) {
    const Attribute* builtin = BuiltinOf(*variable);
    if (builtin == nullptr) continue;
    const bool is_input = builtin->kind == AttributeKind::kExtBuiltinInput;
    std::string_view fault;
    if (variable->storage != Storage::kStatic) {
      fault = "a built-in variable must be 'static'";
    } else if ((is_input && variable->Has(AttributeKind::kExtBuiltinOutput)) ||
               directions.emplace(builtin->arguments[0].number, builtin->kind).first->second !=
                   builtin->kind) {
      fault = "a built-in value cannot be both an input and an output";
    } else if (is_input && !variable->Has(kConst)) {
      fault = "a built-in input must be 'const'";
    } else if (variable->initializer != nullptr) {
      fault = "a built-in variable cannot have an initializer";
    }
    if (!fault.empty()) program.reporter.Error(variable->token, std::string(fault));
  }
}

}  // namespace umber::hlsl::reader
