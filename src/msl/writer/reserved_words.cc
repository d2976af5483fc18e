// The names that MSL, C++ and Metal's library keep for themselves.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "msl/writer/printer.h"
#include "text/word_lists.h"

namespace umber::msl::writer {
namespace {

using text::Reservation;

// Keywords, macros, and the types that a struct's member could hide from the next.
constexpr std::string_view kKeywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t "
    "char32_t char8_t class co_await co_return co_yield compl concept const const_cast consteval "
    "constexpr constinit continue decltype default delete do double dynamic_cast else enum "
    "explicit export extern false final float for friend goto if inline int long mutable "
    "namespace new noexcept not not_eq nullptr operator or or_eq override private protected "
    "public register reinterpret_cast requires restrict return short signed sizeof static "
    "static_assert static_cast struct switch template this thread_local throw true try typedef "
    "typeid typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq "
    "kernel vertex fragment device constant thread threadgroup threadgroup_imageblock ray_data "
    "object_data coherent half bfloat uchar ushort uint ulong size_t ptrdiff_t intptr_t uintptr_t "
    "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t array descriptor sampler "
    "access atomic_int atomic_uint atomic_ulong texture1d texture1d_array texture2d "
    "texture2d_array texture2d_ms texture2d_ms_array texture3d texturecube texturecube_array "
    "texture_buffer depth2d depth2d_array depth2d_ms depth2d_ms_array depthcube depthcube_array "
    "assert defined offsetof NULL NAN INFINITY MAXFLOAT MAXHALF MAXBFLOAT HUGE_VAL HUGE_VALF "
    "HUGE_VALH HUGE_VALBF CHAR_BIT CHAR_MAX CHAR_MIN SCHAR_MAX SCHAR_MIN UCHAR_MAX SHRT_MAX "
    "SHRT_MIN USHRT_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX LLONG_MAX LLONG_MIN "
    "ULLONG_MAX SIZE_MAX FP_ILOGB0 FP_ILOGBNAN VARIABLE_NAME is_function_constant_defined ";

// What the library declares, which `using namespace metal` makes ambiguous.
constexpr std::string_view kLibraryNames =
    "main metal std simd fast precise raytracing compare_exchange as_type vec packed_vec matrix "
    "array_ref atomic atomic_bool atomic_float numeric_limits uniform make_uniform imageblock "
    "mesh mesh_grid_properties topology interpolant interpolation patch_control_point "
    "visible_function_table command_buffer render_command compute_command render_pipeline_state "
    "compute_pipeline_state primitive_type sparse_color tensor extents os_log abs absdiff acos "
    "acosh addsat all any asin asinh atan atan2 atanh ceil clamp clz copysign cos cosh cospi "
    "cross ctz determinant dfdx dfdy discard_fragment distance distance_squared divide dot exp "
    "exp10 exp2 extract_bits fabs faceforward fdim floor fma fmax fmax3 fmedian3 fmin fmin3 fmod "
    "fract frexp fwidth get_num_samples get_sample_position hadd ilogb insert_bits isfinite isinf "
    "isnan isnormal isordered isunordered ldexp length length_squared log log10 log2 mad24 madhi "
    "madsat max max3 median3 min min3 mix modf mul24 mulhi nextafter normalize popcount pow powr "
    "reflect refract reverse_bits rhadd rint rotate round rsqrt saturate select sign signbit sin "
    "sincos sinh sinpi smoothstep sqrt step subsat tan tanh tanpi transpose trunc is_null_texture "
    "threadgroup_barrier simdgroup_barrier mem_flags memory_order thread_scope memory_coherence "
    "bias level min_lod_clamp gradient2d gradient3d gradientcube component coord filter "
    "min_filter mag_filter mip_filter address s_address t_address r_address compare_func "
    "border_color max_anisotropy lod_clamp reduction conditional conditional_t enable_if "
    "enable_if_t is_same is_same_v is_signed is_unsigned is_integral is_floating_point "
    "is_arithmetic is_scalar is_vector is_array is_const is_pointer is_convertible make_signed "
    "make_unsigned remove_const remove_cv remove_reference true_type false_type integral_constant "
    "bool_constant declval extent rank r8unorm r8snorm r16unorm r16snorm rg8unorm rg8snorm "
    "rg16unorm rg16snorm rgba8unorm rgba8snorm rgba16unorm rgba16snorm srgba8unorm rgb10a2 "
    "rg11b10f rgb9e5 atomic_compare_exchange_weak_explicit atomic_max_explicit "
    "atomic_min_explicit atomic_thread_fence simd_ballot simd_vote simd_active_threads_mask "
    "quad_vote quad_ballot quad_active_threads_mask quad_all quad_any quad_and quad_or quad_xor "
    "quad_sum quad_product quad_min quad_max quad_is_first quad_broadcast quad_broadcast_first "
    "quad_shuffle quad_shuffle_xor quad_shuffle_up quad_shuffle_down quad_prefix_exclusive_sum "
    "quad_prefix_exclusive_product quad_prefix_inclusive_sum quad_prefix_inclusive_product "
    "atomic_load_explicit atomic_store_explicit atomic_fetch_add_explicit "
    "atomic_fetch_sub_explicit atomic_fetch_max_explicit atomic_fetch_min_explicit "
    "atomic_fetch_and_explicit atomic_fetch_or_explicit atomic_fetch_xor_explicit "
    "atomic_exchange_explicit simd_sum simd_all simd_and simd_any simd_broadcast "
    "simd_broadcast_first simd_max simd_min simd_product simd_or simd_xor simd_is_first "
    "simd_prefix_exclusive_sum simd_prefix_exclusive_product simd_prefix_inclusive_sum "
    "simd_prefix_inclusive_product simd_shuffle simd_shuffle_down simd_shuffle_up "
    "simd_shuffle_xor simd_is_helper_thread ";

// Each also has vectors or matrices, such as `float3`, `packed_float3` and `float3x3`.
constexpr std::string_view kScalars[] = {"bool",  "char",   "uchar", "short", "ushort",
                                         "int",   "uint",   "long",  "ulong", "half",
                                         "float", "bfloat", "double"};

// The library has families of macros and functions that start with these.
constexpr std::string_view kMacroPrefixes[] = {"METAL_", "MTL_", "M_",    "FLT_",
                                               "HALF_",  "DBL_", "BFLT_", "BFLOAT_"};
constexpr std::string_view kLibraryPrefixes[] = {
    "pack_float_to_",    "pack_half_to_", "unpack_snorm", "unpack_unorm", "memory_order_",
    "memory_coherence_", "thread_scope_", "simdgroup_",   "simd_shuffle_"};

constexpr std::string_view kLists[] = {kKeywords, kLibraryNames};
constexpr text::WordLists<11> kWords(kLists);

bool IsVectorOrMatrix(std::string_view word) {
  if (word.starts_with("packed_")) word.remove_prefix(word.find('_') + 1);
  const size_t shape = word.find_first_of("0123456789");
  return word.find_first_not_of("0123456789x", shape) == std::string_view::npos &&
         std::ranges::count(kScalars, word.substr(0, shape)) != 0;
}

// A name that has been given a number, as `M_PI_1` has, is in no family.
Reservation ReservationOfFamily(std::string_view word) {
  if (absl::ascii_isdigit(word.back()) && word[word.find_last_not_of("0123456789")] == '_')
    return Reservation::kNone;
  const auto starts = [&](std::string_view prefix) {
    return word[0] == prefix[0] && word.starts_with(prefix);
  };
  if (std::ranges::any_of(kMacroPrefixes, starts)) return Reservation::kKeyword;
  return std::ranges::any_of(kLibraryPrefixes, starts) ? Reservation::kPredeclared
                                                       : Reservation::kNone;
}

}  // namespace

Reservation ReservationOf(std::string_view word) {
  if (const char* list = kWords.ListOf(word)) {
    return list == kKeywords.data() ? Reservation::kKeyword : Reservation::kPredeclared;
  }
  // C++ keeps these for its library.
  if (word.size() > 1 && word[0] == '_' && word[1] >= 'A' && word[1] <= 'Z')
    return Reservation::kUnusable;
  if (absl::ascii_isdigit(word.back()) && IsVectorOrMatrix(word)) return Reservation::kKeyword;
  return word.find('_') != std::string_view::npos ? ReservationOfFamily(word) : Reservation::kNone;
}

}  // namespace umber::msl::writer
