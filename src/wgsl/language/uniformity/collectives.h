// Which operations need uniform control flow, and how severe it is when they lack it.
#ifndef UMBER_WGSL_LANGUAGE_UNIFORMITY_COLLECTIVES_H_
#define UMBER_WGSL_LANGUAGE_UNIFORMITY_COLLECTIVES_H_

#include <cstdint>
#include <optional>
#include <span>

#include "wgsl/language/severity_map.h"
#include "wgsl/language/uniformity/graph.h"

namespace umber::wgsl::uniformity {

// By scope.
inline constexpr core::Features kCollectiveOps[] = {
    core::Features::With(core::ops::kBarrier | core::ops::kDerivative) |
        core::Features{core::Op::kTextureSample},
    core::Features::With(core::ops::kSubgroup),
};

constexpr bool IsBarrier(core::Op op) { return Is(op, core::ops::kBarrier); }

// For a TextureSample.
inline bool TakesDerivatives(const core::Instruction& sample) {
  return !sample.slot(core::TextureSlot::kLevel) && !sample.slot(core::TextureSlot::kDdx);
}

// The operand that must be uniform too, if there is one.
constexpr std::optional<uint32_t> UniformOperand(core::Op op) {
  if (op == core::Op::kWorkgroupUniformLoad) return 0;
  const bool is_relative = op == core::Op::kSubgroupShuffleDown ||
                           op == core::Op::kSubgroupShuffleUp ||
                           op == core::Op::kSubgroupShuffleXor;
  return is_relative ? std::optional<uint32_t>(1) : std::nullopt;
}

class Collectives {
 public:
  Collectives(Scope scope, bool has_subgroup_scope, std::span<const DiagnosticFilter> filters)
      : scope_(scope),
        has_subgroup_scope_(has_subgroup_scope),
        severities_(filters, rule(), Severity::kError) {}

  // The invocations that must agree. Without `subgroup_uniformity`, it is never just a subgroup.
  Scope scope() const { return has_subgroup_scope_ ? scope_ : Scope::kWorkgroupOrDraw; }
  DiagnosticRule rule() const {
    return scope_ == Scope::kSubgroup ? DiagnosticRule::kSubgroupUniformity
                                      : DiagnosticRule::kDerivativeUniformity;
  }
  const core::Features& ops() const { return kCollectiveOps[Index(scope_)]; }

  // For one of ops(). Absent if the instruction may be anywhere.
  std::optional<Severity> SeverityAt(const core::Body& body, uint32_t position) const {
    const core::Op op = body.op(position);
    if (IsBarrier(op)) return Severity::kError;
    if (op == core::Op::kTextureSample && !TakesDerivatives(body[position])) return std::nullopt;
    return severities_.At(body.location(position));
  }

 private:
  Scope scope_;
  bool has_subgroup_scope_;
  SeverityMap severities_;
};

}  // namespace umber::wgsl::uniformity

#endif  // UMBER_WGSL_LANGUAGE_UNIFORMITY_COLLECTIVES_H_
