// What core passes may know of the target. Its writer fills this in from the options.
#ifndef UMBER_CORE_PASS_TARGET_PROFILE_H_
#define UMBER_CORE_PASS_TARGET_PROFILE_H_

#include "core/ir/module.h"

namespace umber::core {

struct TargetProfile {
  // It can make an invocation a helper by itself.
  bool demotes = false;
  // Otherwise, what becomes of a Discard that may end the invocation: Kill, or Demote where the
  // target's own discard may do either.
  Op ending_discard = Op::kKill;

  bool zeroes_workgroup_memory = false;  // The driver does it.
  // An override that has no value becomes a specialization constant.
  bool keeps_overrides_open = false;
  // It leaves out a global that no code names, unless that must be kept.
  bool drops_unused_globals = false;

  // It matches inputs and outputs by their semantics, where they have those.
  bool links_by_semantic = false;
  // It keeps NaNs, infinities and the signs of zeros, so the optimizer must too.
  bool strict_floats = false;
  // People read its output, so values keep their names.
  bool is_text = false;

  // Resources of different classes may have the same binding. Null if there is only one class.
  char (*binding_class)(const Types& types, const Global& resource) = nullptr;
};

}  // namespace umber::core

#endif  // UMBER_CORE_PASS_TARGET_PROFILE_H_
