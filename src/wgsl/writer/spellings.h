// How WGSL spells each operation. A guarded operation is WGSL's own, and so serves for the raw one.
#ifndef UMBER_WGSL_WRITER_SPELLINGS_H_
#define UMBER_WGSL_WRITER_SPELLINGS_H_

#include <array>

#include "text/printer.h"
#include "wgsl/language/builtin_names.h"
#include "wgsl/writer/dialect.h"

namespace umber::wgsl::writer {

// The spelling of an operation that PrintBuiltin has code for.
inline constexpr std::string_view kByHand = "?";

inline constexpr text::Spelling kOtherSpellings[] = {
    {Op::kDivGuarded, " / ", text::Precedence::kMultiplicative},
    {Op::kRemGuarded, " % ", text::Precedence::kMultiplicative},
    {Op::kShlGuarded, " << ", text::Precedence::kBitwise},
    {Op::kShrGuarded, " >> ", text::Precedence::kBitwise},
    {Op::kMatrixMul, " * ", text::Precedence::kMultiplicative},
    {Op::kMaxNumber, "max"},
    {Op::kMinNumber, "min"},
    {Op::kExtractBitsGuarded, "extractBits"},
    {Op::kInsertBitsGuarded, "insertBits"},
    {Op::kTextureDimensionsGuarded, "textureDimensions"},
    {Op::kTextureLoad, "textureLoad"},
    {Op::kBufferNarrow, kByHand},
    {Op::kCall, kByHand},
    {Op::kConstruct, kByHand},
    {Op::kConvertGuarded, kByHand},
    {Op::kOverrideValue, kByHand},
    {Op::kSpecConstant, kByHand},
    {Op::kSplat, kByHand},
    // Several functions share each of these opcodes.
    {Op::kAtomicMax, "atomicMax"},
    {Op::kAtomicMin, "atomicMin"},
    {Op::kTextureGather, "textureGather"},
    {Op::kTextureSample, "textureSample"},
};

inline constexpr text::Spellings kSpellings = [] {
  constexpr size_t kFunctions = std::size(kBuiltinFunctionNames);
  std::array<text::Spelling, kFunctions + std::size(kOtherSpellings)> rows = {};
  for (size_t i = 0; i < kFunctions; ++i) {
    rows[i] = {kBuiltinFunctionOps[i], kBuiltinFunctionNames[i]};
  }
  std::ranges::copy(kOtherSpellings, rows.begin() + kFunctions);
  return text::Spellings(rows);
}();

inline constexpr core::Features kPrintedOpcodes =
    text::kCommonOpcodes | kSpellings.Opcodes() |
    core::Features{Op::kLoopGuarded, Op::kAccessGuarded, Op::kIndexGuarded, Op::kDiscard,
                   Op::kUnreachable};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_SPELLINGS_H_
