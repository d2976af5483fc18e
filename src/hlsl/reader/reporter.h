// Reports problems at tokens, for every stage of the reader after the preprocessor.
#ifndef UMBER_HLSL_READER_REPORTER_H_
#define UMBER_HLSL_READER_REPORTER_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/compiler.h"
#include "hlsl/reader/abi.h"
#include "hlsl/reader/origins.h"
#include "hlsl/reader/warnings.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {

class Reporter {
 public:
  Reporter(std::span<const Token> tokens, const HlslReadOptions& options, Origins& origins,
           const Warnings& warnings, Obstacles& obstacles)
      : tokens_(tokens),
        options_(options),
        origins_(origins),
        warnings_(warnings),
        obstacles_(obstacles) {}

  UMBER_COLD Reporter& Error(TokenId token, std::string message);
  // The options and pragmas may silence it, or make it an error. Returns whether it is reported.
  UMBER_COLD bool Warning(TokenId token, Warn kind, std::string_view message);
  // An error that says "`what` is not implemented".
  UMBER_COLD Reporter& NotImplemented(TokenId token, std::string_view what);
  // Each is an error whenever the shader is to be written in that language: at once if that is what
  // it is read for, and otherwise only if it is generated.
  UMBER_COLD void NotInSpirv(TokenId token, std::string message);
  UMBER_COLD void NotInHlsl(TokenId token, std::string message);
  // Adds to the last report.
  UMBER_COLD Reporter& Note(TokenId token, std::string message);

  // For code that reports by source offset.
  Diagnostics& diagnostics() const { return origins_.diagnostics(); }
  const ReadLimits& limits() const { return options_.limits; }
  bool failed() const { return origins_.failed(); }
  // Of all that it has been told, even if that was silenced.
  uint32_t problem_count() const { return problem_count_; }

  bool IsNumber(TokenId token) const { return At(token).kind == TokenKind::kNumber; }

  // Where the token is written, or else the outermost macro that it comes from.
  SourceOffset Offset(TokenId token) const { return origins_.OutermostOffset(At(token)); }
  Span SpanOf(TokenId token) const { return Span::At(Offset(token)); }

 private:
  Token At(TokenId token) const {
    return token == TokenId::kNone ? Token() : tokens_[Index(token)];
  }

  std::span<const Token> tokens_;
  const HlslReadOptions& options_;
  Origins& origins_;
  const Warnings& warnings_;
  Obstacles& obstacles_;
  uint32_t problem_count_ = 0;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_REPORTER_H_
