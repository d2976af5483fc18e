// The C interface's results.
#ifndef UMBER_API_C_RESULT_H_
#define UMBER_API_C_RESULT_H_

#include <string>
#include <vector>

#include "umber/reflection.h"
#include "umber/umber_c.h"

namespace umber {

// umber_result_destroy frees it.
const umber_result* MakeResult(Status status, std::vector<Diagnostic> diagnostics,
                               std::string bytes, Reflection reflection);

}  // namespace umber

#endif  // UMBER_API_C_RESULT_H_
