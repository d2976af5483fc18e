// Numbers as the source writes them. Before HLSL 202x, one without a suffix has a literal type: it
// is worked with in 64 bits, and takes a real type from what it meets.
#ifndef UMBER_HLSL_READER_PROGRAM_LITERALS_H_
#define UMBER_HLSL_READER_PROGRAM_LITERALS_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "hlsl/reader/program/expression.h"

namespace umber::hlsl::reader {

struct Number {
  Basic basic;
  uint64_t bits;  // As in a core::Constant.
};

// Nothing if the text is no number, or an integer that is too large. `h` gives kHalf.
std::optional<Number> ParseNumber(std::string_view text, bool has_literal_types);

// Of a literal with its quotes. Nothing unless it is one byte.
std::optional<uint8_t> ParseCharacter(std::string_view quoted);

// Integers wrap, and a float that an integer cannot hold gives the nearest that it can.
uint64_t ConvertNumber(Number number, Basic to);

// A comparison gives a bool, and a unary operation ignores `b`. Nothing if the operation does not
// apply, or divides an integer by zero.
std::optional<Number> ApplyToLiterals(core::Op op, Number a, Number b = {Basic::kLiteralInt, 0});

// The type that suits every constant in an expression of a literal's type, where nothing asks for
// another.
Basic DefaultBasic(const Expr& literal);

constexpr bool NeedsIntegers(core::Op op) {
  return IsShift(op) || IsOneOf(op, core::Op::kAnd, core::Op::kOr, core::Op::kXor);
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_LITERALS_H_
