#include "msl/writer/variable_uses.h"

#include <utility>

namespace umber::msl::writer {

void VariableUses::Add(core::FunctionId id, const core::Body& body) {
  if (added_++ == 0) globals_.reserve(32);
  const auto begin = static_cast<uint32_t>(globals_.size());
  const auto note = [&](core::GlobalId global) {
    if (std::exchange(latest_user_[global], added_) != added_) globals_.push_back(global);
  };
  for (uint32_t position = 0, size = body.size(); position < size; ++position) {
    for (const core::Value operand : body[position].operands) {
      if (operand.is_global()) {
        note(operand.global());
      } else if (operand.kind() == core::Value::Kind::kFunction &&
                 std::exchange(latest_caller_[operand.function()], added_) != added_) {
        const Range callee = ranges_.Get(operand.function());
        for (uint32_t i = callee.begin; i < callee.end; ++i) note(globals_[i]);
      }
    }
  }
  ranges_[id] = {begin, static_cast<uint32_t>(globals_.size())};
}

}  // namespace umber::msl::writer
