// Numbers as the source writes them. Before HLSL 202x, one without a suffix has a literal type: it
// is worked with in 64 bits, and takes a real type from what it meets.
#ifndef UMBER_HLSL_READER_CHECK_LITERALS_H_
#define UMBER_HLSL_READER_CHECK_LITERALS_H_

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

// Integers wrap, and a float that an integer cannot hold gives the nearest that it can.
uint64_t ConvertNumber(Number number, Basic to);

// On literals. A comparison gives a bool. Nothing if the operator does not apply, or divides an
// integer by zero.
std::optional<Number> ApplyToLiteral(Operator op, Number operand);
std::optional<Number> ApplyToLiterals(Operator op, Number a, Number b);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_LITERALS_H_
