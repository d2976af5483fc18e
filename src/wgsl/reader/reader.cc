#include "wgsl/reader/reader.h"

#include <utility>

#include "base/stopwatch.h"
#include "core/ir/module.h"
#include "wgsl/reader/checker.h"
#include "wgsl/reader/lexer.h"
#include "wgsl/reader/parser.h"
#include "wgsl/reader/uniformity.h"

namespace umber::wgsl {

bool Read(const SourceFile& file, core::Module& module, Diagnostics& diagnostics,
          const Observer& observer) {
  Stopwatch stopwatch(observer);
  Tokens tokens;
  if (!Lex(file, module.symbols, diagnostics, tokens)) return false;
  stopwatch.Lap("Lex");

  Syntax syntax;
  if (!Parser(file, std::move(tokens), module.symbols, module.constants, diagnostics, syntax)
           .ParseModule()) {
    return false;
  }
  stopwatch.Lap("Parse");

  Checker(file, syntax, module, diagnostics).CheckModule();
  if (diagnostics.failed()) return false;
  stopwatch.Lap("Check");

  CheckUniformity(module, syntax.filters, diagnostics);
  stopwatch.Lap("Uniformity");
  return !diagnostics.failed();
}

}  // namespace umber::wgsl
