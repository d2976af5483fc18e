// What the WGSL writer's passes and its printer share. WGSL has no operations besides the core's.
#ifndef UMBER_WGSL_WRITER_DIALECT_H_
#define UMBER_WGSL_WRITER_DIALECT_H_

#include "core/pass/rewriter.h"

namespace umber::wgsl::writer {

// The core's names that most of this writer's files use.
using core::Builder;
using core::Builtin;
using core::GlobalId;
using core::Instruction;
using core::kDone;
using core::kKeep;
using core::kU32;
using core::Op;
using core::Replacement;
using core::Rewriter;
using core::Scalar;
using core::Space;
using core::TextureSlot;
using core::TypeId;
using core::TypeKind;
using core::Value;

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_DIALECT_H_
