// The curves between video signals and linear light, on a vec3<f32>.
#ifndef UMBER_CORE_TRANSFORM_TRANSFER_FUNCTIONS_H_
#define UMBER_CORE_TRANSFORM_TRANSFER_FUNCTIONS_H_

#include "core/pass/pass_context.h"

namespace umber::core {

// sign(v) * (|v| < d ? c * |v| + f : pow(a * |v| + b, g) + e), for (a, b, g, e) and (c, f, d).
Value ApplyGammaCurve(PassContext& context, Builder& caller, Value color, Value power,
                      Value linear);

// These two follow ITU-R BT.2100, and give 1 for the peak. `luminance` has the weights of red,
// green and blue, and then the system gamma less one.
Value DecodeHlg(Builder& b, Value signal, Value luminance);
Value DecodePq(Builder& b, Value signal);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_TRANSFER_FUNCTIONS_H_
