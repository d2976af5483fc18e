#include "core/transform/by_parts.h"

#include "absl/container/inlined_vector.h"
#include "core/ir/simplify.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

constexpr uint32_t kMaxUnrolled = 4;

bool NeedsLoop(const Type& type) {
  return type.kind == TypeKind::kArray && type.count > kMaxUnrolled;
}

}  // namespace

Value BuildByParts(Builder& b, TypeId type, absl::FunctionRef<Value(Value index)> make,
                   Flags hint) {
  const Type info = b.types()[type];
  if (!NeedsLoop(info)) {
    absl::InlinedVector<Value, 16> parts;
    for (uint32_t i = 0; i < info.count; ++i) parts.push_back(make(b.U32(i)));
    return b.Add(Op::kConstruct, type, parts);
  }
  const Value result = b.Var(type);
  const Builder::CountedLoop loop = b.BeginCountedLoop(b.U32(0), b.U32(info.count), hint);
  const Value element = make(loop.index);
  b.Store(b.Access(result, loop.index), element);
  b.EndCountedLoop(loop, b.U32(1));
  return b.Load(result);
}

void ForEachPart(Builder& b, Value composite,
                 absl::FunctionRef<void(Value index, Value part)> visit) {
  const Type info = b.types()[b.TypeOf(composite)];
  if (!NeedsLoop(info)) {
    for (uint32_t i = 0; i < info.count; ++i) visit(b.U32(i), b.Extract(composite, i));
    return;
  }
  const Builder::CountedLoop loop = b.BeginCountedLoop(b.U32(0), b.U32(info.count));
  visit(loop.index, PartAt(b, composite, loop.index));
  b.EndCountedLoop(loop, b.U32(1));
}

Value PartAt(Builder& b, Value composite, Value index) {
  if (index.is_constant()) return b.Extract(composite, NumberOf(b, index));
  return b.Add(Op::kIndex, PartTypeAt(b, b.TypeOf(composite), index), {composite, index});
}

TypeId PartTypeAt(const Builder& b, TypeId composite, Value index) {
  return b.types().Part(composite, NumberOf(b, index));
}

Value SimplifiedPart(Builder& b, Value composite, uint32_t index) {
  return AddSimplified(b, Op::kExtract, b.types().Part(b.TypeOf(composite), index),
                       {composite, Value::Literal(index)});
}

Value FirstComponents(Builder& b, Value vector, uint32_t count) {
  if (count == 1) return b.Extract(vector, 0);
  return count == 2 ? b.Swizzle(vector, {0, 1}) : b.Swizzle(vector, {0, 1, 2});
}

Value ApplyByParts(Builder& b, Op op, const Instruction& instruction) {
  return BuildByParts(b, instruction.type, [&](Value index) {
    absl::InlinedVector<Value, 3> operands;
    for (const Value operand : instruction.operands) operands.push_back(PartAt(b, operand, index));
    return b.Add(op, b.types()[instruction.type].element, operands, instruction.flags);
  });
}

}  // namespace umber::core
