// Variables in scope, and paths to their parts.
#include <algorithm>
#include <numeric>
#include <set>

#include "test/random/generator.h"
#include "test/random/nodes.h"

namespace umber::test::random {

std::vector<const Variable*> Generator::Visible() const {
  std::vector<const Variable*> visible;
  std::set<std::string_view> names;
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    for (const Variable* variable : *scope) {
      // One with no type is still being declared.
      if (names.insert(variable->name).second && variable->type != nullptr &&
          std::ranges::count(hidden_, variable) == 0) {
        visible.push_back(variable);
      }
    }
  }
  return visible;
}

Expression Generator::Mention(const Variable* variable) {
  if (std::ranges::count(scopes_[0], variable) != 0) function_->globals.insert(variable);
  return Named(variable);
}

bool Generator::CanSwizzle(const Type* from, const Type* wanted, Use use) const {
  const bool has_swizzles =
      from->shape == Shape::kVector || (from->shape == Shape::kMatrix && !is_wgsl());
  if (!has_swizzles || !wanted->scalar_or_vector() || wanted->scalar != from->scalar) return false;
  if (use == Use::kWrite) return wanted->count <= (is_wgsl() ? 1 : from->LaneCount());
  return use == Use::kRead;
}

bool Generator::Holds(const Type* whole, const Type* wanted, Use use) const {
  if (whole == wanted || CanSwizzle(whole, wanted, use)) return true;
  if (whole->scalar_or_vector()) return false;
  if (whole->element != nullptr) return Holds(whole->element, wanted, use);
  return std::ranges::any_of(whole->members,
                             [&](const Member& member) { return Holds(member.type, wanted, use); });
}

Expression Generator::Swizzle(const Expression& whole, const Type* wanted, Use use) {
  std::vector<int> picks(whole.type->LaneCount());
  std::iota(picks.begin(), picks.end(), 0);
  picks = dice_.Shuffled(picks);
  picks.resize(wanted->count);
  if (use == Use::kRead) picks.back() = dice_.Below(whole.type->LaneCount());
  return {.kind = Expression::kSwizzle, .type = wanted, .operands = {whole}, .picks = picks};
}

// Only in WGSL may it be out of range.
Expression Generator::Index(int count, int depth) {
  if (depth < 0 || dice_.OneIn(2)) return Number(Numeric(Scalar::kInt), dice_.Below(count));
  if (is_wgsl() && dice_.OneIn(3)) return RuntimeInteger(Numeric(AnyInteger()), depth);
  const Expression index =
      WithNumber(Value(Numeric(Scalar::kUint), depth), Operation::kRemainder, count);
  return Convert(index, AnyInteger());
}

// `whole` must hold the wanted type.
Expression Generator::Descend(const Expression& whole, const Type* wanted, Use use, int depth) {
  const Type* type = whole.type;
  const bool can_swizzle = CanSwizzle(type, wanted, use);
  if (type == wanted) return can_swizzle && dice_.OneIn(4) ? Swizzle(whole, wanted, use) : whole;

  std::vector<int> parts;
  for (int i = 0; i < type->count; ++i) {
    if (Holds(type->Part(i), wanted, use)) parts.push_back(i);
  }
  if (can_swizzle && (parts.empty() || dice_.OneIn(2))) return Swizzle(whole, wanted, use);
  Expression part = PartOf(whole, dice_.Pick(parts));
  if (part.kind == Expression::kIndex) part.operands[1] = Index(type->count, depth - 1);
  return Descend(part, wanted, use, depth);
}

std::optional<Expression> Generator::Place(const Type* wanted, Use use, int depth,
                                           const Filter& filter) {
  for (const Variable* variable : dice_.Shuffled(Visible())) {
    if (use == Use::kWrite && !variable->writable) continue;
    if (!Holds(variable->type, wanted, use) || (filter && !filter(*variable))) continue;
    if (variable->space >= Space::kUniform) fuel_ -= wanted->LaneCount();
    return Descend(Mention(variable), wanted, use, depth);
  }
  return std::nullopt;
}

// Some part of a variable that may be written. Failing that, the hash.
Expression Generator::AnyPlace(Use use, int depth) {
  for (const Variable* variable : dice_.Shuffled(Visible())) {
    if (!variable->writable) continue;
    const Type* type = AnyPartOf(variable->type, use);
    return *Place(type, use, depth, [&](const Variable& other) { return &other == variable; });
  }
  return Mention(hash_);
}

}  // namespace umber::test::random
