// The C interface's results.
#ifndef UMBER_API_C_RESULT_H_
#define UMBER_API_C_RESULT_H_

#include "umber/reflection.h"
#include "umber/umber_c.h"

namespace umber {

// umber_result_destroy frees each of these.
const umber_result* MakeResult(Output output);
const umber_result* MakeResult(ReflectResult result);
const umber_result* MakeResult(ReflectModuleResult result);

}  // namespace umber

#endif  // UMBER_API_C_RESULT_H_
