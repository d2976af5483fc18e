#include "core/analysis/ranges.h"

#include <algorithm>
#include <optional>

#include "core/transform/select_entry_point.h"

namespace umber::core {
namespace {

constexpr bool IsWithin(Range inner, Range outer) {
  return inner.least >= outer.least && inner.most <= outer.most;
}

constexpr Range Hull(std::initializer_list<int64_t> values) {
  return {std::min(values), std::max(values)};
}

// The exact results of an operation that may give any value, since its type's range is applied
// later.
constexpr Range kUnbounded = {INT64_MIN, INT64_MAX};

Range Multiply(Range a, Range b) {
  // Two u32s can overflow even 64 bits.
  if (a.most > INT32_MAX && b.most > INT32_MAX) return kUnbounded;
  return Hull({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
}

Range Divide(Range a, Range b) {
  if (b.least <= 0) return kUnbounded;
  return Hull({a.least / b.least, a.least / b.most, a.most / b.least, a.most / b.most});
}

// Two to the power of a shift's count.
Range Powers(Range count) { return {int64_t{1} << count.least, int64_t{1} << count.most}; }

Range Combine(Op op, Range a, Range b) {
  constexpr Range kCounts = {0, 31};
  switch (op) {
    case Op::kAdd: return {a.least + b.least, a.most + b.most};
    case Op::kSub: return {a.least - b.most, a.most - b.least};
    case Op::kMul: return Multiply(a, b);
    case Op::kMin: return {std::min(a.least, b.least), std::min(a.most, b.most)};
    case Op::kMax: return {std::max(a.least, b.least), std::max(a.most, b.most)};
    case Op::kDiv:
    case Op::kDivGuarded: return Divide(a, b);
    case Op::kRem:
    case Op::kRemGuarded:
      if (b.least <= 0) return kUnbounded;
      return {std::clamp<int64_t>(a.least, 1 - b.most, 0),
              std::clamp<int64_t>(a.most, 0, b.most - 1)};
    case Op::kShl:
    case Op::kShlGuarded: return IsWithin(b, kCounts) ? Multiply(a, Powers(b)) : kUnbounded;
    case Op::kShr:
    case Op::kShrGuarded:
      return IsWithin(b, kCounts) && a.least >= 0 ? Divide(a, Powers(b)) : kUnbounded;
    case Op::kAnd:
      if (a.least < 0) return b.least < 0 ? kUnbounded : Range{0, b.most};
      return {0, b.least < 0 ? a.most : std::min(a.most, b.most)};
    default:  // Or and Xor, which give no more than a sum.
      return a.least < 0 || b.least < 0 ? kUnbounded : Range{0, a.most + b.most};
  }
}

class RangeFinder {
 public:
  explicit RangeFinder(Rewriter& b) : b_(b), module_(b.module()), body_(b.old_function().body) {}

  // Of one component of a scalar or vector. Each visit uses up some fuel, which limits the
  // recursion.
  Range Of(Value value, uint32_t component) {
    const TypeId type =
        module_.types[module_.TypeOf(body_, value)].scalar == Scalar::kI32 ? kI32 : kU32;
    if (value.is_constant()) {
      const int64_t number =
          module_.constants[module_.constants.Element(value.constant(), component)].as_int();
      return {number, number};
    }
    const Range range = --fuel_ > 0 ? Compute(value.local(), component) : kUnbounded;
    return IsWithin(range, WholeRange(type)) ? range : WholeRange(type);
  }

 private:
  bool IsWord(Value value) const {
    const Type type = module_.types[module_.TypeOf(body_, value)];
    return type.scalar_or_vector() && (type.scalar == Scalar::kI32 || type.scalar == Scalar::kU32);
  }

  Range Compute(uint32_t position, uint32_t component) {
    const Instruction source = body_[position];
    const auto of = [&](uint32_t operand) { return Of(source.argument(operand), component); };
    switch (source.op) {
      case Op::kParam: return OfBuiltin(BuiltinOfParameter(position, std::nullopt), component);
      case Op::kBuiltinInput:
        return OfBuiltin(static_cast<Builtin>(source.operand().literal()), component);
      case Op::kLoad:
        if (source.pointer().is_global())
          return OfBuiltin(module_.globals[source.pointer().global()].io.builtin, component);
        if (!b_.old_function().features.Has(Op::kEndLoop)) return kUnbounded;
        return b_.old_loops().CounterRange(position, b_.old_position()).value_or(kUnbounded);
      case Op::kLet: return of(0);
      case Op::kBitcast:
      case Op::kConvert:
        if (IsWord(source.operand())) return of(0);
        return module_.TypeOf(body_, source.operand()) == kBool ? Range{0, 1} : kUnbounded;
      case Op::kSplat: return Of(source.operand(), 0);
      case Op::kSwizzle: return Of(source.base(), source.indices()[component].literal());
      case Op::kExtract: return OfPart(source, component);
      case Op::kConstruct:
        if (source.operands.size() != module_.types[source.type].count) return kUnbounded;
        return Of(source.argument(component), 0);
      case Op::kSelect: {
        const Range first = of(1);
        const Range second = of(2);
        return Hull({first.least, first.most, second.least, second.most});
      }
      case Op::kClamp: {
        const Range value = of(0);
        const Range low = of(1);
        const Range high = of(2);
        // A target's own clamp may give anything when its limits cross.
        if (low.most > high.least) return kUnbounded;
        return Combine(Op::kMin, Combine(Op::kMax, value, low), high);
      }
      default: {
        if (!kCombined.Has(source.op)) return kUnbounded;
        const Range lhs = of(0);
        return Combine(source.op, lhs, of(1));
      }
    }
  }

  Range OfPart(const Instruction& extract, uint32_t component) {
    const Value base = extract.base();
    const uint32_t first = extract.indices()[0].literal();
    if (IsWord(base)) return Of(base, first);
    if (!base.is_local() || body_.op(base.local()) != Op::kParam) return kUnbounded;
    if (extract.indices().size() > 1) component = extract.indices()[1].literal();
    return OfBuiltin(BuiltinOfParameter(base.local(), first), component);
  }

  // The function may be the entry point's, or the source's own that a wrapper now calls.
  Builtin BuiltinOfParameter(uint32_t parameter, std::optional<uint32_t> member) const {
    if (module_.entry_points.size() != 1 || module_.entry_points[0].stage != Stage::kCompute)
      return Builtin::kNone;
    const EntryPoint* entry = module_.entry_points.data();
    if (!IsCurrent(entry->function)) {
      const Module& original = module_.original();
      entry = ChosenEntryPoint(original, b_.options());
      if (entry == nullptr || !IsCurrent(entry->function) ||
          original.functions[entry->function].parameter_count() !=
              b_.old_function().parameter_count()) {
        return Builtin::kNone;
      }
    }
    if (entry->io_form != IoForm::kParameters) return Builtin::kNone;
    for (const StageValue& input : entry->inputs) {
      if (input.parameter == parameter && input.member == member) return input.attributes.builtin;
    }
    return Builtin::kNone;
  }

  bool IsCurrent(FunctionId id) const { return &module_.functions[id] == &b_.old_function(); }

  Range OfBuiltin(Builtin builtin, uint32_t component) const {
    if ((builtin != Builtin::kLocalInvocationId && builtin != Builtin::kLocalInvocationIndex) ||
        module_.entry_points.size() != 1) {
      return kUnbounded;
    }
    int64_t count = 1;
    for (uint32_t axis = 0; axis < 3; ++axis) {
      if (builtin == Builtin::kLocalInvocationId && axis != component) continue;
      const Value size = module_.entry_points[0].workgroup_size[axis];
      if (!size.is_constant()) return kUnbounded;
      count *= module_.constants[size.constant()].as_int();
    }
    return {0, count - 1};
  }

  static constexpr Features kCombined = {Op::kAdd, Op::kSub,        Op::kMul, Op::kMin,
                                         Op::kMax, Op::kAnd,        Op::kOr,  Op::kXor,
                                         Op::kDiv, Op::kDivGuarded, Op::kRem, Op::kRemGuarded,
                                         Op::kShl, Op::kShlGuarded, Op::kShr, Op::kShrGuarded};

  Rewriter& b_;
  Module& module_;
  const Body& body_;
  int fuel_ = 32;
};

}  // namespace

Range RangeOf(Rewriter& b, Value value) { return RangeFinder(b).Of(value, 0); }

}  // namespace umber::core
