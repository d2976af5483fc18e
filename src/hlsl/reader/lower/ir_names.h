// The names from the IR that all of lowering uses without a qualifier.
#ifndef UMBER_HLSL_READER_LOWER_IR_NAMES_H_
#define UMBER_HLSL_READER_LOWER_IR_NAMES_H_

#include "core/ir/module.h"

namespace umber::hlsl::reader {

using core::Builtin;
using core::ConstId;
using core::FunctionId;
using core::GlobalId;
using core::Mode;
using core::Op;
using core::Scalar;
using core::Space;
using core::TypeId;
using core::Value;

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_IR_NAMES_H_
