#include "core/optimize/sinking.h"

#include <algorithm>
#include <utility>

namespace umber::core {
namespace {

// Values that are used farther away than this many scopes stay where they are.
constexpr uint32_t kMaxDistance = 16;

// These read their operands in other invocations too, which may not have taken the branch.
bool ReadsNeighbours(Op op) {
  return IsTextureOp(op) || Is(op, ops::kDerivative | ops::kSubgroup | ops::kForeign);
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
    for (uint32_t position = draft_.size(); position-- > 0;) {
      if (needed_[position] == 0) continue;
      const uint32_t home = draft_.ScopeOf(position);
      const uint32_t scope = Destination(home, around_uses_[position]);
      if (scope != home) sunk.push_back({scopes_[scope].marker, position});
      const Instruction instruction = draft_.body()[position];
      // An unknown function may take derivatives.
      const bool pins = ReadsNeighbours(instruction.op) || instruction.op == Op::kCall;
      for (const Value operand : instruction.operands) NoteUse(operand, pins ? 0 : scope);
    }
    std::ranges::sort(sunk);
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
