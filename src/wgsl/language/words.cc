#include "wgsl/language/words.h"

#include <algorithm>
#include <array>

#include "base/split.h"
#include "base/word_table.h"
#include "wgsl/language/builtin_names.h"

namespace umber::wgsl {
namespace {

using core::Scalar;
using core::TextureShape;

constexpr std::string_view kReservedWords =
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await "
    "become cast catch class co_await co_return co_yield coherent column_major common compile "
    "compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype "
    "delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external "
    "fallthrough filter final finally friend from fxgroup get goto groupshared highp impl "
    "implements import inline instanceof interface layout lowp macro macro_rules match mediump "
    "meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation "
    "non_coherent noncoherent noperspective null nullptr of operator package packoffset partition "
    "pass patch pixelfragment precise precision premerge priv protected pub public readonly ref "
    "regardless register reinterpret_cast require resource restrict self set shared sizeof smooth "
    "snorm static static_assert static_cast std subroutine super target template this "
    "thread_local throw trait try type typedef typeid typename typeof union unless unorm unsafe "
    "unsized use using varying virtual volatile wgsl where with writeonly yield";

// For f32, f16, i32 and u32 in turn: the scalar, then vectors by components.
constexpr std::string_view kVectorAliases =
    "f32 vec2f vec3f vec4f f16 vec2h vec3h vec4h i32 vec2i vec3i vec4i u32 vec2u vec3u vec4u";

// The generators, then the aliases for f32 and for f16, each by columns and then rows.
constexpr std::string_view kMatrices =
    "mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 "
    "mat2x2f mat2x3f mat2x4f mat3x2f mat3x3f mat3x4f mat4x2f mat4x3f mat4x4f "
    "mat2x2h mat2x3h mat2x4h mat3x2h mat3x3h mat3x4h mat4x2h mat4x3h mat4x4h";

template <typename Detail = uint32_t>
constexpr KnownWord Name(std::string_view text, Predeclared meaning, Detail detail = {}) {
  return {text, {TokenKind::kIdentifier, meaning, static_cast<uint16_t>(detail)}};
}

constexpr KnownWord kKeywords[] = {
#define UMBER_ROW(name, spelling) {spelling, {TokenKind::k##name}},
    UMBER_WGSL_KEYWORDS(UMBER_ROW)
#undef UMBER_ROW
};

constexpr KnownWord kNames[] = {
    Name("bool", Predeclared::kFixedType, core::kBool),
    Name("sampler", Predeclared::kSampler, false),
    Name("sampler_comparison", Predeclared::kSampler, true),
    Name("texture_depth_2d", Predeclared::kDepthTexture, TextureShape::k2d),
    Name("texture_depth_2d_array", Predeclared::kDepthTexture, TextureShape::k2dArray),
    Name("texture_depth_cube", Predeclared::kDepthTexture, TextureShape::kCube),
    Name("texture_depth_cube_array", Predeclared::kDepthTexture, TextureShape::kCubeArray),
    Name("texture_depth_multisampled_2d", Predeclared::kDepthTexture,
         TextureShape::k2dMultisampled),
    Name("texture_external", Predeclared::kExternalTexture),
    Name("vec2", Predeclared::kVector, VectorType(Scalar::kF32, 2)),
    Name("vec3", Predeclared::kVector, VectorType(Scalar::kF32, 3)),
    Name("vec4", Predeclared::kVector, VectorType(Scalar::kF32, 4)),
    Name("array", Predeclared::kArray),
    Name("binding_array", Predeclared::kBindingArray),
    Name("atomic", Predeclared::kAtomic),
    Name("ptr", Predeclared::kPointer),
    Name("buffer", Predeclared::kBuffer),
    Name("texture_1d", Predeclared::kSampledTexture, TextureShape::k1d),
    Name("texture_2d", Predeclared::kSampledTexture, TextureShape::k2d),
    Name("texture_2d_array", Predeclared::kSampledTexture, TextureShape::k2dArray),
    Name("texture_3d", Predeclared::kSampledTexture, TextureShape::k3d),
    Name("texture_cube", Predeclared::kSampledTexture, TextureShape::kCube),
    Name("texture_cube_array", Predeclared::kSampledTexture, TextureShape::kCubeArray),
    Name("texture_multisampled_2d", Predeclared::kSampledTexture, TextureShape::k2dMultisampled),
    Name("texture_storage_1d", Predeclared::kStorageTexture, TextureShape::k1d),
    Name("texture_storage_2d", Predeclared::kStorageTexture, TextureShape::k2d),
    Name("texture_storage_2d_array", Predeclared::kStorageTexture, TextureShape::k2dArray),
    Name("texture_storage_3d", Predeclared::kStorageTexture, TextureShape::k3d),
    Name("function", Predeclared::kSpace, core::Space::kFunction),
    Name("private", Predeclared::kSpace, core::Space::kPrivate),
    Name("workgroup", Predeclared::kSpace, core::Space::kWorkgroup),
    Name("uniform", Predeclared::kSpace, core::Space::kUniform),
    Name("storage", Predeclared::kSpace, core::Space::kStorage),
    Name("immediate", Predeclared::kSpace, core::Space::kImmediate),
    Name("read", Predeclared::kAccess, core::Access::kRead),
    Name("write", Predeclared::kAccess, core::Access::kWrite),
    Name("read_write", Predeclared::kAccess, core::Access::kReadWrite),
};

template <typename Visit>
constexpr void ForEachNumericTypeName(Visit visit) {
  std::string_view vectors = kVectorAliases;
  for (const Scalar scalar : {Scalar::kF32, Scalar::kF16, Scalar::kI32, Scalar::kU32}) {
    for (uint32_t components = 1; components <= 4; ++components) {
      visit(Name(TakeUntil(vectors, ' '), Predeclared::kFixedType, VectorType(scalar, components)));
    }
  }
  std::string_view matrices = kMatrices;
  for (uint32_t i = 0; !matrices.empty(); ++i) {
    const uint32_t set = i / 9;
    const core::TypeId type =
        MatrixType(set == 2 ? Scalar::kF16 : Scalar::kF32, 2 + i / 3 % 3, 2 + i % 3);
    visit(Name(TakeUntil(matrices, ' '), set == 0 ? Predeclared::kMatrix : Predeclared::kFixedType,
               type));
  }
}

template <typename Visit>
constexpr void ForEachKnownWord(Visit visit) {
  for (const KnownWord& keyword : kKeywords) visit(keyword);
  ForEachNumericTypeName(visit);
  for (const KnownWord& name : kNames) visit(name);
  for (uint32_t i = 0; i < std::size(kBuiltinFunctionNames); ++i) {
    visit(Name(kBuiltinFunctionNames[i], Predeclared::kBuiltinFunction, i));
  }
  for (uint32_t i = 1; i < Index(core::TexelFormat::kR64Uint); ++i) {
    visit(Name(core::kTexelFormatNames[i], Predeclared::kTexelFormat, i));
  }
  for (std::string_view reserved = kReservedWords; !reserved.empty();) {
    visit(KnownWord{TakeUntil(reserved, ' '), {TokenKind::kReserved}});
  }
}

constexpr uint32_t kWordCount = [] {
  uint32_t count = 0;
  ForEachKnownWord([&](const KnownWord&) { ++count; });
  return count;
}();

constexpr std::array<KnownWord, kWordCount> kWords = [] {
  std::array<KnownWord, kWordCount> words;
  uint32_t count = 0;
  ForEachKnownWord([&](const KnownWord& word) { words[count++] = word; });
  return words;
}();

constexpr auto kWordTable = [] {
  WordTable<12> table;
  for (uint32_t i = 0; i < kWordCount; ++i) table.Insert(kWords[i].text, i);
  return table;
}();

}  // namespace

Word LookUpWord(std::string_view text) {
  const uint32_t found = kWordTable.Find(text, [&](uint32_t i) { return kWords[i].text == text; });
  return found != kWordTable.kAbsent ? kWords[found].word : Word();
}

std::span<const KnownWord> KnownWords() { return kWords; }

std::string_view NameOf(Predeclared meaning, uint32_t detail) {
  const auto known = std::ranges::find_if(kWords, [&](const KnownWord& candidate) {
    return candidate.word.meaning == meaning && candidate.word.detail == detail;
  });
  return known != kWords.end() ? known->text : "";
}

}  // namespace umber::wgsl
