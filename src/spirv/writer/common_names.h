// The names from the core and from SPIR-V's headers that most of this writer's files use.
#ifndef UMBER_SPIRV_WRITER_COMMON_NAMES_H_
#define UMBER_SPIRV_WRITER_COMMON_NAMES_H_

#include <spirv/unified1/spirv.hpp11>

#include "core/pass/rewriter.h"

namespace umber::spirv::writer {

using core::Builder;
using core::Builtin;
using core::GlobalId;
using core::Instruction;
using core::kDone;
using core::kKeep;
using core::Op;
using core::Replacement;
using core::Rewriter;
using core::Scalar;
using core::Space;
using core::Stage;
using core::TextureSlot;
using core::TypeId;
using core::TypeKind;
using core::Value;
using spv::Capability;
using spv::Decoration;

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_COMMON_NAMES_H_
