// Copies a function for each way in which it is given textures and samplers. GLSL needs to know at
// each use which sampler comes with which texture.
#ifndef UMBER_GLSL_WRITER_RAISE_HANDLE_ARGUMENTS_H_
#define UMBER_GLSL_WRITER_RAISE_HANDLE_ARGUMENTS_H_

#include "core/pass/pipeline.h"
#include "core/transform/direct_variable_access.h"
#include "glsl/writer/dialect.h"

namespace umber::glsl::writer {

inline bool HasHandleParameters(const core::Module& module) {
  for (const core::FunctionId id : module.live_functions) {
    const core::Body& body = module.functions[id].body;
    for (uint32_t i = 0; body.op(i) == Op::kParam; ++i) {
      if (!IsFixed(body.type(i)) && module.types[body.type(i)].Has(core::kHasHandle)) return true;
    }
  }
  return false;
}

inline constexpr core::Pass kHandleArguments = {
    .name = "HandleArguments",
    .run = [](core::PassContext& context) { SpecializeCalls(context, {.handles = true}); },
    .is_needed = HasHandleParameters,
};

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_RAISE_HANDLE_ARGUMENTS_H_
