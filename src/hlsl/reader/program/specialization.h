// Specialization constants, which both the checker and lowering may be the first to need.
#ifndef UMBER_HLSL_READER_PROGRAM_SPECIALIZATION_H_
#define UMBER_HLSL_READER_PROGRAM_SPECIALIZATION_H_

#include "core/ir/module.h"
#include "hlsl/reader/program/program.h"

namespace umber::hlsl::reader {

// For a variable that has `vk::constant_id`.
inline core::OverrideId AddSpecializationConstant(Program& program, const Variable& variable,
                                                  core::ConstId by_default) {
  const core::Value initial = by_default;
  return program.module.AddOverride({
      .type = program.module.constants.TypeOf(by_default),
      .operands = {&initial, 1},
      .span = program.reporter.SpanOf(variable.token),
      .name = variable.name,
      .id = variable.Find(AttributeKind::kConstantId)->Word(0),
      .always_open = true,
  });
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_SPECIALIZATION_H_
