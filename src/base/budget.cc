#include "base/budget.h"

#include "base/concat.h"

namespace umber {

void Budget::ReportExhaustion(Diagnostics& diagnostics, Span span, std::string_view what) const {
  diagnostics.Error(
      span, Concat("the shader is too complex: ", what, " exceeds the work limit of ", limit_));
}

void ReportLongOutput(const GenerateLimits& limits, Diagnostics& diagnostics) {
  if (diagnostics.failed()) return;
  diagnostics.Error(
      {}, Concat("the output is longer than the limit of ", limits.output_bytes, " bytes"));
}

}  // namespace umber
