// The words that WGSL gives a meaning to: keywords, reserved words and predeclared names. The
// table is built at compile time, so a module pays only for the words that it uses.
#ifndef UMBER_WGSL_LANGUAGE_WORDS_H_
#define UMBER_WGSL_LANGUAGE_WORDS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "core/type/type.h"
#include "wgsl/language/token.h"

namespace umber::wgsl {

enum class Predeclared : uint8_t {
  kNone,
  kBuiltinFunction,  // Its place in kBuiltinFunctionNames.
  // Types.
  kFixedType,        // Its TypeId.
  kSampler,          // Whether it compares.
  kDepthTexture,     // Its TextureShape.
  kExternalTexture,  //
  // Type generators.
  kVector,          // The TypeId of its f32 form.
  kMatrix,          // The TypeId of its f32 form.
  kArray,           //
  kBindingArray,    //
  kAtomic,          //
  kPointer,         //
  kBuffer,          //
  kSampledTexture,  // Its TextureShape.
  kStorageTexture,  // Its TextureShape.
  // Enumerants, each with its value.
  kSpace,
  kAccess,
  kTexelFormat,
};

constexpr bool IsTypeGenerator(Predeclared meaning) {
  return meaning >= Predeclared::kVector && meaning <= Predeclared::kStorageTexture;
}

struct Word {
  TokenKind token = TokenKind::kIdentifier;
  Predeclared meaning = Predeclared::kNone;
  uint16_t detail = 0;  // See Predeclared.
  uint32_t size = 0;    // Of its text. The lexer sets it.
};

struct KnownWord {
  std::string_view text;
  Word word;
};

// An ordinary identifier if the text is not known.
Word LookUpWord(std::string_view text);

std::span<const KnownWord> KnownWords();

// The name with this meaning. A linear search, for messages.
std::string_view NameOf(Predeclared meaning, uint32_t detail);

}  // namespace umber::wgsl

#endif  // UMBER_WGSL_LANGUAGE_WORDS_H_
