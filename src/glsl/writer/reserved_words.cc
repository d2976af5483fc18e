// The words that some version of GLSL, or an extension that the writer may ask for, gives a
// meaning.
#include <algorithm>

#include "absl/strings/ascii.h"
#include "glsl/writer/printer.h"
#include "text/word_lists.h"

namespace umber::glsl::writer {
namespace {

using text::Reservation;

// In each of these lists, a space follows each word. glslang misspells one function as `halh`.
constexpr std::string_view kPredeclaredWords =
    "EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive abs absoluteDifference acos "
    "acosh addSaturate all allInvocations allInvocationsEqual any anyInvocation asin asinh atan "
    "atanh atomicAdd atomicAnd atomicCompSwap atomicCounter atomicCounterAdd atomicCounterAnd "
    "atomicCounterCompSwap atomicCounterDecrement atomicCounterExchange atomicCounterIncrement "
    "atomicCounterMax atomicCounterMin atomicCounterOr atomicCounterSubtract atomicCounterXor "
    "atomicExchange atomicLoad atomicMax atomicMin atomicOr atomicStore atomicXor average "
    "averageRounded barrier bitCount bitfieldExtract bitfieldInsert bitfieldReverse ceil clamp "
    "controlBarrier controlBarrierArrive controlBarrierWait coopMatLoad coopMatMulAdd "
    "coopMatStore cos cosh countLeadingZeros countTrailingZeros cross dFdx dFdxCoarse dFdxFine "
    "dFdy dFdyCoarse dFdyFine degrees determinant distance dot doubleBitsToInt64 "
    "doubleBitsToUint64 equal exp exp2 faceforward findLSB findMSB float16BitsToInt16 "
    "float16BitsToUint16 floatBitsToInt floatBitsToUint floor fma fract frexp ftransform fwidth "
    "fwidthCoarse fwidthFine greaterThan greaterThanEqual groupMemoryBarrier halfBitsToInt16 "
    "halfBitsToUint16 halhBitsToInt16 imageAtomicAdd imageAtomicAnd imageAtomicCompSwap "
    "imageAtomicExchange imageAtomicLoad imageAtomicMax imageAtomicMin imageAtomicOr "
    "imageAtomicStore imageAtomicXor imageLoad imageSamples imageSize imageStore imulExtended "
    "int16BitsToFloat16 int16BitsToHalf int64BitsToDouble intBitsToFloat interpolateAtCentroid "
    "interpolateAtOffset interpolateAtSample inverse inversesqrt isinf isnan ldexp lessThan "
    "lessThanEqual log log2 matrixCompMult max max3 memoryBarrier memoryBarrierAtomicCounter "
    "memoryBarrierBuffer memoryBarrierImage memoryBarrierShared mid3 min min3 mix mod modf "
    "multiply32x16 noise1 noise2 noise3 noise4 normalize not notEqual outerProduct pack16 pack32 "
    "pack64 packDouble2x32 packFloat2x16 packHalf2x16 packInt2x16 packInt2x32 packInt4x16 "
    "packSnorm2x16 packSnorm4x8 packUint2x16 packUint2x32 packUint4x16 packUnorm2x16 packUnorm4x8 "
    "pow radians reflect refract round roundEven shadow1D shadow1DArray shadow1DArrayLod "
    "shadow1DLod shadow1DProj shadow1DProjLod shadow2D shadow2DArray shadow2DLod shadow2DProj "
    "shadow2DProjLod shadow2DRect shadow2DRectProj sign sin sinh smoothstep sqrt step "
    "subtractSaturate tan tanh texelFetch texelFetchOffset texture texture1DArrayLod texture1DLod "
    "texture1DProj texture1DProjLod texture2DArrayLod texture2DLod texture2DProj texture2DProjLod "
    "texture2DRectProj texture3DLod texture3DProj texture3DProjLod textureCubeLod textureGather "
    "textureGatherOffset textureGatherOffsets textureGrad textureGradOffset textureLod "
    "textureLodOffset textureOffset textureProj textureProjGrad textureProjGradOffset "
    "textureProjLod textureProjLodOffset textureProjOffset textureQueryLOD textureQueryLevels "
    "textureQueryLod textureSamples textureSize transpose trunc uaddCarry uint16BitsToFloat16 "
    "uint16BitsToHalf uint64BitsToDouble uintBitsToFloat umulExtended unpack16 unpack32 unpack8 "
    "unpackDouble2x32 unpackFloat2x16 unpackHalf2x16 unpackInt2x16 unpackInt2x32 unpackInt4x16 "
    "unpackSnorm2x16 unpackSnorm4x8 unpackUint2x16 unpackUint2x32 unpackUint4x16 unpackUnorm2x16 "
    "unpackUnorm4x8 usubBorrow ";

// `length` is here because a member of that name can be taken for the method. `char` and
// `pervertexNV` are keywords in NVIDIA's driver.
constexpr std::string_view kKeywords =
    "active asm atomic_uint attribute bool break buffer case cast centroid char class coherent "
    "common const continue default demote devicecoherent discard do double else enum extern "
    "external false filter fixed flat float float16_t float32_t float64_t for goto half highp if "
    "in inline inout input int int16_t int32_t int64_t int8_t interface invariant layout length "
    "long lowp mediump namespace noinline nonprivate noperspective out output packed partition "
    "patch pervertexNV precise precision public queuefamilycoherent readonly resource restrict "
    "return row_major sample sampler samplerExternalOES samplerShadow shadercallcoherent shared "
    "short sizeof smooth static struct subgroupcoherent subroutine superp switch template this "
    "true typedef uint uint16_t uint32_t uint64_t uint8_t uniform union unsigned using varying "
    "void volatile while workgroupcoherent writeonly VULKAN ";

// A vector's or a matrix's name is one of these and then its size.
constexpr std::string_view kNumericStems =
    "bvec dmat dvec f16mat f16vec f32mat f32vec f64mat f64vec fvec hvec i16vec i32vec i64vec "
    "i8vec ivec mat u16vec u32vec u64vec u8vec uvec vec ";

// An opaque type's name is perhaps `i`, `u`, `i64` or `u64`, one of kOpaqueStems, and then one of
// these.
constexpr std::string_view kShapes =
    "1D 1DArray 1DArrayShadow 1DShadow 2D 2DArray 2DArrayShadow 2DMS 2DMSArray 2DRect "
    "2DRectShadow 2DShadow 3D 3DRect Buffer Cube CubeArray CubeArrayShadow CubeShadow Input "
    "InputMS ";
constexpr std::string_view kOpaqueStems[] = {"image", "sampler", "subpass", "texture"};

constexpr std::string_view kLists[] = {kPredeclaredWords, kKeywords, kNumericStems, kShapes};
constexpr text::WordLists<10> kReservedWords(kLists);

bool IsVectorOrMatrix(std::string_view word) {
  const std::string_view stem = text::BeforeShape(word, '2');
  return !stem.empty() && kReservedWords.ListOf(stem) == kNumericStems.data();
}

bool IsOpaqueType(std::string_view word) {
  if (word.starts_with("i64image") || word.starts_with("u64image")) word.remove_prefix(3);
  if (word[0] == 'u' || (word[0] == 'i' && !word.starts_with("im"))) word.remove_prefix(1);
  for (const std::string_view stem : kOpaqueStems) {
    if (word.size() > stem.size() && word[0] == stem[0] && word.starts_with(stem)) {
      return kReservedWords.ListOf(word.substr(stem.size())) == kShapes.data();
    }
  }
  return false;
}

// A name with a number after it must not have the prefix either.
bool HasReservedPrefix(std::string_view word) {
  if (word[0] != 'g' && !absl::ascii_isupper(word[0])) return false;
  constexpr std::string_view kPrefixes[] = {"gl_", "GL_", kPaddingPrefix, kMacroPrefix};
  return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) {
    return word.starts_with(prefix) || word == prefix.substr(0, prefix.size() - 1);
  });
}

