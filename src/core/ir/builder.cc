#include "core/ir/builder.h"

#include "absl/container/inlined_vector.h"
#include "base/compiler.h"

namespace umber::core {

inline Body::Packed Builder::Pack(Op op, TypeId type, std::span<const Value> operands,
                                  Flags flags) {
  if (operands.empty()) return {op, 0, flags, type, {}};
  const auto count = static_cast<uint8_t>(operands.size());
  return {op, count, flags, type, {operands.front(), operands.back()}};
}

// There must be room.
inline Value Builder::Push(const Body::Packed& packed) {
  Body& body = function_.body;
  const uint32_t position = body.size_++;
  body.code_[position] = packed;
  body.origins_[position] = {location_, Symbol::kNone};
  function_.features.Add(packed.op);
  return Value::Local(position);
}

// Most instructions need no call here, and so no stack frame.
UMBER_FLATTEN Value Builder::Add(Op op, TypeId type, std::span<const Value> operands, Flags flags) {
  if (operands.size() > Body::kMaxInline || !function_.body.HasRoom(1) || MayHaveTraits(op, type) ||
      IsIntercepted(op)) {
    return AddAny(op, type, operands, flags);
  }
  return Push(Pack(op, type, operands, flags));
}

UMBER_NOINLINE Value Builder::AddAny(Op op, TypeId type, std::span<const Value> operands,
                                     Flags flags) {
  if (IsIntercepted(op)) return AddIntercepted({op, flags, type, operands});
  return Append(op, type, operands, flags);
}

UMBER_FLATTEN Value Builder::Append(Op op, TypeId type, std::span<const Value> operands,
                                    Flags flags) {
  Body& body = function_.body;
  if (MayHaveTraits(op, type)) {
    AddFeaturesOf(module_, body, {op, flags, type, operands}, function_.features);
  }
  Body::Packed packed = Pack(op, type, operands, flags);
  if (operands.size() > Body::kMaxInline) {
    packed.count = Body::kPooled;
    packed.words[0] = Value::Literal(body.AddToPool(operands));
    packed.words[1] = Value::Literal(static_cast<uint32_t>(operands.size()));
  }
  body.MakeRoom(1);
  return Push(packed);
}

Value Builder::AddWithFirst(Op op, TypeId type, Value first, std::span<const Value> rest) {
  absl::InlinedVector<Value, 8> operands = {first};
  operands.insert(operands.end(), rest.begin(), rest.end());
  return Add(op, type, operands);
}

Value Builder::Name(Value value, Symbol name) {
  if (value.is_local() && body().name(value.local()) == Symbol::kNone) {
    function_.body.origins_[value.local()].name = name;
  }
  return value;
}

Value Builder::Name(Value value, std::string_view name) {
  return Name(value, module_.symbols.InternStable(name));
}

std::optional<Instruction> Builder::Match(Value value, Op op) const {
  if (!value.is_local() || body().op(value.local()) != op) return std::nullopt;
  return body()[value.local()];
}

std::optional<ConstId> Builder::AsConstant(Value value) const {
  if (const std::optional<Instruction> let = Match(value, Op::kLet)) value = let->operand();
  if (!value.is_constant()) return std::nullopt;
  return value.constant();
}

Value Builder::Binary(Op op, Value lhs, Value rhs) {
  const TypeId type = TypeOf(lhs);
  return Add(op, IsComparison(op) ? types().WithScalar(type, Scalar::kBool) : type, {lhs, rhs});
}

Value Builder::Select(Value condition, Value if_true, Value if_false) {
  return Add(Op::kSelect, TypeOf(if_true), {condition, if_true, if_false});
}

Value Builder::Extract(Value composite, uint32_t index) {
  if (composite.is_constant()) return constants().Element(composite.constant(), index);
  const TypeId type = types().Part(TypeOf(composite), index);
  return Add(Op::kExtract, type, {composite, Value::Literal(index)});
}

Value Builder::Swizzle(Value vector, std::initializer_list<uint32_t> components) {
  if (components.size() == 1) return Extract(vector, *components.begin());
  absl::InlinedVector<Value, 8> operands = {vector};
  for (const uint32_t component : components) operands.push_back(Value::Literal(component));
  const Scalar scalar = types()[TypeOf(vector)].scalar;
  return Add(Op::kSwizzle, types().Vector(scalar, static_cast<uint32_t>(components.size())),
             operands);
}

Value Builder::Access(Value pointer, std::span<const Value> indices) {
  if (indices.empty()) return pointer;
  const TypeId pointer_type = TypeOf(pointer);
  TypeId part = Pointee(pointer_type);
  for (const Value index : indices) {
    const uint64_t member = index.is_constant() ? constants()[index.constant()].bits : 0;
    part = types().Part(part, static_cast<uint32_t>(member));
  }
  return AddWithFirst(Op::kAccess, WithPointee(pointer_type, part), pointer, indices);
}

Value Builder::Call(FunctionId callee, std::span<const Value> arguments) {
  return AddWithFirst(Op::kCall, module_.functions[callee].return_type, callee, arguments);
}

Value Builder::Splat(TypeId type, Value value) {
  if (TypeOf(value) == type) return value;
  if (value.is_constant()) return constants().Splat(type, value.constant());
  return Add(Op::kSplat, type, {value});
}

Value Builder::Convert(TypeId type, Value value) {
  return TypeOf(value) == type ? value : Add(Op::kConvert, type, {value});
}

Value Builder::Bitcast(TypeId type, Value value) {
  return TypeOf(value) == type ? value : Add(Op::kBitcast, type, {value});
}

Value Builder::AsUnsigned(Value value) {
  const TypeId type = types().WithScalar(TypeOf(value), Scalar::kU32);
  if (!value.is_constant() || type != kU32) return Bitcast(type, value);
  return U32(static_cast<uint32_t>(constants()[value.constant()].bits));
}

Value Builder::Var(TypeId type, Value initial) {
  return Add(Op::kVar, PointerType(Space::kFunction, type), std::span(&initial, initial ? 1 : 0));
}

void Builder::Return(Value value) { Add(Op::kReturn, kVoid, std::span(&value, value ? 1 : 0)); }

Builder::CountedLoop Builder::BeginCountedLoop(Value first, Value end, Flags hint) {
  const Value counter = Name(Var(kU32, first), "i");
  Add(Op::kLoop, kVoid, {}, kSourceFor | hint);
  const Value index = Load(counter);
  Add(Op::kWhile, kVoid, {Binary(Op::kLess, index, end)});
  return {counter, index};
}

void Builder::EndCountedLoop(const CountedLoop& loop, Value step) {
  Add(Op::kContinuing);
  Store(loop.counter, Binary(Op::kAdd, loop.index, step));
  Add(Op::kEndLoop);
}

void Builder::Truncate(uint32_t position) {
  UMBER_ASSERT(position <= body().size());
  function_.body.size_ = position;
}

void Builder::Erase(uint32_t position) {
  Body& body = function_.body;
  --body.size_;
  for (uint32_t i = position; i < body.size(); ++i) {
    body.code_[i] = body.code_[i + 1];
    body.origins_[i] = body.origins_[i + 1];
    for (Value& operand : body.OperandsOf(body.code_[i])) {
      if (operand.is_local() && operand.local() > position) {
        operand = Value::Local(operand.local() - 1);
      }
    }
  }
}

}  // namespace umber::core
