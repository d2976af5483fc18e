#include "core/optimize/rules.h"

#include <array>
#include <bit>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "core/ir/simplify.h"
#include "core/transform/guard_arithmetic.h"

namespace umber::core {
namespace {

using Rule = Value (*)(Draft&, const Instruction&);

Scalar ScalarOf(const Draft& b, TypeId type) { return b.types()[type].scalar; }

// The scalar that every component of a constant is.
std::optional<Constant> UniformConstant(const Draft& b, Value value) {
  if (!value.is_constant() || !b.types()[b.TypeOf(value)].scalar_or_vector()) return std::nullopt;
  if (b.constants()[value.constant()].stored > 1) return std::nullopt;
  return b.constants()[b.constants().Element(value.constant(), 0)];
}

bool IsNumber(const Draft& b, Value value, int number) {
  const std::optional<Constant> constant = UniformConstant(b, value);
  if (!constant) return false;
  return IsFloat(ScalarOf(b, constant->type)) ? constant->as_float() == number
                                              : constant->as_int() == number;
}

// True, or an integer with every bit set.
bool IsAllOnes(const Draft& b, Value value) {
  const std::optional<Constant> constant = UniformConstant(b, value);
  if (!constant) return false;
  const Scalar scalar = ScalarOf(b, constant->type);
  return scalar == Scalar::kBool
             ? constant->as_bool()
             : std::countr_one(constant->bits) >= static_cast<int>(BitWidth(scalar));
}

bool IsIntegral(const Draft& b, const Instruction& instruction) {
  return !IsFloat(ScalarOf(b, instruction.type));
}

// The first operand of the instruction behind a value, if that has this opcode.
Value OperandOf(const Draft& b, Value value, Op op) {
  const std::optional<Instruction> source = b.Match(value, op);
  return source ? source->operand() : Value();
}

// (x + 1) + 2 is x + 3, for the integer operations that associate.
Value GatherConstants(Draft& b, const Instruction& outer) {
  const std::optional<Instruction> inner = b.Match(outer.lhs(), outer.op);
  if (!inner || !inner->rhs().is_constant() || !outer.rhs().is_constant()) return {};
  const Value x = inner->lhs();
  // The constants themselves may overflow where the original did not.
  const Flags flags = outer.flags & inner->flags & ~kNativeArithmetic;
  const Value both = b.Add(outer.op, outer.type, {inner->rhs(), outer.rhs()});
  return b.Add(outer.op, outer.type, {x, both}, flags);
}

bool MayLoseSignOfZero(const Draft& b, const Instruction& instruction) {
  return IsIntegral(b, instruction) || (!b.strict_floats() && !instruction.Has(kPrecise));
}

Value SimplifyAdd(Draft& b, const Instruction& add) {
  if (IsNumber(b, add.rhs(), 0) && MayLoseSignOfZero(b, add)) return add.lhs();
  for (const uint32_t i : {0, 1}) {
    if (const Value negated = OperandOf(b, add.argument(i), Op::kNegate)) {
      return b.Add(Op::kSub, add.type, {add.argument(1 - i), negated}, add.flags);
    }
  }
  return IsIntegral(b, add) ? GatherConstants(b, add) : Value();
}

Value SimplifySub(Draft& b, const Instruction& sub) {
  if (IsNumber(b, sub.rhs(), 0) && MayLoseSignOfZero(b, sub)) return sub.lhs();
  if (const Value negated = OperandOf(b, sub.rhs(), Op::kNegate)) {
    return b.Add(Op::kAdd, sub.type, {sub.lhs(), negated}, sub.flags);
  }
  if (!IsIntegral(b, sub)) return {};
  if (sub.lhs() == sub.rhs()) return b.Zero(sub.type);
  if (!sub.rhs().is_constant() || !b.Match(sub.lhs(), Op::kAdd)) return {};
  const Value negated = b.Unary(Op::kNegate, sub.rhs());
  return GatherConstants(b, {Op::kAdd, sub.flags, sub.type, std::array{sub.lhs(), negated}});
}

// Whether the application chose the value's bits, as it must to hand a shader a NaN on purpose.
bool IsRawData(const Draft& b, Value value, uint32_t reach = 4) {
  if (!value.is_local()) return false;
  const Instruction source = b.body()[value.local()];
  if (source.op == kPhi) return true;
  if (source.op == Op::kLoad) return SpaceOf(b.TypeOf(source.pointer())) != Space::kFunction;
  if (!Is(source.op, ops::kMoves) && source.op != Op::kSelect) {
    return source.op == Op::kBitcast || source.op == Op::kParam || IsTextureOp(source.op);
  }
  return reach == 0 || std::ranges::any_of(source.operands, [&](Value part) {
           return IsRawData(b, part, reach - 1);
         });
}

// Mul, Scale or Dot. The product of zero and an infinity is a NaN, but neither Vulkan nor Direct3D
// keeps it unless floats are strict, and users count on the other factor's resources going.
Value SimplifyZeroProduct(Draft& b, const Instruction& product) {
  for (const uint32_t i : {0, 1}) {
    if (!IsNumber(b, product.argument(i), 0)) continue;
    if (IsIntegral(b, product) ||
        (MayLoseSignOfZero(b, product) && product.argument(1 - i).is_local() &&
         !IsRawData(b, product.argument(1 - i)))) {
      return b.Zero(product.type);
    }
  }
  return {};
}

Value SimplifyMul(Draft& b, const Instruction& mul) {
  if (IsNumber(b, mul.rhs(), 1)) return mul.lhs();
  if (const Value zero = SimplifyZeroProduct(b, mul)) return zero;
  if (IsIntegral(b, mul)) return GatherConstants(b, mul);
  for (const uint32_t i : {0, 1}) {
    if (const Value scalar = OperandOf(b, mul.argument(i), Op::kSplat)) {
      return b.Add(Op::kScale, mul.type, {mul.argument(1 - i), scalar}, mul.flags);
    }
  }
  if (!mul.rhs().is_constant()) return {};
  const Value negated = OperandOf(b, mul.lhs(), Op::kNegate);
  return negated ? b.Add(Op::kMul, mul.type, {negated, b.Unary(Op::kNegate, mul.rhs())}, mul.flags)
                 : Value();
}

Value SimplifyScale(Draft& b, const Instruction& scale) {
  if (IsNumber(b, scale.rhs(), 1)) return scale.lhs();
  return IsNumber(b, scale.lhs(), 1) ? b.Splat(scale.type, scale.rhs())
                                     : SimplifyZeroProduct(b, scale);
}

Value SimplifyDiv(Draft& b, const Instruction& div) {
  return IsNumber(b, div.rhs(), 1) ? div.lhs() : Value();
}

Value SimplifyRem(Draft& b, const Instruction& rem) {
  return IsIntegral(b, rem) && IsNumber(b, rem.rhs(), 1) ? b.Zero(rem.type) : Value();
}

Value SimplifyShift(Draft& b, const Instruction& shift) {
  return IsNumber(b, shift.rhs(), 0) || IsNumber(b, shift.lhs(), 0) ? shift.lhs() : Value();
}

// And, and Or.
Value SimplifyLogic(Draft& b, const Instruction& logic) {
  const bool is_and = logic.op == Op::kAnd;
  if (logic.lhs() == logic.rhs()) return logic.lhs();
  if (IsNumber(b, logic.rhs(), 0)) return is_and ? logic.rhs() : logic.lhs();
  if (IsAllOnes(b, logic.rhs())) return is_and ? logic.lhs() : logic.rhs();
  return GatherConstants(b, logic);
}

Value SimplifyXor(Draft& b, const Instruction& exclusive) {
  if (exclusive.lhs() == exclusive.rhs()) return b.Zero(exclusive.type);
  return IsNumber(b, exclusive.rhs(), 0) ? exclusive.lhs() : GatherConstants(b, exclusive);
}

// Negate and Transpose, which undo themselves.
Value SimplifyInvolution(Draft& b, const Instruction& outer) {
  const Value original = OperandOf(b, outer.operand(), outer.op);
  return original && b.TypeOf(original) == outer.type ? original : Value();
}

// Operations that change nothing the second time.
Value SimplifyIdempotent(Draft& b, const Instruction& outer) {
  return b.Match(outer.operand(), outer.op) ? outer.operand() : Value();
}

Value SimplifyNot(Draft& b, const Instruction& negation) {
  constexpr std::pair<Op, Op> kOpposites[] = {
      {Op::kEqual, Op::kNotEqual}, {Op::kLess, Op::kGreaterEqual}, {Op::kGreater, Op::kLessEqual}};
  const Value operand = negation.operand();
  if (!operand.is_local()) return {};
  const Instruction inner = b.body()[operand.local()];
  if (inner.op == Op::kNot) return inner.operand();
  for (const auto& [first, second] : kOpposites) {
    if (inner.op != first && inner.op != second) continue;
    // A NaN is neither less nor greater, but is unequal.
    if (first != Op::kEqual && IsFloat(ScalarOf(b, b.TypeOf(inner.lhs())))) return {};
    return b.Add(inner.op == first ? second : first, negation.type, {inner.lhs(), inner.rhs()});
  }
  return {};
}

Value SimplifyEquality(Draft& b, const Instruction& test) {
  const bool wants_equal = test.op == Op::kEqual;
  const Scalar scalar = ScalarOf(b, b.TypeOf(test.lhs()));
  if (test.lhs() == test.rhs() && !IsFloat(scalar)) return b.Number(test.type, wants_equal);
  // A bool, or a number that was made from one, against a constant.
  const Value converted = OperandOf(b, test.lhs(), Op::kConvert);
  const Value truth = scalar == Scalar::kBool ? test.lhs() : converted;
  if (!truth || b.TypeOf(truth) != test.type) return {};
  const bool against_true = IsNumber(b, test.rhs(), 1);
  if (!against_true && !IsNumber(b, test.rhs(), 0)) return {};
  return against_true == wants_equal ? truth : b.Unary(Op::kNot, truth);
}

Value SimplifySelect(Draft& b, const Instruction& select) {
  const Value condition = select.condition();
  if (select.if_true() == select.if_false()) return select.if_true();
  if (const Value negated = OperandOf(b, condition, Op::kNot)) {
    return b.Add(Op::kSelect, select.type, {negated, select.if_false(), select.if_true()},
                 select.flags);
  }
  if (ScalarOf(b, select.type) != Scalar::kBool) return {};
  if (IsNumber(b, select.if_false(), 0)) return b.Binary(Op::kAnd, condition, select.if_true());
  if (IsNumber(b, select.if_true(), 1)) return b.Binary(Op::kOr, condition, select.if_false());
  const bool negates = IsNumber(b, select.if_true(), 0) && IsNumber(b, select.if_false(), 1);
  return negates ? b.Unary(Op::kNot, condition) : Value();
}

// Between integers of one width, both keep the bits.
bool KeepsBits(const Draft& b, Op op, TypeId from, TypeId to) {
  if (op == Op::kBitcast) return true;
  const Scalar source = ScalarOf(b, from);
  const Scalar target = ScalarOf(b, to);
  return op == Op::kConvert && IsInteger(source) && IsInteger(target) &&
         BitWidth(source) == BitWidth(target);
}

// The value that a reinterpretation starts from, or absent.
Value BitsOf(const Draft& b, Value value) {
  if (!value.is_local()) return {};
  const Instruction cast = b.body()[value.local()];
  const bool is_cast = cast.op == Op::kBitcast || cast.op == Op::kConvert;
  return is_cast && KeepsBits(b, cast.op, b.TypeOf(cast.operand()), cast.type) ? cast.operand()
                                                                               : Value();
}

// The cast of a vector that is padded with constants need only cast its variable part.
Value CastByParts(Draft& b, const Instruction& cast) {
  const std::optional<Instruction> padded = b.Match(cast.operand(), Op::kConstruct);
  if (!padded || b.types()[padded->type].count != b.types()[cast.type].count ||
      std::ranges::count_if(padded->operands, &Value::is_local) != 1) {
    return {};
  }
  absl::InlinedVector<Value, kMaxComponents> parts(padded->operands.begin(),
                                                   padded->operands.end());
  for (Value& part : parts) {
    part = b.Add(cast.op, b.types().WithScalar(b.TypeOf(part), ScalarOf(b, cast.type)), {part},
                 cast.flags);
  }
  return b.Add(Op::kConstruct, cast.type, parts);
}

Value SimplifyCast(Draft& b, const Instruction& cast) {
  const TypeId from = b.TypeOf(cast.operand());
  if (from == cast.type) return cast.operand();
  if (cast.op == Op::kConvert && ScalarOf(b, cast.type) == Scalar::kBool) {
    return b.Add(Op::kNotEqual, cast.type, {cast.operand(), b.Zero(from)});
  }
  if (const Value by_parts = CastByParts(b, cast)) return by_parts;
  if (KeepsBits(b, cast.op, from, cast.type)) {
    if (const Value bits = BitsOf(b, cast.operand())) return b.Bitcast(cast.type, bits);
    return cast.op == Op::kConvert ? b.Add(Op::kBitcast, cast.type, cast.operands, cast.flags)
                                   : Value();
  }
  // A bool survives a trip through any number.
  const Value source = OperandOf(b, cast.operand(), Op::kConvert);
  const bool was_bool = source && ScalarOf(b, b.TypeOf(source)) == Scalar::kBool;
  return was_bool ? b.Convert(cast.type, source) : Value();
}

// CopyLogical and ConvertAddress, of which only the first and last types matter.
Value SimplifyCopy(Draft& b, const Instruction& copy) {
  if (b.TypeOf(copy.operand()) == copy.type) return copy.operand();
  const Value original = OperandOf(b, copy.operand(), copy.op);
  if (!original) return {};
  return b.TypeOf(original) == copy.type ? original : b.Add(copy.op, copy.type, {original});
}

Value SimplifyReduction(Draft& b, const Instruction& reduction) {
  if (b.TypeOf(reduction.operand()) == kBool) return reduction.operand();
  return OperandOf(b, reduction.operand(), Op::kSplat);
}

// An index may have either sign, so it needs no cast. One form for constants lets accesses match.
Value PlainIndex(Draft& b, Value index) {
  if (index.is_constant()) return b.TypeOf(index) == kI32 ? b.AsUnsigned(index) : index;
  const Value bits = BitsOf(b, index);
  return bits && (b.TypeOf(bits) == kI32 || b.TypeOf(bits) == kU32) ? bits : index;
}

// A chain of accesses is one access.
Value SimplifyAccess(Draft& b, const Instruction& access) {
  absl::InlinedVector<Value, 8> operands = {access.base()};
  Flags flags = access.flags;
  if (const std::optional<Instruction> inner = b.Match(access.base(), access.op)) {
    operands.assign(inner->operands.begin(), inner->operands.end());
    flags |= inner->flags;
  }
  for (const Value index : access.indices()) operands.push_back(PlainIndex(b, index));
  if (std::ranges::equal(operands, access.operands)) return {};
  return b.Add(access.op, access.type, operands, flags);
}

// A guard that the known operands make needless.
Value SimplifyGuarded(Draft& b, const Instruction& guarded) {
  const std::optional<Constant> operand = UniformConstant(b, guarded.rhs());
  if (!operand) return {};
  const Op raw = Unguarded(guarded.op);
  const bool is_safe = raw == Op::kDiv || raw == Op::kRem
                           ? operand->as_int() > 0
                           : operand->bits < BitWidth(ScalarOf(b, guarded.type));
  return is_safe ? b.AddAs(raw, guarded) : Value();
}

struct Row {
  Features ops;
  Rule rule;
};

constexpr Row kRows[] = {
    {{Op::kLet}, [](Draft&, const Instruction& let) { return let.operand(); }},
    {{Op::kExtract}, SimplifyExtract},
    {{Op::kIndex, Op::kIndexGuarded}, SimplifyIndex},
    {{Op::kConstruct, Op::kSwizzle, Op::kInsert}, SimplifyRearrangement},
    {{Op::kAccess, Op::kAccessGuarded}, SimplifyAccess},
    {{Op::kLoad}, SimplifyLoad},
    {{Op::kAdd}, SimplifyAdd},
    {{Op::kSub}, SimplifySub},
    {{Op::kMul}, SimplifyMul},
    {{Op::kScale}, SimplifyScale},
    {{Op::kDot}, SimplifyZeroProduct},
    {{Op::kDiv}, SimplifyDiv},
    {{Op::kRem}, SimplifyRem},
    {{Op::kShl, Op::kShr}, SimplifyShift},
    {{Op::kDivGuarded, Op::kRemGuarded, Op::kShlGuarded, Op::kShrGuarded}, SimplifyGuarded},
    {{Op::kAnd, Op::kOr}, SimplifyLogic},
    {{Op::kXor}, SimplifyXor},
    {{Op::kNot}, SimplifyNot},
    {{Op::kNegate, Op::kTranspose}, SimplifyInvolution},
    {{Op::kAbs, Op::kSaturate, Op::kFloor, Op::kCeil, Op::kTrunc, Op::kRound}, SimplifyIdempotent},
    {{Op::kEqual, Op::kNotEqual}, SimplifyEquality},
    {{Op::kSelect}, SimplifySelect},
    {{Op::kConvert, Op::kBitcast}, SimplifyCast},
    {{Op::kCopyLogical, Op::kConvertAddress}, SimplifyCopy},
    {{Op::kAll, Op::kAny}, SimplifyReduction},
};

constexpr std::array<Rule, kOpCount> kRules = [] {
  std::array<Rule, kOpCount> rules = {};
  for (uint32_t i = 0; i < kCoreOpCount; ++i) {
    for (const Row& row : kRows) {
      if (row.ops.Has(static_cast<Op>(i))) rules[i] = row.rule;
    }
  }
  return rules;
}();

}  // namespace

Value ApplyRules(Draft& b, const Instruction& instruction) {
  const Op op = instruction.op;
  if (kSimplifiable.Has(op)) {
    // Constants come last, and other operands in the order of their definitions, so that rules and
    // the table of values meet only one form.
    if (Is(op, ops::kCommutes) && instruction.rhs().is_local() &&
        instruction.lhs().word() > instruction.rhs().word()) {
      return b.Add(op, instruction.type, {instruction.rhs(), instruction.lhs()}, instruction.flags);
    }
    if (const Value simpler = Simplify(b, instruction)) return simpler;
  }
  const Rule rule = kRules[Index(op)];
  return rule != nullptr ? rule(b, instruction) : Value();
}

}  // namespace umber::core
