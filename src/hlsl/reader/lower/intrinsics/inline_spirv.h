// Inline SPIR-V: instructions, types and requirements that a shader spells out in attributes.
#ifndef UMBER_HLSL_READER_LOWER_INTRINSICS_INLINE_SPIRV_H_
#define UMBER_HLSL_READER_LOWER_INTRINSICS_INLINE_SPIRV_H_

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "core/ir/builder.h"
#include "core/ir/inline_spirv.h"

namespace umber::hlsl {

// Those that the reader itself must know.
enum class SpirvOpcode : uint16_t {
  kExtension = 10,
  kExtInst = 12,
  kExecutionMode = 16,
  kCapability = 17,
  kDecorate = 71,
  kExecutionModeId = 331,
  kDecorateId = 332,
  kReadClock = 5056,
  kDecorateString = 5632,
};

// Gathers the operands of an Op::kSpirv.
class SpirvInstruction {
 public:
  explicit SpirvInstruction(SpirvOpcode opcode) : operands_{core::Value::Literal(Index(opcode))} {}

  SpirvInstruction& Id(core::Value value) {
    operands_.push_back(value);
    return *this;
  }
  SpirvInstruction& Words(core::Value constant) {
    return Id(MarkOperand(core::SpirvMark::kWords)).Id(constant);
  }
  SpirvInstruction& Text(Symbol text, core::SpirvMark mark = core::SpirvMark::kText) {
    return Id(MarkOperand(mark)).Id(core::Value::Literal(Index(text)));
  }

  // The result is absent if the type is void.
  core::Value AddTo(core::Builder& b, core::TypeId type = core::kVoid) const {
    const core::Value result = b.Add(core::Op::kSpirv, type, operands_);
    return type == core::kVoid ? core::Value() : result;
  }

 private:
  absl::InlinedVector<core::Value, 12> operands_;
};

}  // namespace umber::hlsl

#endif  // UMBER_HLSL_READER_LOWER_INTRINSICS_INLINE_SPIRV_H_
