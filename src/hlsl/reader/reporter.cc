#include "hlsl/reader/reporter.h"

#include <utility>

#include "base/concat.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {

void Reporter::Report(Severity severity, TokenId token, std::string message) {
  if (token == TokenId::kNone) {
    diagnostics_.Report(severity, {}, std::move(message));
  } else {
    origins_.Report(severity, tokens_[Index(token)], std::move(message));
  }
}

Reporter& Reporter::Error(TokenId token, std::string message) {
  ++problem_count_;
  Report(Severity::kError, token, std::move(message));
  return *this;
}

bool Reporter::Warning(TokenId token, Warn kind, std::string_view message) {
  ++problem_count_;
  const std::optional<Severity> severity = warnings_.SeverityOf(kind, Index(token));
  if (severity) Report(*severity, token, Warnings::Label(kind, message));
  return severity.has_value();
}

Reporter& Reporter::NotImplemented(TokenId token, std::string_view what) {
  return Error(token, Concat(what, " is not implemented"));
}

void Reporter::NotInSpirv(TokenId token, std::string message) {
  ++problem_count_;
  if (options_.for_spirv) return Report(Severity::kError, token, std::move(message));
  if (!obstacles_.to_spirv) obstacles_.to_spirv = {SpanOf(token), std::move(message)};
}

void Reporter::NotInHlsl(TokenId token, std::string message) {
  ++problem_count_;
  if (!options_.for_spirv) return Report(Severity::kError, token, std::move(message));
  if (!obstacles_.to_hlsl) obstacles_.to_hlsl = {SpanOf(token), std::move(message)};
}

Reporter& Reporter::Note(TokenId token, std::string message) {
  diagnostics_.Note(SpanOf(token), std::move(message));
  return *this;
}

const ReadLimits& Reporter::limits() const { return options_.limits; }

}  // namespace umber::hlsl::reader
