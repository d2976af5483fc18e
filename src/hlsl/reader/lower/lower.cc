#include "hlsl/reader/lower/lower.h"

#include "hlsl/reader/lower/interface/entry_point.h"
#include "hlsl/reader/lower/module_lowering.h"

namespace umber::hlsl {

Lowerer::Lowerer(Program& program) : lowering_(std::make_unique<ModuleLowering>(program)) {}

Lowerer::~Lowerer() = default;

std::optional<core::ConstId> Lowerer::Fold(const Expr& expression) {
  return lowering_->Fold(expression);
}

void Lowerer::LowerEntryPoints() { hlsl::LowerEntryPoints(*lowering_); }

}  // namespace umber::hlsl
