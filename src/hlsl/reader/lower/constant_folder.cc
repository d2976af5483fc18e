#include "hlsl/reader/lower/constant_folder.h"

namespace umber::hlsl::reader {

Value ConstantFolder::Try(const Expr& expression) {
  const Value value = lowering_.Evaluate(expression);
  if (scratch_.body.size() != 0) lowering_.builder().Truncate(0);
  return value.is_constant() ? value : Value();
}

Value ConstantFolder::Fold(const Expr& expression) {
  Value value = Try(expression);
  while (!missing_.empty()) {
    FoldMissing();
    value = Try(expression);
  }
  return value;
}

void ConstantFolder::FoldMissing() {
  while (!missing_.empty()) {
    const size_t depth = missing_.size();
    const uint32_t entry = missing_.back();
    entries_[entry].started = true;
    const Value known = entries_[entry].value;
    const Value value = known ? known : Try(*entries_[entry].variable->initializer);
    if (missing_.size() > depth) continue;
    entries_[entry].value = value;
    missing_.pop_back();
  }
}

Value ConstantFolder::KnownValue(const Variable& variable) {
  const bool is_static =
      variable.storage == Storage::kStatic || variable.storage == Storage::kStaticLocal;
  // A method's `out` parameter can change even a local constant.
  const bool is_fixed = variable.Has(kConst) ? is_static || !program_is_whole_ || !variable.written
                                             : is_static && program_is_whole_ && !variable.written;
  const Expr* initializer = variable.initializer;
  if (!is_fixed || initializer == nullptr || (!is_static && variable.storage != Storage::kLocal)) {
    return {};
  }
  if (initializer->kind == ExprKind::kConstant) return initializer->constant;

  const uint64_t hash = HashMix(index_.seed(), reinterpret_cast<uintptr_t>(&variable));
  const auto matches = [&](uint32_t other) { return entries_[other].variable == &variable; };
  const uint32_t entry = index_.FindOrInsert(hash, matches, static_cast<uint32_t>(entries_.size()));
  if (entry == entries_.size()) entries_.push_back({&variable});
  // One that has been started and has no value is not constant, or depends on itself.
  if (!entries_[entry].started) missing_.push_back(entry);
  return entries_[entry].value;
}

void ConstantFolder::TrustUnwrittenStatics() {
  program_is_whole_ = true;
  for (Entry& entry : entries_) {
    // What a local's value came from may have turned out to be written.
    if (!entry.value || entry.variable->storage == Storage::kLocal) entry = {entry.variable};
  }
}

}  // namespace umber::hlsl::reader