// Extensions have too many functions to list, but most have a subgroup's prefix or a vendor's
// suffix. None has an underscore, so a number after the name frees it.
bool LooksLikeExtension(std::string_view word) {
  constexpr std::string_view kSubgroup = "subgroup";
  constexpr std::string_view kVendors[] = {"AMD",   "ARB", "ARM", "EXT", "HUAWEI",
                                           "INTEL", "KHR", "NV",  "OES", "QCOM"};
  const bool has_prefix = word.size() > kSubgroup.size() && word.starts_with(kSubgroup) &&
                          absl::ascii_isupper(word[kSubgroup.size()]);
  const bool has_suffix =
      absl::ascii_isupper(word.back()) &&
      std::ranges::any_of(kVendors,
                          [&](std::string_view vendor) { return word.ends_with(vendor); }) &&
      std::ranges::any_of(word, absl::ascii_islower);
  return (has_prefix || has_suffix) && word.find('_') == std::string_view::npos;
}

}  // namespace

Reservation ReservationOf(std::string_view word) {
  if (HasReservedPrefix(word) || word.find("__") != std::string_view::npos) {
    return Reservation::kUnusable;
  }
  const char* const list = kReservedWords.ListOf(word);
  if (list == kPredeclaredWords.data()) return Reservation::kPredeclared;
  if (list == kKeywords.data() || IsVectorOrMatrix(word) || IsOpaqueType(word)) {
    return Reservation::kKeyword;
  }
  return LooksLikeExtension(word) ? Reservation::kPredeclared : Reservation::kNone;
}

}  // namespace umber::glsl::writer
