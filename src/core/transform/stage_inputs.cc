#include "core/transform/stage_inputs.h"

#include "absl/container/inlined_vector.h"

namespace umber::core {

Value CallWithInputs(Builder& b, const EntryPoint& entry_point,
                     absl::FunctionRef<Value(const StageValue&)> load) {
  const std::span<const StageValue> inputs = entry_point.inputs;
  const Body& inner = b.module().functions[entry_point.function].body;
  absl::InlinedVector<Value, 8> arguments;
  for (size_t next = 0; next < inputs.size();) {
    const StageValue& first = inputs[next];
    absl::InlinedVector<Value, 16> parts;
    for (; next < inputs.size() && inputs[next].parameter == first.parameter; ++next) {
      parts.push_back(load(inputs[next]));
    }
    arguments.push_back(first.member ? b.Add(Op::kConstruct, inner.type(first.parameter), parts)
                                     : parts[0]);
  }
  return b.Call(entry_point.function, arguments);
}

Value GridSize(Builder& b, const EntryPoint& entry_point, Value workgroups) {
  ConstId size[3];
  for (int axis = 0; axis < 3; ++axis) {
    const uint64_t count = b.constants()[entry_point.workgroup_size[axis].constant()].bits;
    size[axis] = b.constants().U32(static_cast<uint32_t>(count));
  }
  return b.Binary(Op::kMul, workgroups, b.constants().Composite(b.TypeOf(workgroups), size));
}

Value Linearize(Builder& b, Value id, Value counts) {
  Value index = b.Extract(id, 2);
  for (const uint32_t axis : {1, 0}) {
    const Value scaled = b.Binary(Op::kMul, index, b.Extract(counts, axis));
    index = b.Binary(Op::kAdd, scaled, b.Extract(id, axis));
  }
  return index;
}

}  // namespace umber::core
