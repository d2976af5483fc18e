// Diagnostics as text, in the forms that editors read.
#ifndef UMBER_BASE_FORMAT_DIAGNOSTICS_H_
#define UMBER_BASE_FORMAT_DIAGNOSTICS_H_

#include <cstdint>
#include <span>
#include <string>

#include "umber/diagnostic.h"

namespace umber {

enum class PlaceStyle : uint8_t {
  kClang,  // file:3:7:
  kMsvc,   // file(3,7):
  kVi,     // file +3:7:
};

std::string FormatDiagnostics(std::span<const Diagnostic> diagnostics, bool color,
                              PlaceStyle style);

}  // namespace umber

#endif  // UMBER_BASE_FORMAT_DIAGNOSTICS_H_
