// The names from the IR that all of checking uses without a qualifier.
#ifndef UMBER_WGSL_READER_IR_NAMES_H_
#define UMBER_WGSL_READER_IR_NAMES_H_

#include "core/ir/module.h"

namespace umber::wgsl::reader {

using core::Access;
using core::Builtin;
using core::ConstId;
using core::FunctionId;
using core::GlobalId;
using core::Op;
using core::Scalar;
using core::Space;
using core::Stage;
using core::TextureClass;
using core::TextureShape;
using core::TextureSlot;
using core::Type;
using core::TypeId;
using core::TypeKind;
using core::Value;

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_IR_NAMES_H_
