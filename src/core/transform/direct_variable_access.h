// Copies a function for each way in which it is given pointers or handles, so that it reaches their
// variables itself. Only the indices are still passed. Neither SPIR-V nor HLSL can pass a pointer
// into a buffer, and SPIR-V cannot pass one to a part of any variable.
//
//   %p = Access @lights, %i, 2u
//   Call @dim, %p                 =>   Call @dim.1, %i   (which starts: Access @lights, %i, 2u)
//
// UnaliasArguments is for a target that copies a pointer argument in and out. The copy back would
// undo what the callee wrote by another name, so no variable may have two there.
//
//   Call @f, @private, %x, %x     =>   Call @f.1, %x
#ifndef UMBER_CORE_TRANSFORM_DIRECT_VARIABLE_ACCESS_H_
#define UMBER_CORE_TRANSFORM_DIRECT_VARIABLE_ACCESS_H_

#include "core/pass/pipeline.h"

namespace umber::core {

// Which arguments to trace to their variables.
struct Specialization {
  bool shared_pointers = false;  // To workgroup memory and buffers.
  bool local_parts = false;      // Pointers to a part of a function or private variable.
  bool handles = false;
  bool external_textures = false;  // `handles` includes these.
  // Pointers to a private variable, and those that an earlier argument passes too.
  bool aliases = false;
};

// Afterwards only the functions that calls reach are live.
void SpecializeCalls(PassContext& context, Specialization what);

// Whether some call passes a private variable, or passes one variable twice.
bool HasAliasedArguments(const Module& module);

inline constexpr Pass kDirectVariableAccess = {
    .name = "DirectVariableAccess",
    .triggers = {Trait::kSharedPointerParameter, Trait::kPartArgument},
    .forbids = {Op::kDiscard},
    .removes = {Trait::kSharedPointerParameter, Trait::kPartArgument},
    .run =
        [](PassContext& context) {
          SpecializeCalls(context, {.shared_pointers = true, .local_parts = true});
        },
};

inline constexpr Pass kUnaliasArguments = {
    .name = "UnaliasArguments",
    .forbids = kDirectVariableAccess.removes,
    .run = [](PassContext& context) { SpecializeCalls(context, {.aliases = true}); },
    .is_needed = HasAliasedArguments,
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_DIRECT_VARIABLE_ACCESS_H_
