#include "hlsl/reader/lower/lower.h"

#include "core/ir/builder.h"
#include "hlsl/reader/lower/interface/entry_point.h"
#include "hlsl/reader/lower/module_lowering.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

// Whether it has an operation that a writer may refuse in another stage, used or not.
bool MayNeedPixels(const core::Module& module, const core::Function& function) {
  using core::Op;
  using core::TextureSlot;
  if (!function.features.Intersects({Op::kTextureSample, Op::kTextureLoad})) return false;
  for (uint32_t i = 0; i < function.body.size(); ++i) {
    if (!IsTextureOp(function.body.op(i))) continue;
    const core::Instruction use = function.body[i];
    const bool finds_level = use.op == Op::kTextureSample && !use.slot(TextureSlot::kLevel) &&
                             !use.slot(TextureSlot::kDdx);
    const core::TypeId texture = module.TypeOf(function.body, use.slot(TextureSlot::kTexture));
    if (finds_level || module.types[texture].texture().subpass()) return true;
  }
  return false;
}

}  // namespace

Lowerer::Lowerer(Program& program) : lowering_(std::make_unique<ModuleLowering>(program)) {}

Lowerer::~Lowerer() = default;

std::optional<core::ConstId> Lowerer::Fold(const Expr& expression) {
  return lowering_->Fold(expression);
}

void Lowerer::LowerEntryPoints() {
  reader::LowerEntryPoints(*lowering_);
  const Program& program = lowering_->program();
  if (program.reporter.failed() || program.options.keep_unused_code) return;
  // This comes last, because counters get their bindings from unused code too, as they do in DXC.
  core::Module& module = program.module;
  for (const core::FunctionId id : module.live_functions) {
    core::Function& function = module.functions.Edit(id);
    if (program.profile.kind != ShaderKind::kPixel && MayNeedPixels(module, function)) continue;
    core::Builder(module, function).EraseUnused();
  }
}

}  // namespace umber::hlsl::reader
