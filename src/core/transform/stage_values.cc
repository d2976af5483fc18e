#include "core/transform/stage_values.h"

#include "core/transform/by_parts.h"

namespace umber::core {
namespace {

bool IsWhole(const Type& type, Grain grain) {
  return type.kind == TypeKind::kScalar ||
         (type.kind == TypeKind::kVector && grain != Grain::kScalars) ||
         (type.kind == TypeKind::kMatrix && grain == Grain::kMatrices);
}

// To a type of the same shape. A matrix may change only its layout.
Value ConvertPart(Builder& b, Value part, TypeId to) {
  const bool is_matrix = b.types()[to].kind == TypeKind::kMatrix;
  return is_matrix && b.TypeOf(part) != to ? b.Add(Op::kCopyLogical, to, {part})
                                           : b.Convert(to, part);
}

// Whether they have the same parts, apart from layout and the scalars of what is no matrix.
bool AreAlike(const Types& types, TypeId first, TypeId second) {
  const Type a = types[first];
  const Type b = types[second];
  if (a.kind != b.kind || a.count != b.count) return false;
  if (a.kind == TypeKind::kMatrix) return a.element == b.element;
  return a.kind != TypeKind::kArray || AreAlike(types, a.element, b.element);
}

}  // namespace

void TakeApart(Builder& b, Value value, Grain grain, Parts& parts) {
  const Type type = b.types()[b.TypeOf(value)];
  if (IsWhole(type, grain)) return parts.push_back(value);
  for (uint32_t i = 0; i < type.count; ++i) TakeApart(b, SimplifiedPart(b, value, i), grain, parts);
}

Value PutTogether(Builder& b, TypeId type, Grain grain, absl::FunctionRef<Value()> next) {
  const Type info = b.types()[type];
  if (IsWhole(info, grain)) {
    const Value part = next();
    return part ? ConvertPart(b, part, type) : b.Zero(type);
  }
  Parts parts;
  for (uint32_t i = 0; i < info.count; ++i)
    parts.push_back(PutTogether(b, b.types().Part(type, i), grain, next));
  return parts.empty() ? b.Zero(type) : b.Add(Op::kConstruct, type, parts);
}

Value Reshape(Builder& b, Value value, TypeId to) {
  const TypeId from = b.TypeOf(value);
  if (from == to) return value;
  const Type source = b.types()[from];
  const Type target = b.types()[to];
  if (source.kind == TypeKind::kVector && target.scalar_or_vector() &&
      target.count < source.count) {
    return b.Convert(to, target.count == 1 ? SimplifiedPart(b, value, 0)
                                           : FirstComponents(b, value, target.count));
  }
  const Grain grain = AreAlike(b.types(), from, to) ? Grain::kMatrices : Grain::kScalars;
  Parts parts;
  TakeApart(b, value, grain, parts);
  size_t taken = 0;
  return PutTogether(b, to, grain, [&] { return taken < parts.size() ? parts[taken++] : Value(); });
}

Value MoveToCenter(Builder& b, Value sample, bool only_xy) {
  const Value xy = b.Swizzle(sample, {0, 1});
  const Value center = b.Binary(Op::kAdd, b.Unary(Op::kFloor, xy), b.Number(kVec2F, 0.5));
  if (only_xy) return b.Add(Op::kConstruct, kVec4F, {center, b.Swizzle(sample, {2, 3})});
  const Value step = b.Binary(Op::kSub, center, xy);
  const Value sample_zw = b.Swizzle(sample, {2, 3});
  Value zw = sample_zw;
  for (const uint32_t axis : {0, 1}) {
    const Value slope = b.Unary(axis == 0 ? Op::kDpdx : Op::kDpdy, sample_zw);
    zw = b.Binary(Op::kAdd, zw, b.Binary(Op::kScale, slope, b.Extract(step, axis)));
  }
  return b.Add(Op::kConstruct, kVec4F, {center, zw});
}

Value WithReciprocalW(Builder& b, Value position) {
  return b.Add(Op::kConstruct, kVec4F,
               {b.Swizzle(position, {0, 1, 2}),
                b.Binary(Op::kDiv, b.Number(kF32, 1), b.Extract(position, 3))});
}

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

}  // namespace umber::core
