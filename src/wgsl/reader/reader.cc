#include "wgsl/reader/reader.h"

#include <utility>

#include "base/budget.h"
#include "base/concat.h"
#include "base/stopwatch.h"
#include "core/ir/module.h"
#include "wgsl/language/uniformity/uniformity.h"
#include "wgsl/reader/check/checker.h"
#include "wgsl/reader/language_features.h"
#include "wgsl/reader/limits.h"
#include "wgsl/reader/syntax/lexer.h"
#include "wgsl/reader/syntax/parser.h"

namespace umber::wgsl::reader {
namespace {

bool ReadModule(const SourceFile& file, const ReadOptions& options, UnreachableCode unreachable,
                core::Module& module, Diagnostics& diagnostics) {
  if (const uint32_t limit = MaxSourceBytes(options.limits); file.text.size() > limit) {
    diagnostics.Error({}, Concat("the source is longer than the limit of ", limit, " bytes"));
    return false;
  }
  Stopwatch stopwatch(options.observer);
  Tokens tokens;
  if (!Lex(file, module.symbols, diagnostics, tokens)) return false;
  if (const uint32_t limit = options.limits.tokens; tokens.count - 1 > limit) {
    diagnostics.Error({}, Concat("the source is longer than the limit of ", limit, " tokens"));
    return false;
  }
  stopwatch.Lap("Lex");

  Syntax syntax = {FindUnavailable(options), options.limits};
  if (!Parser(file, std::move(tokens), module.symbols, module.constants, diagnostics, syntax)
           .ParseModule()) {
    return false;
  }
  stopwatch.Lap("Parse");

  Checker checker(file, syntax, module, diagnostics, unreachable);
  checker.CheckModule();
  if (diagnostics.failed()) return false;
  if (options.warn_of_unreachable_code) checker.WarnOfUnreachableCode();
  stopwatch.Lap("Check");
  if (unreachable == UnreachableCode::kKept) return true;

  CheckUniformity(module, syntax.filters,
                  !syntax.unavailable.features.Has(LanguageFeature::kSubgroupUniformity),
                  MaxUniformityNodes(options.limits), diagnostics);
  module.follows_webgpu_rules = true;
  module.is_uniform = syntax.filters.empty();
  stopwatch.Lap("Uniformity");
  return !diagnostics.failed();
}

}  // namespace

bool Read(const SourceFile& file, const ReadOptions& options, core::Module& module,
          Diagnostics& diagnostics) {
  return ReadModule(file, options, UnreachableCode::kDropped, module, diagnostics);
}

bool ReadWithUnreachableCode(const SourceFile& file, const ReadLimits& limits, core::Module& module,
                             Diagnostics& diagnostics) {
  return ReadModule(file,
                    {.binding_arrays = true, .warn_of_unreachable_code = false, .limits = limits},
                    UnreachableCode::kKept, module, diagnostics);
}

}  // namespace umber::wgsl::reader
