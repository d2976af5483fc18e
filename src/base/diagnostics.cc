#include "base/diagnostics.h"

#include <algorithm>
#include <utility>

namespace umber {

Diagnostics& Diagnostics::Report(Severity severity, Span span, std::string message) {
  last_was_kept_ = ++counts_[static_cast<int>(severity)] <= kMaxKept;
  if (last_was_kept_) kept_.push_back({severity, std::move(message), sources_->Locate(span), {}});
  return *this;
}

Diagnostics& Diagnostics::Error(Span span, std::string message) {
  return Report(Severity::kError, span, std::move(message));
}

Diagnostics& Diagnostics::InternalError(std::string message) {
  failed_internally_ = true;
  return Error({}, std::move(message.insert(0, "internal error: ")));
}

Diagnostics& Diagnostics::Note(Span span, std::string message) {
  if (last_was_kept_ && kept_.back().notes.size() < kMaxKept) {
    kept_.back().notes.push_back({std::move(message), sources_->Locate(span)});
  }
  return *this;
}

std::vector<Diagnostic> Diagnostics::Take() {
  last_was_kept_ = false;
  if (kept_.empty()) return {};

  std::stable_sort(kept_.begin(), kept_.end(), [](const Diagnostic& a, const Diagnostic& b) {
    if (a.location.file != b.location.file) return a.location.file < b.location.file;
    return a.location.offset < b.location.offset;
  });
  uint64_t left_out = 0;
  for (uint32_t count : counts_) left_out += count - std::min(count, kMaxKept);
  if (left_out != 0) {
    std::string message = std::to_string(left_out).append(" more not shown");
    kept_.push_back({Severity::kInfo, std::move(message), sources_->Locate({}), {}});
  }
  return std::exchange(kept_, {});
}

}  // namespace umber
