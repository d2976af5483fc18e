// How a target language writes an operation, and when that needs parentheses.
#ifndef UMBER_TEXT_SPELLING_H_
#define UMBER_TEXT_SPELLING_H_

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/ir/features.h"
#include "text/buffer.h"

namespace umber::text {

// How tightly an expression binds, from loosest to tightest. The operators that readers often mix
// up share kBitwise, so that they get parentheses.
enum class Precedence : uint8_t {
  kAny,
  kLogical,
  kBitwise,
  kComparison,
  kAdditive,
  kMultiplicative,
  kUnary,
  kPostfix,
};

// Puts what is printed during its life in parentheses, if that binds too loosely.
class Parentheses {
 public:
  Parentheses(Buffer& out, Precedence own, Precedence needed)
      : out_(own < needed ? &out : nullptr) {
    if (out_ != nullptr) *out_ << '(';
  }
  Parentheses(const Parentheses&) = delete;
  Parentheses& operator=(const Parentheses&) = delete;
  ~Parentheses() {
    if (out_ != nullptr) *out_ << ')';
  }

 private:
  Buffer* out_;
};

// A built-in function, or an infix operator if it has another precedence than kPostfix.
struct Spelling {
  core::Op op;
  std::string_view text;
  Precedence precedence = Precedence::kPostfix;
};

// The operators that C-like languages agree on.
inline constexpr Spelling kOperators[] = {
    {core::Op::kAdd, " + ", Precedence::kAdditive},
    {core::Op::kSub, " - ", Precedence::kAdditive},
    {core::Op::kMul, " * ", Precedence::kMultiplicative},
    {core::Op::kDiv, " / ", Precedence::kMultiplicative},
    {core::Op::kRem, " % ", Precedence::kMultiplicative},
    {core::Op::kShl, " << ", Precedence::kBitwise},
    {core::Op::kShr, " >> ", Precedence::kBitwise},
    {core::Op::kAnd, " & ", Precedence::kBitwise},
    {core::Op::kOr, " | ", Precedence::kBitwise},
    {core::Op::kXor, " ^ ", Precedence::kBitwise},
    {core::Op::kEqual, " == ", Precedence::kComparison},
    {core::Op::kNotEqual, " != ", Precedence::kComparison},
    {core::Op::kLess, " < ", Precedence::kComparison},
    {core::Op::kLessEqual, " <= ", Precedence::kComparison},
    {core::Op::kGreater, " > ", Precedence::kComparison},
    {core::Op::kGreaterEqual, " >= ", Precedence::kComparison},
    {core::Op::kScale, " * ", Precedence::kMultiplicative},
    {core::Op::kMatrixAdd, " + ", Precedence::kAdditive},
    {core::Op::kMatrixSub, " - ", Precedence::kAdditive},
};

// The spelling of each opcode. One with no text needs code of its own.
class Spellings {
 public:
  // A target's own rows overrule kOperators.
  constexpr explicit Spellings(std::span<const Spelling> rows) {
    for (const Spelling& row : kOperators) by_op_[Index(row.op)] = row;
    for (const Spelling& row : rows) by_op_[Index(row.op)] = row;
  }

  constexpr const Spelling& operator[](core::Op op) const { return by_op_[Index(op)]; }

  constexpr core::Features Opcodes() const {
    core::Features opcodes;
    for (const Spelling& row : by_op_) {
      if (!row.text.empty()) opcodes.Add(row.op);
    }
    return opcodes;
  }

 private:
  std::array<Spelling, core::kOpCount> by_op_ = {};
};

inline constexpr std::string_view kComponents = "xyzw";

}  // namespace umber::text

#endif  // UMBER_TEXT_SPELLING_H_
