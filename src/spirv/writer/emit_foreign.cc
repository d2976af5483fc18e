// Inline SPIR-V, and the instructions that only a debugger acts on.
#include <cstring>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/analysis/call_graph.h"
#include "core/constant/float16.h"
#include "core/ir/inline_spirv.h"
#include "spirv/writer/emitter.h"

namespace umber::spirv::writer {
namespace {

using core::SpirvMark;
using enum spv::Op;
using Operands = absl::InlinedVector<uint32_t, 16>;

// Its operand is a type, for which a shader passes a value of that type.
constexpr uint32_t kCooperativeMatrixLength = 4460;

// A composite gives its scalars in order.
void AddWords(const core::Module& module, core::ConstId id, Operands& words) {
  const core::Constant constant = module.constants[id];
  const core::Type type = module.types[constant.type];
  if (type.kind != TypeKind::kScalar) {
    for (uint32_t i = 0; i < type.count && words.size() <= kMaxOperands; ++i) {
      AddWords(module, module.constants.Element(id, i), words);
    }
  } else {
    const uint64_t bits = ToMemoryBits(type.scalar, constant.bits);
    words.push_back(static_cast<uint32_t>(bits));
    if (BitWidth(type.scalar) == 64) words.push_back(static_cast<uint32_t>(bits >> 32));
  }
}

void AddText(std::string_view text, Operands& words) {
  const size_t start = words.size();
  words.resize(start + text.size() / 4 + 1);
  std::memcpy(&words[start], text.data(), text.size());
}

}  // namespace

Id Emitter::EmitForeign(const Instruction& instruction) {
  constexpr uint32_t kOnlyInstruction = 1;
  if (instruction.op == Op::kSpirv) return EmitInline(instruction);
  if (instruction.op == Op::kDebugBreak) {
    Add(OpExtInst, core::kVoid, {out_.InstructionSet("NonSemantic.DebugBreak"), kOnlyInstruction});
    return 0;
  }
  Operands words = {out_.InstructionSet("NonSemantic.DebugPrintf"), kOnlyInstruction,
                    out_.String(module_.symbols[Symbol{instruction.operand().literal()}])};
  for (const Value value : instruction.operands.subspan(1)) words.push_back(IdOf(value));
  out_.CheckLimit(words.size(), kMaxOperands - 2, "operands in an instruction");
  Add(OpExtInst, core::kVoid, words);
  return 0;
}

// Code may ask for the same mode or decoration many times.
void Emitter::AddOnce(Words& section, spv::Op op, std::span<const uint32_t> operands) {
  const auto [directive, is_new] =
      inline_directives_.emplace(op, std::vector(operands.begin(), operands.end()));
  if (is_new) section.AddSpan(op, directive->second);
}

// A mode applies to each entry point that reaches the function that asks for it.
void Emitter::AddInlineModes(const core::EntryPoint& entry) {
  for (const core::FunctionId function : ReachOf(module_, entry.function).functions) {
    const auto [begin, end] = inline_modes_.equal_range(function);
    for (auto mode = begin; mode != end; ++mode) {
      const auto& [op, operands] = mode->second;
      Operands words = {FunctionId(entry.function)};
      words.insert(words.end(), operands.begin(), operands.end());
      AddOnce(out_.modes, op, words);
    }
  }
}

// A capability, an extension, a mode or a decoration. Says whether it is one.
bool Emitter::AddDirective(spv::Op op, const Instruction& instruction,
                           std::span<const uint32_t> words) {
  switch (op) {
    case OpCapability:
      for (const uint32_t word : words) out_.Require(static_cast<Capability>(word));
      return true;
    case OpExtension:
      if (words.empty() || instruction.argument(1) != MarkOperand(SpirvMark::kText)) return false;
      out_.RequireExtension(module_.symbols[Symbol{instruction.argument(2).literal()}]);
      return true;
    case OpExecutionMode:
    case OpExecutionModeId:
      if (!words.empty()) out_.RequireFor(static_cast<spv::ExecutionMode>(words[0]));
      inline_modes_.emplace(function_, Directive(op, {words.begin(), words.end()}));
      return true;
    case OpDecorateString:
    case OpMemberDecorateString:
      if (out_.version() < SpirvVersion::k1_4)
        out_.RequireExtension("SPV_GOOGLE_hlsl_functionality1");
      break;
    case OpDecorate:
    case OpDecorateId:
    case OpMemberDecorate: break;
    default: return false;
  }
  AddOnce(out_.decorations, op, words);
  return true;
}

Id Emitter::EmitInline(const Instruction& instruction) {
  const std::span<const Value> operands = instruction.operands;
  const auto op = static_cast<spv::Op>(operands[0].literal());
  const bool decorates = op == OpDecorate || op == OpDecorateId || op == OpDecorateString;
  Operands words;
  if (op == OpMemberDecorate || op == OpMemberDecorateString)
    words.push_back(Type(instruction.type));
  for (size_t i = 1; i < operands.size(); ++i) {
    const Value operand = operands[i];
    if (operand.is_global()) {
      words.push_back(decorates ? interface_.Use(operand.global()).id : PointerId(operand));
    } else if (operand.kind() != Value::Kind::kLiteral) {
      words.push_back(Index(op) == kCooperativeMatrixLength ? Type(TypeOf(operand))
                                                            : IdOf(operand));
    } else if (operand == MarkOperand(SpirvMark::kFunction)) {
      words.push_back(FunctionId(function_));
    } else if (operand == MarkOperand(SpirvMark::kWords)) {
      AddWords(module_, operands[++i].constant(), words);
    } else if (operand == MarkOperand(SpirvMark::kText)) {
      AddText(module_.symbols[Symbol{operands[++i].literal()}], words);
    } else {
      words.push_back(out_.InstructionSet(module_.symbols[Symbol{operands[++i].literal()}]));
    }
  }
  out_.CheckLimit(words.size(), kMaxOperands - 2, "operands in an instruction");
  if (words.size() > kMaxOperands - 2 || AddDirective(op, instruction, words)) return 0;

  out_.RequireFor(op);  // Shaders written for DXC leave that to the compiler.
  if (op >= OpConstantTrue && op <= OpSpecConstantOp) {
    words.insert(words.begin(), {Type(instruction.type), out_.NewId()});
    out_.declarations.AddSpan(op, words);
    return words[1];
  }
  if (instruction.type != core::kVoid || op == OpExtInst) return Add(op, instruction.type, words);
  code_.AddSpan(op, words);
  // What follows the end of a block is never reached.
  if (op == OpKill || op == OpUnreachable || op == OpTerminateInvocation ||
      op == OpIgnoreIntersectionKHR || op == OpTerminateRayKHR || op == OpEmitMeshTasksEXT) {
    control_.ResumeUnreached();
  }
  return 0;
}

}  // namespace umber::spirv::writer
