#include "hlsl/reader/reader.h"

#include <utility>

#include "base/concat.h"
#include "base/stopwatch.h"
#include "hlsl/reader/check/check.h"
#include "hlsl/reader/preprocessor/preprocessor.h"

namespace umber::hlsl::reader {

bool Read(std::string source, const HlslReadOptions& options, Sources& sources,
          core::Module& module, Diagnostics& diagnostics) {
  Stopwatch stopwatch(options.observer);
  Origins origins(sources, module.symbols, diagnostics);
  std::vector<Token> tokens =
      Preprocess(std::move(source), options, module.symbols, origins, diagnostics);
  if (options.profile.empty()) diagnostics.Error({}, "HLSL needs a profile, such as 'ps_6_0'");
  if (diagnostics.failed()) return false;
  stopwatch.Lap("Preprocess");

  const std::vector<PackMatrix> pragmas = TakePragmas(tokens, module.symbols);
  Token end = tokens.empty() ? Token() : tokens.back();
  end.kind = TokenKind::kEnd;
  tokens.push_back(end);
  Reporter reporter(tokens, options, origins, diagnostics);
  Program program{options, *ParseProfile(options.profile), reporter, module};
  const Decls declarations = Parse(tokens, module.symbols, reporter, program.arena);
  if (diagnostics.failed()) return false;
  stopwatch.Lap("Parse");

  Lowerer lowerer(program);
  Check(declarations, pragmas, tokens.size(), program, lowerer);
  if (diagnostics.failed()) return false;
  stopwatch.Lap("Check");

  lowerer.LowerEntryPoints();
  stopwatch.Lap("Lower");
  return !diagnostics.failed();
}

}  // namespace umber::hlsl::reader
