#include "core/optimize/sinking.h"

#include <algorithm>
#include <utility>

#include "core/transform/texture_tools.h"

namespace umber::core {
namespace {

// Values that are used farther away than this many scopes stay where they are.
constexpr uint32_t kMaxDistance = 16;

// These read their operands in other invocations too, which may not have taken the branch. An
// unknown function or instruction may do so.
bool ReadsNeighbours(const Instruction& instruction) {
  return TakesDerivatives(instruction) || instruction.op == Op::kCall ||
         Is(instruction.op, ops::kSubgroup | ops::kForeign);
}

// By position, all that goes into such an operand.
std::vector<bool> FindPinned(const Draft& draft, std::span<const Components> needed) {
  std::vector<bool> pinned(draft.size());
  std::vector<uint32_t> pending;
  const auto pin = [&](Value value) {
    value = draft.Resolve(value);
    if (!value.is_local() || pinned[value.local()]) return;
    pinned[value.local()] = true;
    pending.push_back(value.local());
  };
  for (uint32_t position = 0; position < draft.size(); ++position) {
    if (needed[position] == 0 || draft.nodes()[position].can_sink ||
        draft.body().op(position) == kPhi)
      continue;
    if (ReadsNeighbours(draft.body()[position])) pending.push_back(position);
  }
  while (!pending.empty()) {
    const uint32_t position = pending.back();
    pending.pop_back();
    for (const Value operand : draft.body()[position].operands) pin(operand);
    if (draft.body().op(position) != kPhi) continue;
    for (const Draft::Input& input : draft.InputsOf(draft.PhiAt(position))) pin(input.value);
  }
  return pinned;
}

class Sinker {
 public:
  Sinker(const Draft& draft, std::span<const Components> needed)
      : draft_(draft),
        scopes_(draft.scopes()),
        needed_(needed),
        around_uses_(draft.size(), Draft::kNone) {}

  std::vector<Sunk> Run() {
    for (const Draft::Phi& phi : draft_.phis()) {
      if (needed_[phi.position] == 0) continue;
      const uint32_t scope = draft_.ScopeOf(draft_.EntryOf(phi.construct));
      for (const Draft::Input& input : draft_.InputsOf(phi)) NoteUse(input.value, scope);
    }
    // An instruction's other users all come after it.
    std::vector<Sunk> sunk;
    const std::vector<bool> pinned = FindPinned(draft_, needed_);
    for (uint32_t position = draft_.size(); position-- > 0;) {
      if (needed_[position] == 0) continue;
      const uint32_t home = draft_.ScopeOf(position);
      const uint32_t scope = pinned[position] ? home : Destination(home, around_uses_[position]);
      if (scope != home) sunk.push_back({scopes_[scope].marker, position});
      for (const Value operand : draft_.body()[position].operands) NoteUse(operand, scope);
    }
    std::ranges::sort(sunk, {},
                      [](const Sunk& each) { return std::pair(each.marker, each.position); });
    return sunk;
  }

 private:
  // A scope's number is greater than those of the scopes around it.
  void NoteUse(Value value, uint32_t scope) {
    value = draft_.Resolve(value);
    if (!value.is_local() || !draft_.nodes()[value.local()].can_sink) return;
    uint32_t& around = around_uses_[value.local()];
    if (around == Draft::kNone) around = scope;
    for (uint32_t steps = 0; around != scope; ++steps) {
      if (around < scope) std::swap(around, scope);
      if (scope == 0 || steps == kMaxDistance) {
        around = 0;
        return;
      }
      around = scopes_[around].parent;
    }
  }

  uint32_t Destination(uint32_t home, uint32_t around) const {
    if (around == Draft::kNone) return home;
    uint32_t destination = around;
    for (uint32_t steps = 0; around != home; ++steps, around = scopes_[around].parent) {
      if (around < home || steps == kMaxDistance) return home;
      const Draft::Scope& scope = scopes_[around];
      if (draft_.constructs()[scope.construct].is_loop ||
          (scope.dissolved && around == destination)) {
        destination = scope.parent;
      }
    }
    return destination;
  }

  const Draft& draft_;
  const std::span<const Draft::Scope> scopes_;
  const std::span<const Components> needed_;
  std::vector<uint32_t> around_uses_;  // By position, the innermost scope that has all of them.
};

}  // namespace

std::vector<Sunk> FindSunk(const Draft& draft, std::span<const Components> needed) {
  return draft.constructs().empty() ? std::vector<Sunk>() : Sinker(draft, needed).Run();
}

}  // namespace umber::core
