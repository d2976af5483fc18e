// Statements other than declarations.
#include <algorithm>

#include "base/concat.h"
#include "wgsl/reader/builtins/builtin_call.h"
#include "wgsl/reader/check/checker.h"
#include "wgsl/reader/check/operators.h"
#include "wgsl/reader/limits.h"

namespace umber::wgsl::reader {

void Checker::MakeTarget(Item& item) {
  if (item.kind != Kind::kReference) {
    if (item.kind == Kind::kValue && item.Has(Item::kSwizzledReference)) MakeSwizzleTarget(item);
    if (item.kind != Kind::kReference) return RefuseTarget(item);
  }
  const TypeId type = Pointee(item.type);
  if (!CanWrite(AccessOf(item.type))) {
    const Space space = SpaceOf(item.type);
    return Fail(item, item.span,
                Concat("cannot assign to ", QuoteSource(item.span), ", which is read-only",
                       space == Space::kStorage ? "; the buffer is not 'read_write'" : ""));
  }
  if (!IsFixed(type) && !types()[type].constructible()) {
    const bool is_atomic = types()[type].kind == TypeKind::kAtomic;
    return Fail(item, item.span,
                Concat("cannot assign to a whole ", Quote(type),
                       is_atomic ? "; use 'atomicStore(&..., value)'" : ""));
  }
  FinishAccess(item);
}

void Checker::RefuseTarget(Item& item) {
  if (item.kind != Kind::kValue) return FailExpecting(item, "a variable to assign to");
  const std::string start = Concat("cannot assign to ", QuoteSource(item.span));
  if (IsPointer(item.type))
    return Fail(item, item.span, start + ", which is a pointer; write through it with '*'");
  const Value root = item.root;
  Fail(item, item.span, start + ", which is not a variable");
  if (root.kind() != Value::Kind::kLiteral) return;
  const Local& local = locals_[root.literal()];
  diagnostics_.Note(local.item.span,
                    local.declared_by == NodeKind::kParameter
                        ? "a parameter cannot change; copy it into a 'var'"
                        : Concat("declare '", Text(local.name), "' with 'var' to let it change"));
}

void Checker::Store(const Item& target, Item value, Span span) {
  if (target.failed() || !ConvertTo(value, Pointee(target.type), "the value assigned")) return;
  aliases_.NoteAccess(target.root, Access::kWrite);
  ir().set_location(span.begin);
  const bool in_buffer = SpaceOf(target.type) == Space::kStorage;
  Value stored = builder_.AtRunTime(value.value);
  if (target.Has(Item::kSwizzleTarget)) stored = MergeIntoVector(target, stored);
  ir().Add(Op::kStore, core::kVoid, {target.value, stored}, in_buffer ? core::kKeepsPadding : 0);
}

void Checker::CheckAssign(const Node& node) {
  Store(stack_[0], stack_[1], node.span);
  stack_.clear();
}

void Checker::CheckCompoundBegin() {
  if (top().Has(Item::kSwizzleTarget)) return stack_.push_back(LoadSwizzleTarget(top()));
  stack_.push_back(top());
  MakeValue(top());
}

void Checker::CheckCompoundAssign(const Node& node) {
  CheckBinary(node);
  CheckAssign(node);
}

void Checker::CheckIncrement(const Node& node) {
  Item& target = top();
  const TypeId type = Pointee(target.type);
  if (!target.failed() && type != core::kI32 && type != core::kU32) {
    Fail(target, node.span,
         Concat(node.token() == TokenKind::kPlus ? "'++'" : "'--'",
                " takes an 'i32' or a 'u32', not ", Quote(type)));
  }
  const Item one = target.failed() ? Item() : ValueItem({type, ir().Number(type, 1), node.span});
  CheckCompoundBegin();
  stack_.push_back(one);
  CheckCompoundAssign(node);
}

void Checker::CheckCallStatement() {
  const Item call = Pop();
  if (call.kind == Kind::kValue && !call.Has(Item::kMayIgnore)) {
    diagnostics_.Error(call.span,
                       "the result of this call must be used; to drop it, write '_ = ...'");
  }
}

void Checker::CheckReturn(const Node& node) {
  const TypeId type = function_.return_type;
  const bool has_value = node.detail != 0;
  Item item = has_value ? Pop() : Item();
  if (signature_.return_type_failed) return control_.Return({});
  if (has_value != (type != core::kVoid)) {
    diagnostics_.Error(
        node.span, has_value ? Concat("'", Text(function_.name),
                                      "' has no return type, so it cannot return a value")
                             : Concat("'", Text(function_.name), "' must return ", Quote(type)));
  } else if (has_value) {
    ConvertTo(item, type, "the value returned");
  }
  control_.Return(builder_.AtRunTime(item.value));
}

void Checker::CheckDiscard(const Node& node) {
  RestrictStages(StageBit(Stage::kFragment), "discard", node.span);
  ir().Add(Op::kDiscard);
}

Value Checker::PopCondition() {
  Item condition = Pop();
  ConvertTo(condition, core::kBool, "a condition");
  ir().set_location(condition.span.begin);
  return builder_.AtRunTime(condition.value);
}

void Checker::CheckEndLoop(const Node& node) {
  if (!control_.EndLoop()) diagnostics_.Error(node.span, "nothing ever leaves this loop");
}

// The selector and the cases share one type, which is not known until the last case if all before
// it are abstract. Only their bits matter to the IR, so an abstract selector is emitted as an i32.
Value Checker::SelectorBits(const Item& item, TypeId type) {
  if (item.type == type || !item.value.is_constant()) return builder_.AtRunTime(item.value);
  return type == core::kU32 ? ir().U32(BitsOf(item)) : ir().I32(static_cast<int32_t>(BitsOf(item)));
}

void Checker::CheckSwitch() {
  Item selector = Pop();
  ExpectInteger(selector, "a selector");
  const TypeId emitted = selector.type == core::kU32 ? core::kU32 : core::kI32;
  switches_.push_back({emitted, static_cast<uint32_t>(selectors_.size())});
  selectors_.push_back(selector);
  ir().set_location(selector.span.begin);
  control_.Switch(SelectorBits(selector, emitted));
}

void Checker::CheckCase(const Node& node) {
  values_.clear();
  for (Item& selector : stack_) {
    if (!RequirePhase(selector, /*allow_override=*/false, "a case") ||
        !ExpectInteger(selector, "a case"))
      continue;
    selectors_.push_back(selector);
    values_.push_back(SelectorBits(selector, switches_.back().emitted));
  }
  stack_.clear();
  control_.Case(values_, /*is_default=*/node.detail != 0);
}

void Checker::CheckEndSwitch(const Node& node) {
  control_.EndSwitch();
  const uint32_t first = switches_.back().first_selector;
  switches_.pop_back();
  const std::span<Item> selectors = std::span(selectors_).subspan(first);
  if (selectors.size() > kMaxCaseSelectors) {
    diagnostics_.Error(node.span,
                       Concat("a 'switch' can have at most ", kMaxCaseSelectors, " cases"));
  } else if (!selectors[0].failed()) {
    CheckSelectors(selectors);
  }
  selectors_.resize(first);
}

// The first is the switch's own, and the rest are its cases'.
void Checker::CheckSelectors(std::span<Item> selectors) {
  const auto concrete = std::ranges::find_if(
      selectors, [](const Item& item) { return item.type != core::kAbstractInt; });
  const TypeId type = concrete != selectors.end() ? concrete->type : core::kI32;
  bool converted = true;
  for (Item& selector : selectors)
    converted &= ConvertTo(selector, type, "each selector of this 'switch'");
  if (!converted) return;

  const std::span<Item> cases = selectors.subspan(1);
  std::ranges::sort(cases, {},
                    [](const Item& item) { return std::pair(item.value.word(), item.span.begin); });
  for (size_t i = 1; i < cases.size(); ++i) {
    if (cases[i].value != cases[i - 1].value) continue;
    diagnostics_
        .Error(cases[i].span, Concat("there is already a case for ",
                                     module_.constants[cases[i].value.constant()].as_int()))
        .Note(cases[i - 1].span, "it is here");
  }
}

}  // namespace umber::wgsl::reader
