#include "hlsl/reader/reporter.h"

#include <utility>

#include "base/concat.h"

namespace umber::hlsl::reader {

Reporter& Reporter::Error(TokenId token, std::string message) {
  ++problem_count_;
  origins_.Error(At(token), std::move(message));
  return *this;
}

bool Reporter::Warning(TokenId token, Warn kind, std::string_view message) {
  ++problem_count_;
  return warnings_.Report(kind, At(token), message, Index(token));
}

Reporter& Reporter::NotImplemented(TokenId token, std::string_view what) {
  return Error(token, Concat(what, " is not implemented"));
}

void Reporter::NotInSpirv(TokenId token, std::string message) {
  ++problem_count_;
  if (options_.for_spirv) {
    origins_.Error(At(token), std::move(message));
  } else if (!obstacles_.to_spirv) {
    obstacles_.to_spirv = {SpanOf(token), std::move(message)};
  }
}

void Reporter::NotInHlsl(TokenId token, std::string message) {
  ++problem_count_;
  if (!options_.for_spirv) {
    origins_.Error(At(token), std::move(message));
  } else if (!obstacles_.to_hlsl) {
    obstacles_.to_hlsl = {SpanOf(token), std::move(message)};
  }
}

Reporter& Reporter::Note(TokenId token, std::string message) {
  diagnostics().Note(SpanOf(token), std::move(message));
  return *this;
}

}  // namespace umber::hlsl::reader
