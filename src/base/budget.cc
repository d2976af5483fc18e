#include "base/budget.h"

#include "base/concat.h"

namespace umber {

void Budget::ReportExhaustion(Diagnostics& diagnostics, Span span, std::string_view what) {
  diagnostics.Error(span, Concat("the shader is too complex: ", what, " exceeds the work limit"));
}

}  // namespace umber
