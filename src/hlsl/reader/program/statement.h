// A checked statement. Statements form lists, and a list that is a branch or a loop's body is a
// scope. Nesting is limited, except that `else if` chains may be any length.
#ifndef UMBER_HLSL_READER_PROGRAM_STATEMENT_H_
#define UMBER_HLSL_READER_PROGRAM_STATEMENT_H_

#include <cstdint>

#include "hlsl/reader/program/expression.h"

namespace umber::hlsl::reader {

enum class StmtKind : uint8_t {
  kBlock,       // body. A function's body is one.
  kExpression,  // expression
  kDeclare,     // variable: a local or a static local.
  kIf,          // expression (a bool), body, otherwise
  // expression (a bool, or null for true), body, step (or null). What a `for` starts with is a
  // statement before it.
  kFor,
  kWhile,    // expression, body
  kDoWhile,  // body, expression
  kSwitch,   // expression (an integer), body: a list that has every label, and starts with one.
  kCase,     // expression: a kConstant of the selector's type, or null for `default`.
  kBreak,
  kContinue,
  kReturn,  // expression, of the function's type, or null.
  kDiscard,
};

struct Stmt {
  StmtKind kind;
  bool covers_enum = false;  // A switch on an enum, with a label for each enumerator.
  core::Flags hint =
      0;  // kPreferFlat for [unroll] or [flatten], kPreferBranch for their opposites.
  TokenId token = TokenId::kNone;
  uint32_t unroll_count = 0;  // Of [unroll(n)].
  const Stmt* next = nullptr;
  const Expr* expression = nullptr;
  const Stmt* body = nullptr;  // Null if it is empty, as `otherwise` is.
  union {
    const Stmt* otherwise = nullptr;
    const Expr* step;
    const Variable* variable;
  };
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_STATEMENT_H_
