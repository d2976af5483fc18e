#include "core/optimize/finish.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "core/optimize/liveness.h"
#include "core/optimize/sinking.h"

namespace umber::core {
namespace {

class Finisher {
 public:
  Finisher(const Draft& draft, Function& result)
      : draft_(draft),
        b_(draft.module(), result),
        needed_(FindNeeded(draft)),
        values_(draft.size()) {
    const auto size = static_cast<uint32_t>(draft.size() + 2 * draft.phis().size());
    result.body.Reserve(size, size);
  }

  void Run() {
    ListPhisByEdge();
    const std::vector<Sunk> sunk = FindSunk(draft_, needed_);
    std::vector<bool> is_sunk(draft_.size());
    for (const Sunk& each : sunk) is_sunk[each.position] = true;
    auto next_sunk = sunk.begin();
    for (uint32_t at = 0; at != Draft::kNone; at = draft_.nodes()[at].next) {
      if ((needed_[at] == 0 && draft_.body().op(at) != kEdge) || is_sunk[at]) continue;
      Add(at);
      for (; next_sunk != sunk.end() && next_sunk->marker == at; ++next_sunk)
        Add(next_sunk->position);
    }
    const uint32_t size = b_.body().size();
    if (size == 0 || !IsJump(b_.body().op(size - 1))) b_.Add(Op::kUnreachable);
  }

 private:
  // What an edge does for one phi: it declares its variable, or stores a value to it.
  struct Move {
    uint32_t edge;
    bool is_store;
    uint32_t phi;
    Value value;
  };

  void ListPhisByEdge() {
    for (uint32_t i = 0; i < draft_.phis().size(); ++i) {
      const Draft::Phi& phi = draft_.phis()[i];
      if (needed_[phi.position] == 0) continue;
      moves_.push_back({draft_.constructs()[phi.construct].entry, false, i, {}});
      for (const Draft::Input& input : draft_.InputsOf(phi)) {
        if (input.value) moves_.push_back({input.edge, true, i, input.value});
      }
    }
    // Edges are added in program order.
    std::ranges::sort(moves_, {}, [](const Move& move) {
      return std::tuple(move.edge, move.is_store, move.phi);
    });
  }

  void Add(uint32_t position) {
    const Body& body = draft_.body();
    b_.set_location(body.location(position));
    if (body.op(position) == kEdge) return AddEdge(position);
    values_[position] = body.op(position) == kPhi
                            ? b_.Load(variables_[draft_.nodes()[position].detail])
                            : b_.Name(Copy(position), body.name(position));
  }

  void AddEdge(uint32_t edge) {
    for (; next_move_ < moves_.size() && moves_[next_move_].edge == edge; ++next_move_) {
      const Move& move = moves_[next_move_];
      const Draft::Phi& phi = draft_.phis()[move.phi];
      Value& variable = variables_[move.phi];
      if (move.is_store) {
        b_.Store(variable, Map(move.value));
        continue;
      }
      const TypeId pointer = PointerType(Space::kFunction, draft_.body().type(phi.position));
      variable = b_.Add(Op::kVar, pointer, {}, phi.place);
      b_.Name(variable, draft_.body().name(phi.position));
    }
  }

  // Any value will do for one of which no component is needed.
  Value Map(Value value) {
    value = draft_.Resolve(value);
    if (!value.is_local()) return value;
    return needed_[value.local()] != 0 ? values_[value.local()] : b_.Zero(draft_.TypeOf(value));
  }

  Value Copy(uint32_t position) {
    const Instruction instruction = draft_.body()[position];
    if (instruction.op == Op::kInsert && NeededOf(draft_, instruction, 1, needed_[position]) == 0) {
      return Map(instruction.base());
    }
    const uint32_t size = b_.body().size();
    const bool ends_empty_part =
        (instruction.op == Op::kEndIf && b_.body().op(size - 1) == Op::kElse) ||
        (instruction.op == Op::kEndLoop && b_.body().op(size - 1) == Op::kContinuing);
    if (ends_empty_part) b_.Truncate(size - 1);
    operands_.clear();
    for (const Value operand : instruction.operands) operands_.push_back(Map(operand));
    return b_.Add(instruction.op, instruction.type, operands_, instruction.flags);
  }

  const Draft& draft_;
  Builder b_;
  const std::vector<Components> needed_;
  std::vector<Value> values_;  // By position in the draft.
  std::vector<Value> variables_ = std::vector<Value>(draft_.phis().size());
  std::vector<Move> moves_;
  size_t next_move_ = 0;
  std::vector<Value> operands_;
};

}  // namespace

Function Finish(const Draft& draft, const Function& original) {
  Function result = {original.name, original.return_type, original.span};
  if (original.features.Has(Trait::kLongVector)) result.features.Add(Trait::kLongVector);
  Finisher(draft, result).Run();
  return result;
}

}  // namespace umber::core
