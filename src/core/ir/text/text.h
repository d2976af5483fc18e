// The IR as text. It is a debugging aid and the form of pass tests, and may change at any time.
#ifndef UMBER_CORE_IR_TEXT_TEXT_H_
#define UMBER_CORE_IR_TEXT_TEXT_H_

#include <string>

#include "core/ir/module.h"

namespace umber::core {

// The entry points and all that is live. It prints invalid IR too, as far as it can.
std::string ToText(const Module& module);

// The names of the features, separated by commas.
std::string ToText(const Module& module, const Features& features);

}  // namespace umber::core

#endif  // UMBER_CORE_IR_TEXT_TEXT_H_
