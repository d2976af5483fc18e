#include <algorithm>
#include <array>
#include <vector>

#include "base/concat.h"
#include "core/transform/by_parts.h"
#include "core/transform/polyfill_tools.h"
#include "hlsl/writer/raise/shader_io.h"

namespace umber::hlsl::writer {
namespace {

Value DecodeSnorm10(Builder& b, Value fields, TypeId type) {
  using core::Op;
  const auto with_alpha = [&](TypeId vector, double color, double alpha) {
    const TypeId scalar = b.types()[vector].element;
    const core::ConstId first = b.constants().Number(scalar, color);
    return b.constants().Composite(
        vector, std::array{first, first, first, b.constants().Number(scalar, alpha)});
  };
  const Value spare_bits = with_alpha(core::kVec4U, 22, 30);
  const Value top = b.Bitcast(core::kVec4I, b.Binary(Op::kShl, fields, spare_bits));
  const Value whole = b.Convert(core::kVec4F, b.Binary(Op::kShr, top, spare_bits));
  const Value unit =
      WithNumber(b, Op::kMax, b.Binary(Op::kDiv, whole, with_alpha(core::kVec4F, 511, 1)), -1);
  const uint32_t count = b.types()[type].count;
  return b.Convert(type, count == 4 ? unit : FirstComponents(b, unit, count));
}

}  // namespace

void DecodeSnorm10Inputs(core::PassContext& context) {
  core::Module& module = context.module;
  core::EntryPoint& entry = module.entry_points.front();
  if (entry.stage != core::Stage::kVertex) return;
  std::vector<bool> is_packed(entry.inputs.size());
  for (core::StageValue& input : entry.inputs) {
    const std::optional<uint32_t> location = input.attributes.location;
    if (!location || std::ranges::count(context.options.hlsl.snorm10_locations, *location) == 0)
      continue;
    const core::Type type = module.types[input.type];
    if (!type.scalar_or_vector() || !IsFloat(type.scalar)) {
      context.diagnostics.Error(entry.span,
                                Concat("location ", *location, " is 'snorm10-10-10-2', so '",
                                       module.symbols[input.name], "' must be floating-point"));
      return;
    }
    is_packed[input.parameter] = true;
    input.type = core::kVec4U;
  }
  const core::Function& wrapper = module.functions[entry.function];
  const auto retype = [&](Rewriter& b, const Instruction&) {
    return is_packed[b.old_position()] ? Replacement(b.Param(core::kVec4U)) : core::kKeep;
  };
  const auto decode = [&](Rewriter& b) {
    for (uint32_t i = 0; i < is_packed.size(); ++i) {
      if (is_packed[i]) b.Remap(i, DecodeSnorm10(b, Value::Local(i), wrapper.body.type(i)));
    }
  };
  Rewriter(context).Rewrite(entry.function, {Op::kParam}, retype, decode);
}

}  // namespace umber::hlsl::writer
