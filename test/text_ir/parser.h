// Reads text IR, which only the tests and a fuzzer do.
#ifndef UMBER_TEST_TEXT_IR_PARSER_H_
#define UMBER_TEST_TEXT_IR_PARSER_H_

#include "base/diagnostics.h"
#include "core/ir/module.h"

namespace umber::core {

// Reads what ToText wrote into an empty module, whose `dialect` is already set.
bool ParseText(const SourceFile& file, Module& module, Diagnostics& diagnostics);

}  // namespace umber::core

#endif  // UMBER_TEST_TEXT_IR_PARSER_H_
