// Finds the input that each Attribute operation's operand is a copy of, since SPIR-V needs the
// variable itself. A function that is given inputs for this gets a copy for each call.
//
//   %c = Load @color                          (in the callee)
//   Call @shade, %c                     =>    %c = Load @color
//     %x = AttributeAtCentroid %param         %x = AttributeAtCentroid %c
//
// An input that AttributeAtVertex reads becomes an array of three, whose first is its plain value.
#ifndef UMBER_SPIRV_WRITER_RAISE_TRACE_ATTRIBUTES_H_
#define UMBER_SPIRV_WRITER_RAISE_TRACE_ATTRIBUTES_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

void TraceAttributes(core::PassContext& context);

inline constexpr core::Pass kTraceAttributes = {
    .name = "TraceAttributes",
    .triggers = core::Features::With(core::ops::kAttribute),
    .removes = {core::Op::kAttributeAtVertex},
    .run = TraceAttributes,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_TRACE_ATTRIBUTES_H_
