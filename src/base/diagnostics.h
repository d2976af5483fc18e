// Where readers and passes report problems.
#ifndef UMBER_BASE_DIAGNOSTICS_H_
#define UMBER_BASE_DIAGNOSTICS_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/compiler.h"
#include "base/source.h"
#include "umber/diagnostic.h"

namespace umber {

// Messages start in lower case, have no final full stop, and quote source text as 'name'.
class Diagnostics {
 public:
  // Past this many of a severity, reports are counted but not kept, so that hostile input cannot
  // make reporting slow.
  static constexpr uint32_t kMaxKept = 50;

  explicit Diagnostics(const Sources& sources) : sources_(&sources) {}

  UMBER_COLD Diagnostics& Report(Severity severity, Span span, std::string message);
  UMBER_COLD Diagnostics& Error(Span span, std::string message);
  // An error that is Umber's own fault.
  UMBER_COLD Diagnostics& InternalError(std::string message);
  // Adds to the last report.
  UMBER_COLD Diagnostics& Note(Span span, std::string message);

  const Sources& sources() const { return *sources_; }

  uint32_t error_count() const { return counts_[static_cast<int>(Severity::kError)]; }
  bool failed() const { return error_count() != 0; }
  bool failed_internally() const { return failed_internally_; }

  // Forgets all that was reported since `earlier` was copied from this.
  void GoBackTo(Diagnostics earlier) { *this = std::move(earlier); }

  // The reports, in source order.
  std::vector<Diagnostic> Take();

 private:
  const Sources* sources_;
  std::vector<Diagnostic> kept_;
  uint32_t counts_[3] = {};
  bool last_was_kept_ = false;
  bool failed_internally_ = false;
};

}  // namespace umber

#endif  // UMBER_BASE_DIAGNOSTICS_H_
