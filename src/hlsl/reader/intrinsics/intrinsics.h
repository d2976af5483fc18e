// HLSL's built-in functions and its objects' methods, as the checker sees them.
#ifndef UMBER_HLSL_READER_INTRINSICS_INTRINSICS_H_
#define UMBER_HLSL_READER_INTRINSICS_INTRINSICS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "hlsl/reader/program/program.h"

namespace umber::hlsl::reader {

struct IntrinsicRow;

// The first of a name's overloads, or null. A name in the `vk` namespace is written with its
// "vk::".
const IntrinsicRow* FindIntrinsic(std::string_view name);
const IntrinsicRow* FindMethod(const Type* object, std::string_view name);

enum class Passing : uint8_t {
  kIn,
  kOut,
  kInOut,
  kPlace,  // The writable place itself, unconverted, as an atomic's destination is.
};

// What a texture method's parameter is for. One that is an operand has the number of its slot.
enum class Role : uint8_t {
  kSampler = Index(core::TextureSlot::kSampler),
  kLocation = Index(core::TextureSlot::kCoordinates),
  kSampleIndex = Index(core::TextureSlot::kSampleIndex),
  kReference = Index(core::TextureSlot::kDepthReference),
  kLevel = Index(core::TextureSlot::kLevel),
  kBias = Index(core::TextureSlot::kBias),
  kDdx = Index(core::TextureSlot::kDdx),
  kDdy = Index(core::TextureSlot::kDdy),
  kOffset = Index(core::TextureSlot::kOffset),
  kClamp = Index(core::TextureSlot::kMinLevel),
  kNone = core::kTextureSlotCount,
  kStatus,
  kWidth,  // The three axes are in order.
  kHeight,
  kDepth,
  kLayerCount,
  kLevelCount,
  kSampleCount,
};

struct IntrinsicParameter {
  const Type* type;
  Passing passing = Passing::kIn;
  Role role = Role::kNone;
};

// One overload, with its types worked out. None is a literal's type.
struct IntrinsicCall {
  const IntrinsicRow* row = nullptr;
  const Type* result = nullptr;
  std::span<const IntrinsicParameter> parameters = {};  // One for each argument.
  bool result_is_place = false;                         // And a writable one.
};

struct IntrinsicUse {
  const IntrinsicRow* first_overload;
  const Type* object = nullptr;  // Of a method.
  std::span<const TemplateArgument> template_arguments = {};
  std::span<const Expr* const> arguments = {};  // Unconverted, so they may be literals.
};

// The overload whose parameters the arguments convert to, in the program's arena, or null. It
// reports nothing. The checker then converts the arguments.
const IntrinsicCall* ResolveIntrinsic(Program& program, const IntrinsicUse& use);

// A diagnostic's message for a use that does not resolve.
std::string DescribeMismatch(Program& program, const IntrinsicUse& use);

// What `object[index]` takes and gives.
struct Subscript {
  const Type* index;
  const Type* element;
  bool writable;
};

// For a texture, a structured buffer or a heap. The checker turns `t.mips[level][position]` and
// `t.sample[index][position]` into calls of `Load`.
std::optional<Subscript> SubscriptOf(Program& program, const Type* object);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_INTRINSICS_INTRINSICS_H_
