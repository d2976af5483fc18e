// The vocabulary that the text IR's printer and parser share. docs/text-ir.md shows the syntax.
#ifndef UMBER_CORE_IR_TEXT_SYNTAX_H_
#define UMBER_CORE_IR_TEXT_SYNTAX_H_

#include <iterator>
#include <string_view>

#include "core/ir/module.h"

namespace umber::core::text {

// A name is a sigil, then the source's name or a number. `.N` tells equal names apart.
inline constexpr char kLocalSigil = '%';
inline constexpr char kGlobalSigil = '@';  // Functions too.
inline constexpr char kStructSigil = '$';
inline constexpr char kOverrideSigil = '?';
inline constexpr char kConstantSigil = '#';

// An operand that is absent, or a member with no name.
inline constexpr std::string_view kAbsent = "_";

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool IsNameByte(char c) {
  return IsDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

// Each table is indexed by its enum.
inline constexpr std::string_view kScalars[] = {
    "void",         "bool",           "u16", "u32", "u64", "i16", "i32", "i64",
    "abstract_int", "abstract_float", "f16", "f32", "f64",
};
inline constexpr std::string_view kScalarSuffixes[] = {
    "", "", "u16", "u", "u64", "i16", "i", "i64", "ai", "af", "h", "f", "f64",
};
static_assert(std::size(kScalars) == kScalarCount && std::size(kScalarSuffixes) == kScalarCount);

inline constexpr std::string_view kSpaces[] = {
    "none",
    "function",
    "private",
    "workgroup",
    "uniform",
    "storage",
    "immediate",
    "shader_record",
    "handle",
    "input",
    "output",
    "task_payload",
    "ray_payload",
    "incoming_ray_payload",
    "hit_attribute",
    "callable_data",
    "incoming_callable_data",
    "texel",
    "device",
};
inline constexpr std::string_view kBufferKinds[] = {
    "constant",        "texture",
    "structured",      "byte_address",
    "rw_byte_address", "ordered_byte_address",
    "rw_structured",   "ordered_structured",
    "append",          "consume",
};
inline constexpr std::string_view kAccesses[] = {"none", "read", "write", "read_write"};
inline constexpr std::string_view kTextureClasses[] = {"sampled", "depth", "storage", "external",
                                                       "combined"};
inline constexpr std::string_view kTextureShapes[] = {
    "1d", "1d_array", "2d",         "2d_array", "2d_multisampled", "2d_multisampled_array",
    "3d", "cube",     "cube_array", "buffer",   "subpass",         "subpass_multisampled",
};
inline constexpr std::string_view kResultStructs[] = {"none", "frexp", "modf", "compare_exchange",
                                                      "sparse"};
inline constexpr std::string_view kOverrideKinds[] = {
    "declaration",   "operation",   "logical_and", "logical_or",
    "operand_check", "range_check", "assertion",
};
inline constexpr std::string_view kTextureSlots[] = {
    "texture",      "sampler",   "coordinates",     "array_index", "level",
    "sample_index", "bias",      "depth_reference", "ddx",         "ddy",
    "offset",       "min_level", "component",       "texel",
};
static_assert(std::size(kTextureSlots) == kTextureSlotCount);

// By bit.
inline constexpr std::string_view kFlags[] = {
    "precise",
    "non_uniform",
    "relaxed_precision",
    "prefer_flat",
    "prefer_branch",
    "default",
    "for",
    "while",
    "may_end",
    "native_arithmetic",
    "keeps_padding",
    "joins_at_start",
    "joins_at_end",
};

static_assert(std::size(kFlags) <= kFlagBits);

// Such an operation's operands are written by name, and the absent ones left out.
constexpr bool HasSlots(const OpInfo& info) { return info.operand_count == kTextureSlotCount; }

constexpr bool HasOp(Override::Kind kind) {
  return kind == Override::Kind::kOperation || kind == Override::Kind::kOperandCheck;
}

}  // namespace umber::core::text

#endif  // UMBER_CORE_IR_TEXT_SYNTAX_H_
