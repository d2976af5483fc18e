// Assignment to a swizzle. Nearly every swizzle is read, so each is first checked as a value. Only
// one that turns out to be a target is traced back to its pointer.
#include <algorithm>
#include <numeric>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "wgsl/reader/check/checker.h"

namespace umber::wgsl::reader {
namespace {

// Some components of a vector in memory.
struct SwizzleView {
  Value pointer;
  uint32_t load = 0;  // The position of the instruction that read the vector.
  std::vector<uint32_t> components;
  Value index;  // If present, it chooses among the components at run time.
};

// The value is a chain of swizzles of a load, from which one component may then be picked.
SwizzleView TraceSwizzle(const core::Body& body, Value value) {
  SwizzleView view;
  if (const core::Instruction last = body[value.local()]; last.op == Op::kIndexGuarded) {
    view.index = last.argument(1);
    value = last.base();
  }
  for (const Value literal : body[value.local()].operands.subspan(1)) {
    view.components.push_back(literal.literal());
  }
  view.load = body[value.local()].argument(0).local();
  for (; body.op(view.load) == Op::kSwizzle; view.load = body[view.load].argument(0).local()) {
    for (uint32_t& each : view.components) each = body[view.load].argument(1 + each).literal();
  }
  view.pointer = body[view.load].pointer();
  return view;
}

Value ChooseComponent(core::Builder& b, const SwizzleView& view) {
  if (!view.index) return b.U32(view.components[0]);
  absl::InlinedVector<ConstId, 4> choices;
  for (const uint32_t component : view.components) choices.push_back(b.constants().U32(component));
  const TypeId type = VectorType(Scalar::kU32, static_cast<uint32_t>(choices.size()));
  return b.Add(Op::kIndexGuarded, core::kU32, {b.constants().Composite(type, choices), view.index});
}

}  // namespace

// One component becomes an ordinary reference.
void Checker::MakeSwizzleTarget(Item& item) {
  RequireFeature(LanguageFeature::kSwizzleAssignment, "assigning to a swizzle", item.span);
  const SwizzleView view = TraceSwizzle(ir().body(), item.value);
  // An index may have effects, and its code comes after the load.
  if (!view.index) ir().Truncate(view.load);

  const TypeId part = item.type;
  item.kind = Kind::kReference;
  item.type = WithPointee(ir().TypeOf(view.pointer), part);
  item.value = view.pointer;
  if (types()[part].kind == TypeKind::kScalar) {
    item.flags = view.index ? Item::kNeedsGuard : 0;
    return ExtendAccess(item, ChooseComponent(ir(), view), part);
  }
  item.flags = Item::kSwizzleTarget;
  swizzle_ = view.components;
  const auto is_repeated = [&](uint32_t each) { return std::ranges::count(swizzle_, each) > 1; };
  if (std::ranges::any_of(swizzle_, is_repeated)) {
    Fail(item, item.span,
         Concat("cannot assign to ", QuoteSource(item.span), ", which names a component twice"));
  }
}

Item Checker::LoadSwizzleTarget(const Item& target) {
  absl::InlinedVector<Value, 5> operands = {ir().Load(target.value)};
  for (const uint32_t component : swizzle_) operands.push_back(Value::Literal(component));
  const TypeId type = Pointee(target.type);
  return ValueItem({type, ir().Add(Op::kSwizzle, type, operands), target.span});
}

// The other components are read only now, since the right side may have changed them.
Value Checker::MergeIntoVector(const Item& target, Value value) {
  const TypeId type = Pointee(ir().TypeOf(target.value));
  const uint32_t count = types()[type].count;
  const bool is_whole = swizzle_.size() == count;
  absl::InlinedVector<uint32_t, 4> sources(count);
  std::iota(sources.begin(), sources.end(), 0);
  for (uint32_t i = 0; i < swizzle_.size(); ++i) sources[swizzle_[i]] = is_whole ? i : count + i;

  absl::InlinedVector<Value, 6> operands;
  if (!is_whole) operands.push_back(ir().Load(target.value));
  operands.push_back(value);
  for (const uint32_t source : sources) operands.push_back(Value::Literal(source));
  return ir().Add(is_whole ? Op::kSwizzle : Op::kShuffle, type, operands);
}

}  // namespace umber::wgsl::reader
