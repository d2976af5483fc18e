// Inline SPIR-V: instructions, types and requirements that a shader spells out in attributes.
#ifndef UMBER_HLSL_READER_LOWER_INTRINSICS_INLINE_SPIRV_H_
#define UMBER_HLSL_READER_LOWER_INTRINSICS_INLINE_SPIRV_H_

#include <cstdint>
#include <span>

#include "absl/container/inlined_vector.h"
#include "core/ir/builder.h"
#include "core/ir/inline_spirv.h"
#include "hlsl/reader/lower/ir_names.h"
#include "hlsl/reader/program/program.h"

namespace umber::hlsl::reader {

class FunctionLowering;
class ModuleLowering;

// Those that the reader itself must know.
enum class SpirvOpcode : uint16_t {
  kExtension = 10,
  kExtInst = 12,
  kExecutionMode = 16,
  kCapability = 17,
  kDecorate = 71,
  kMemberDecorate = 72,
  kCopyObject = 83,
  kExecutionModeId = 331,
  kDecorateId = 332,
  kReadClock = 5056,
  kDecorateString = 5632,
  kMemberDecorateString = 5633,
};

// Gathers the operands of an Op::kSpirv.
class SpirvInstruction {
 public:
  explicit SpirvInstruction(SpirvOpcode opcode) : operands_{Value::Literal(Index(opcode))} {}

  SpirvInstruction& Id(Value value) {
    operands_.push_back(value);
    return *this;
  }
  SpirvInstruction& Words(Value constant) {
    return Id(MarkOperand(core::SpirvMark::kWords)).Id(constant);
  }
  SpirvInstruction& Text(Symbol text, core::SpirvMark mark = core::SpirvMark::kText) {
    return Id(MarkOperand(mark)).Id(Value::Literal(Index(text)));
  }

  // The result is absent if the type is void.
  Value AddTo(core::Builder& b, TypeId type = core::kVoid) const {
    const Value result = b.Add(Op::kSpirv, type, operands_);
    return type == core::kVoid ? Value() : result;
  }

 private:
  absl::InlinedVector<Value, 12> operands_;
};

// A call of a function that has `vk::ext_instruction` or `vk::ext_type_def`.
Value CallInlineSpirv(FunctionLowering& f, const Expr& call);

// SPIR-V lets a call pass few pointers. So where an inline type's value is a copy of one of the
// IR's pointers, a call passes that, which the writers can trace, and the callee copies it again.
Value UnwrapPointer(const core::Builder& b, Value value);
Value WrapPointer(core::Builder& b, Value pointer, TypeId type);

// Declares the capabilities, extensions and execution modes that the attributes ask for.
void RequireInlineSpirv(FunctionLowering& f, std::span<const Attribute> attributes);
// That, and puts their decorations on a value. An absent one stands for the function being built.
void AnnotateWithSpirv(FunctionLowering& f, std::span<const Attribute> attributes, Value target);
// The same for the fields and aliases of all the types that have been lowered.
void AnnotateTypesWithSpirv(FunctionLowering& f);

// Likewise for the variable of a stage's input or output, which takes those of its declaration.
void AnnotateStageVariable(FunctionLowering& f, const Declaration& declaration, GlobalId variable);

// Whether its attributes make it a built-in input or output, or give it a storage class.
bool IsSpirvVariable(const Variable& variable);
Value DeclareSpirvVariable(ModuleLowering& module, const Variable& variable);
// Reports what is wrong with any such variable of the program, used or not.
void CheckSpirvBuiltins(Program& program);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTRINSICS_INLINE_SPIRV_H_
