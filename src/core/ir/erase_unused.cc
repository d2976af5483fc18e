// Dead code removal, in place.
#include <utility>
#include <vector>

#include "core/analysis/pointers.h"
#include "core/ir/builder.h"

namespace umber::core {
namespace {

// In a loop, a store can come after the last load that sees it. Such a store is found only when
// the sweep has passed it, which makes another sweep necessary.
std::vector<uint8_t> FindUsed(const Module& module, const Body& body) {
  enum : uint8_t { kUnused, kUsed, kStoreSkipped };
  constexpr uint32_t kMaxSweeps = 4;
  std::vector<uint8_t> state(body.size());
  bool again = true;
  for (uint32_t sweep = 1; std::exchange(again, false); ++sweep) {
    for (uint32_t i = body.size(); i-- > 0;) {
      const Instruction instruction = body[i];
      if (state[i] != kUsed) {
        const Op op = instruction.op;
        if (op == Op::kVar || (module.InfoOf(op).effect < Effect::kWrites && op != Op::kParam)) {
          continue;
        }
        const bool may_skip = op == Op::kStore && sweep < kMaxSweeps;
        const Value variable = may_skip ? LocalVariableOf(body, instruction.pointer()) : Value();
        if (variable && state[variable.local()] != kUsed) {
          state[variable.local()] = kStoreSkipped;
          continue;
        }
        state[i] = kUsed;
      }
      for (const Value operand : instruction.operands) {
        if (!operand.is_local()) continue;
        if (const Value variable = LocalVariableOf(body, operand)) {
          again |= state[variable.local()] == kStoreSkipped;
          state[variable.local()] = kUsed;
        }
        state[operand.local()] = kUsed;
      }
    }
  }
  for (uint8_t& entry : state) entry = entry == kUsed;
  return state;
}

}  // namespace

void Builder::EraseUnused() {
  Body& body = function_.body;
  const std::vector<uint8_t> used = FindUsed(module_, body);
  std::vector<Value> moved(used.size());
  uint32_t size = 0;
  for (uint32_t i = 0; i < used.size(); ++i) {
    if (!used[i]) continue;
    moved[i] = Value::Local(size);
    if (size != i) {
      body.code_[size] = body.code_[i];
      body.origins_[size] = body.origins_[i];
      for (Value& operand : body.OperandsOf(body.code_[size])) {
        if (operand.is_local()) operand = moved[operand.local()];
      }
    }
    ++size;
  }
  Truncate(size);
}

}  // namespace umber::core
