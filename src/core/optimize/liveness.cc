#include "core/optimize/liveness.h"

#include <utility>

namespace umber::core {
namespace {

// Each component of the result depends only on the same component of each operand of its width.
constexpr Features kComponentWise =
    Features::With(ops::kComputes | ops::kMath | ops::kCompares | ops::kDerivative) -
    Features{Op::kMatrixMul, Op::kCross, Op::kFaceForward, Op::kNormalize, Op::kReflect,
             Op::kRefract,
             // A dead component would become zero, which may not divide.
             Op::kDiv, Op::kRem};

constexpr Components Bit(uint32_t component) { return static_cast<Components>(1 << component); }

// 1 for a scalar, and 0 for what is not followed by components.
uint32_t WidthOf(const Draft& draft, TypeId type) {
  const Type info = draft.types()[type];
  return info.scalar_or_vector() && info.count <= kMaxComponents ? info.count : 0;
}

class Marker {
 public:
  explicit Marker(const Draft& draft)
      : draft_(draft), needed_(draft.size()), live_constructs_(draft.constructs().size()) {}

  std::vector<Components> Run() && {
    for (const uint32_t root : draft_.roots()) Need(root, kAllComponents);
    while (!pending_.empty()) {
      const uint32_t position = pending_.back();
      pending_.pop_back();
      Visit(position);
    }
    return std::move(needed_);
  }

 private:
  void Need(uint32_t position, Components components) {
    if ((components & ~needed_[position]) == 0 || draft_.nodes()[position].is_overwritten) return;
    needed_[position] |= components;
    pending_.push_back(position);
  }

  void Need(Value value, Components components) {
    value = draft_.Resolve(value);
    if (value.is_local()) Need(value.local(), components);
  }

  void NeedList(uint32_t first) {
    for (uint32_t next = first; next != Draft::kNone; next = draft_.nodes()[next].detail)
      Need(next, kAllComponents);
  }

  void NeedConstruct(uint32_t construct) {
    if (construct == Draft::kNone || live_constructs_[construct]) return;
    live_constructs_[construct] = true;
    NeedList(draft_.constructs()[construct].first_instruction);
  }

  void Visit(uint32_t position) {
    const Instruction instruction = draft_.body()[position];
    NeedConstruct(draft_.ConstructAround(position));
    if (instruction.op == kPhi) {
      const Draft::Phi& phi = draft_.PhiAt(position);
      NeedConstruct(phi.construct);
      for (const Draft::Input& input : draft_.InputsOf(phi)) Need(input.value, needed_[position]);
      return;
    }
    if (instruction.op == Op::kVar) NeedList(draft_.nodes()[position].detail);
    for (uint32_t i = 0; i < instruction.operands.size(); ++i) {
      const Value operand = instruction.operands[i];
      if (operand.is_local()) Need(operand, NeededOf(draft_, instruction, i, needed_[position]));
    }
  }

  const Draft& draft_;
  std::vector<Components> needed_;
  std::vector<bool> live_constructs_;
  std::vector<uint32_t> pending_;
};

}  // namespace

Components NeededOf(const Draft& draft, const Instruction& instruction, uint32_t operand,
                    Components of_result) {
  const Op op = instruction.op;
  if (!Is(op, ops::kMoves) && (of_result == kAllComponents || !kComponentWise.Has(op)))
    return kAllComponents;
  const uint32_t width = WidthOf(draft, draft.TypeOf(instruction.argument(operand)));
  const uint32_t result_width = WidthOf(draft, instruction.type);
  if (width == 0 || result_width == 0) return kAllComponents;
  uint32_t needed = 0;
  uint32_t start = 0;  // Of the operand, among the components of all of them.
  if (op == Op::kConstruct || op == Op::kShuffle) {
    for (uint32_t i = 0; i < operand; ++i)
      start += draft.types()[draft.TypeOf(instruction.argument(i))].count;
  }
  switch (op) {
    case Op::kExtract: return Bit(instruction.argument(1).literal());
    case Op::kConstruct: needed = of_result >> start; break;
    case Op::kInsert: {
      const Components inserted = Bit(instruction.argument(2).literal());
      needed = operand == 0 ? of_result & ~inserted : (of_result & inserted) != 0;
      break;
    }
    case Op::kSwizzle:
    case Op::kShuffle:
      for (uint32_t i = 0; i < result_width; ++i) {
        if ((of_result & Bit(i)) != 0)
          needed |= 1U << instruction.operands.last(result_width)[i].literal();
      }
      needed >>= start;
      break;
    default:
      return kComponentWise.Has(op) && width == result_width && width > 1 ? of_result
                                                                          : kAllComponents;
  }
  const uint32_t all = Bit(width) - 1U;
  return (needed & all) == all ? kAllComponents : static_cast<Components>(needed & all);
}

std::vector<Components> FindNeeded(const Draft& draft) { return Marker(draft).Run(); }

}  // namespace umber::core
