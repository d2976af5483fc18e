// How WGSL spells each operation. A guarded operation is WGSL's own, and so serves for the raw one.
#ifndef UMBER_WGSL_WRITER_SPELLINGS_H_
#define UMBER_WGSL_WRITER_SPELLINGS_H_

#include <array>

#include "text/printer.h"
#include "wgsl/language/builtin_names.h"

namespace umber::wgsl::writer {

// The spelling of an operation that PrintBuiltin has code for.
inline constexpr std::string_view kByHand = "?";

inline constexpr text::Spelling kOtherSpellings[] = {
    {core::Op::kDivGuarded, " / ", text::Precedence::kMultiplicative},
    {core::Op::kRemGuarded, " % ", text::Precedence::kMultiplicative},
    {core::Op::kShlGuarded, " << ", text::Precedence::kBitwise},
    {core::Op::kShrGuarded, " >> ", text::Precedence::kBitwise},
    {core::Op::kMatrixMul, " * ", text::Precedence::kMultiplicative},
    {core::Op::kMaxNumber, "max"},
    {core::Op::kMinNumber, "min"},
    {core::Op::kExtractBitsGuarded, "extractBits"},
    {core::Op::kInsertBitsGuarded, "insertBits"},
    {core::Op::kTextureDimensionsGuarded, "textureDimensions"},
    {core::Op::kTextureLoad, "textureLoad"},
    {core::Op::kBufferNarrow, kByHand},
    {core::Op::kCall, kByHand},
    {core::Op::kConstruct, kByHand},
    {core::Op::kConvertGuarded, kByHand},
    {core::Op::kOverrideValue, kByHand},
    {core::Op::kSpecConstant, kByHand},
    {core::Op::kSplat, kByHand},
    // Several functions share each of these opcodes.
    {core::Op::kAtomicMax, "atomicMax"},
    {core::Op::kAtomicMin, "atomicMin"},
    {core::Op::kTextureGather, "textureGather"},
    {core::Op::kTextureSample, "textureSample"},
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
    core::Features{core::Op::kLoopGuarded, core::Op::kAccessGuarded, core::Op::kIndexGuarded,
                   core::Op::kDiscard, core::Op::kUnreachable};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_SPELLINGS_H_
