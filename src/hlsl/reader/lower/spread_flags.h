// Two things that a source says of one value, and that hold for others through variables and calls.
// A variable counts as a whole, and what holds in a function for one caller holds for all: marking
// too much costs only speed.
#ifndef UMBER_HLSL_READER_LOWER_SPREAD_FLAGS_H_
#define UMBER_HLSL_READER_LOWER_SPREAD_FLAGS_H_

#include "hlsl/reader/lower/ir_names.h"

namespace umber::hlsl::reader {

// Starts from the values and pointers that have core::kPrecise, and adds that flag to the float
// arithmetic that they depend on.
void SpreadPrecise(core::Module& module);

// Starts from the indices that have core::kNonUniform, and leaves that flag on just the resources
// that depend on them, and on the pointers to and into those.
void SpreadNonUniform(core::Module& module);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_SPREAD_FLAGS_H_
