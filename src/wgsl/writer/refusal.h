// The error for what WGSL cannot express.
#ifndef UMBER_WGSL_WRITER_REFUSAL_H_
#define UMBER_WGSL_WRITER_REFUSAL_H_

#include <string>
#include <string_view>

#include "base/compiler.h"
#include "base/diagnostics.h"
#include "core/ir/module.h"
#include "wgsl/writer/dialect.h"

namespace umber::wgsl::writer {

// Something that WGSL lacks, and what to write instead.
struct Lack {
  std::string_view what;
  std::string_view advice;
};

UMBER_COLD std::string Describe(const Lack& lack);

// Reports only the first, since one cause often shows in many places.
UMBER_COLD void Refuse(Diagnostics& diagnostics, Span span, const Lack& lack);

// For an opcode that the printer has no spelling for.
UMBER_COLD Lack LackOf(const core::Module& module, Op op);

inline constexpr Lack kResourceArrays = {"an array of resources",
                                         "use a texture array, or a binding for each"};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_REFUSAL_H_
