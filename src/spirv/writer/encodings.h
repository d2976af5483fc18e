// How the emitter writes each operation that is one SPIR-V instruction over the same operands.
#ifndef UMBER_SPIRV_WRITER_ENCODINGS_H_
#define UMBER_SPIRV_WRITER_ENCODINGS_H_

#include <array>
#include <cstdint>

#include "core/ir/op.h"
#include "core/type/type.h"

namespace umber::spirv::writer {

enum class Form : uint8_t {
  kUnsupported,  // A pass must remove it.
  kCore,         // A core opcode, chosen by the result's scalar.
  kComparison,   // A core opcode, chosen by the first operand's scalar.
  kGlsl,         // An instruction of GLSL.std.450, chosen by the result's scalar.

  // The emitter has a function for each of these, which may look its opcode up here.
  kControl,
  kMemory,
  kValue,
  kTexture,
  kAtomic,
  kSubgroup,
  kStage,
  kRay,
  kForeign,
};

struct Encoding {
  // 0 where the emitter has code for that kind of scalar.
  uint16_t For(core::Scalar scalar) const {
    return codes[(scalar >= core::Scalar::kU16) + (scalar >= core::Scalar::kI16) + IsFloat(scalar)];
  }

  Form form = Form::kUnsupported;
  bool is_direct = false;  // Its form is one of the three that need no code.
  uint16_t codes[4] = {};  // For bools and structs; unsigned integers; signed integers; floats.
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_ENCODINGS_H_
