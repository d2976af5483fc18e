#include "core/transform/grid.h"

#include <algorithm>
#include <array>

namespace umber::core {

Value WorkgroupSize(Builder& b, const EntryPoint& entry_point) {
  std::array<Value, 3> size = entry_point.workgroup_size;
  for (Value& axis : size) {
    axis =
        b.AsUnsigned(axis.is_constant() ? axis : b.Add(Op::kSpecConstant, b.TypeOf(axis), {axis}));
  }
  if (!std::ranges::all_of(size, &Value::is_constant)) return b.Add(Op::kConstruct, kVec3U, size);
  const ConstId components[] = {size[0].constant(), size[1].constant(), size[2].constant()};
  return b.constants().Composite(kVec3U, components);
}

uint32_t KnownInvocations(const Module& module, const EntryPoint& entry_point) {
  uint64_t count = 1;
  for (const Value size : entry_point.workgroup_size) {
    if (size.is_constant()) count *= module.constants[size.constant()].bits;
    count = std::min(count, uint64_t{kMaxInvocations} + 1);
  }
  return static_cast<uint32_t>(count);
}

// id.x + counts.x * (id.y + counts.y * id.z)
Value LinearIndex(Builder& b, Builtin builtin, absl::FunctionRef<Value(Builtin)> load) {
  const bool counts_groups = builtin == Builtin::kWorkgroupIndex;
  Value counts = load(Builtin::kNumWorkgroups);
  if (!counts_groups)
    counts = b.Binary(Op::kMul, counts, WorkgroupSize(b, b.module().entry_points.front()));
  const Value id = load(counts_groups ? Builtin::kWorkgroupId : Builtin::kGlobalInvocationId);
  Value index = b.Extract(id, 2);
  for (const uint32_t axis : {1, 0}) {
    const Value scaled = b.Binary(Op::kMul, index, b.Extract(counts, axis));
    index = b.Binary(Op::kAdd, scaled, b.Extract(id, axis));
  }
  return index;
}

}  // namespace umber::core
