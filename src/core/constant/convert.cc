// Conversions that keep a value, as nearly as they can.
#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "core/constant/components.h"
#include "core/ir/module.h"

namespace umber::core {
namespace {

// What is out of range becomes the nearest integer that both types hold.
uint64_t FloatToInteger(Scalar from, Scalar to, double value) {
  if (std::isnan(value)) return 0;
  const FloatRange range = SharedRange(from, to);
  value = std::clamp(value, range.low, range.high);
  return value < 0 ? static_cast<int64_t>(value) : static_cast<uint64_t>(value);
}

// Nested composites can share parts to an exponential total size, so each is converted once.
using Converted = absl::flat_hash_map<std::pair<ConstId, TypeId>, ConstId>;

ConstId Convert(Module& module, ConstId id, TypeId type, EvalStatus& status, Converted* converted);

ConstId ConvertParts(Module& module, const Constant& constant, TypeId type, EvalStatus& status,
                     Converted* converted) {
  const Type info = module.types[type];
  const uint32_t count = info.kind == TypeKind::kStruct ? info.count : constant.stored;
  absl::InlinedVector<ConstId, 8> parts(count);
  for (uint32_t i = 0; i < count; ++i) {
    const ConstId part = constant.elements[constant.stored == 1 ? 0 : i];
    parts[i] = Convert(module, part, module.types.Part(type, i), status, converted);
  }
  return module.constants.Composite(type, parts);
}

ConstId Convert(Module& module, ConstId id, TypeId type, EvalStatus& status, Converted* converted) {
  const Constant constant = module.constants[id];
  if (constant.type == type) return id;
  if (constant.stored == 0) {
    const Scalar from = kFixedTypes[Index(constant.type)].scalar;
    const Scalar to = kFixedTypes[Index(type)].scalar;
    return module.constants.FromBits(to, ConvertComponent(from, to, constant.bits, status));
  }
  if (converted == nullptr || IsFixed(type)) {
    return ConvertParts(module, constant, type, status, nullptr);
  }
  if (const auto known = converted->find({id, type}); known != converted->end()) {
    return known->second;
  }
  const ConstId result = ConvertParts(module, constant, type, status, converted);
  converted->insert({{id, type}, result});
  return result;
}

}  // namespace

uint64_t ConvertComponent(Scalar from, Scalar to, uint64_t component, EvalStatus& status) {
  if (IsFloat(to)) {
    double value = AsFloat(component);
    if (!IsFloat(from)) {
      value = IsSigned(from) ? static_cast<double>(static_cast<int64_t>(component))
                             : static_cast<double>(component);
    }
    if (!(std::abs(value) <= LargestFloat(to))) Fail(status, EvalStatus::kOverflow);
    return AsComponent(NearestFloat(to, value));
  }
  if (to == Scalar::kBool) return IsFloat(from) ? AsFloat(component) != 0 : component != 0;
  if (IsFloat(from)) return FloatToInteger(from, to, AsFloat(component));

  const uint64_t wrapped = Wrap(to, component);
  const bool fits = wrapped == component && (IsSigned(to) || static_cast<int64_t>(component) >= 0);
  if (from == Scalar::kAbstractInt && !fits) Fail(status, EvalStatus::kOverflow);
  return wrapped;
}

Evaluated ConvertConstant(Module& module, ConstId value, TypeId type) {
  EvalStatus status = EvalStatus::kOk;
  if (IsFixed(type) || module.types[type].depth <= 2) {
    value = Convert(module, value, type, status, nullptr);
  } else {
    Converted converted;
    value = Convert(module, value, type, status, &converted);
  }
  return {value, status};
}

}  // namespace umber::core
