#include <functional>
#include <vector>

#include "core/analysis/structure.h"
#include "core/transform/switches.h"

namespace umber::core {
namespace {

class Merger {
 public:
  explicit Merger(const Body& body) : body_(body), structure_(body) {}

  Replacement Rewrite(Rewriter& b, const Instruction& instruction) {
    switch (instruction.op) {
      case Op::kSwitch: switches_.push_back({instruction.operand()}); return kKeep;
      case Op::kEndSwitch: switches_.pop_back(); return kKeep;
      case Op::kFallthrough: b.EndIf(); return kDone;
      default: return BeginCase(b, b.old_position());
    }
  }

 private:
  struct Switch {
    Value selector;
    Value entered = {};  // Whether control came in at one of this run's cases so far.
  };

  bool FallsThrough(uint32_t position) const {
    return body_.op(structure_.Next(position) - 1) == Op::kFallthrough;
  }

  // The values of this case and of those that it falls into. Also says if one is the default.
  Flags CollectValues(uint32_t position, std::vector<Value>& values) const {
    for (Flags flags = 0;; position = structure_.Next(position)) {
      const Instruction label = body_[position];
      values.insert(values.end(), label.operands.begin(), label.operands.end());
      flags |= label.flags;
      if (!FallsThrough(position)) return flags;
    }
  }

  Replacement BeginCase(Builder& b, uint32_t position) {
    const bool is_first = body_.op(position - 1) != Op::kFallthrough;
    if (!FallsThrough(position)) return is_first ? kKeep : kDone;

    Switch& current = switches_.back();
    std::vector<Value> values;
    if (is_first) {
      const Flags flags = CollectValues(position, values);
      b.Add(Op::kCase, kVoid, values, flags);
      current.entered = {};
    }
    const auto test = [&](Op comparison, Op join, std::span<const Value> labels) {
      for (const Value label : labels) {
        const Value outcome = b.Binary(comparison, current.selector, label);
        current.entered = current.entered ? b.Binary(join, current.entered, outcome) : outcome;
      }
    };
    if (body_[position].Has(kDefaultCase)) {
      values.clear();
      CollectValues(structure_.Next(position), values);
      current.entered = {};
      test(Op::kNotEqual, Op::kAnd, values);
    } else {
      test(Op::kEqual, Op::kOr, body_[position].operands);
    }
    b.If(current.entered ? current.entered : ConstId::kTrue);
    return kDone;
  }

  const Body& body_;
  const Structure structure_;
  std::vector<Switch> switches_;
};

}  // namespace

void MergeFallthrough(PassContext& context) {
  Rewriter rewriter(context);
  for (const FunctionId id : context.module.live_functions) {
    if (!context.module.functions[id].features.Has(Op::kFallthrough)) continue;
    Merger merger(context.module.functions[id].body);
    rewriter.Rewrite(id, {Op::kSwitch, Op::kCase, Op::kFallthrough, Op::kEndSwitch},
                     std::bind_front(&Merger::Rewrite, &merger));
  }
}

}  // namespace umber::core
