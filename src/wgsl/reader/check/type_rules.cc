#include "wgsl/reader/check/type_rules.h"

#include <algorithm>

#include "base/compiler.h"
#include "base/concat.h"
#include "wgsl/language/type_names.h"
#include "wgsl/reader/limits.h"

namespace umber::wgsl::reader {
namespace {

struct TraitReason {
  core::TypeTrait trait;
  std::string_view reason;
};

constexpr TraitReason kReasons[] = {
    {core::kHasHandle, "textures and samplers are module-scope variables with no address space"},
    {core::kRuntimeSized, "its size is known only at run time"},
    {core::kOverrideSized, "its size depends on an override"},
    {core::kNoValue, "it has no value that memory can hold"},
    {core::kHasAtomic, "atomics belong in 'workgroup' or 'read_write' storage variables"},
    {core::kHasWideAtomic, "an atomic vector belongs in a 'read_write' storage variable"},
    {core::kHasBool, "'bool' has no layout that the host can share; use 'u32'"},
    {core::kHasArray, "arrays are not allowed there"},
};

constexpr uint16_t kNotInMemory = core::kHasHandle | core::kNoValue;
constexpr uint16_t kNotFixed = core::kRuntimeSized | core::kOverrideSized;
constexpr uint16_t kNotConstructible = kNotInMemory | kNotFixed | core::kHasAtomic;

UMBER_COLD bool Refuse(ExpressionBuilder& builder, std::string_view what, TypeId type,
                       uint16_t traits, Span span) {
  const auto* reason = std::ranges::find_if(
      kReasons, [&](const TraitReason& candidate) { return (candidate.trait & traits) != 0; });
  return builder.Refuse(span,
                        Concat(what, " cannot be ", builder.Quote(type), ": ", reason->reason));
}

bool CheckLacks(ExpressionBuilder& builder, std::string_view what, TypeId type, uint16_t forbidden,
                Span span) {
  const uint16_t found = builder.types()[type].traits & forbidden;
  return found == 0 || Refuse(builder, what, type, found, span);
}

uint16_t ForbiddenIn(TypeId pointer, const Type& stored) {
  uint16_t forbidden = kNotConstructible;
  switch (SpaceOf(pointer)) {
    case Space::kWorkgroup:
      forbidden = kNotInMemory | core::kRuntimeSized | core::kHasWideAtomic;
      break;
    case Space::kUniform: forbidden |= core::kHasBool; break;
    case Space::kStorage:
      forbidden = kNotInMemory | core::kOverrideSized | core::kHasBool;
      if (!CanWrite(AccessOf(pointer))) forbidden |= core::kHasAtomic;
      break;
    case Space::kImmediate: return forbidden | core::kHasBool | core::kHasArray;
    default: return forbidden;
  }
  return stored.kind == TypeKind::kBuffer ? forbidden & ~core::kNoValue : forbidden;
}

bool CheckStoredType(ExpressionBuilder& builder, TypeId pointer, uint16_t excused, Span span) {
  const Type stored = builder.types()[Pointee(pointer)];
  const uint16_t found = stored.traits & ForbiddenIn(pointer, stored) & ~excused;
  return found == 0 ||
         Refuse(builder, Concat("a type in the '", SpaceName(SpaceOf(pointer)), "' address space"),
                Pointee(pointer), found, span);
}

}  // namespace

bool CheckConstructible(ExpressionBuilder& builder, TypeId type, std::string_view what, Span span) {
  return CheckLacks(builder, what, type, kNotConstructible, span);
}

bool CheckExtent(ExpressionBuilder& builder, uint64_t size, uint32_t depth, Span span) {
  const uint64_t limit = builder.max_type_bytes();
  if (size <= limit && depth <= kMaxTypeDepth) return true;
  return builder.Refuse(
      span, size > limit ? Concat("this type is larger than the limit of ", limit, " bytes")
                         : Concat("this type is nested more than ", kMaxTypeDepth, " deep"));
}

bool CheckArray(ExpressionBuilder& builder, TypeId element, uint64_t count, Span span) {
  if (!CheckLacks(builder, "an array's element", element, kNotInMemory | kNotFixed, span))
    return false;
  const Type type = builder.types()[element];
  const uint64_t size =
      core::RoundUp(type.size, type.align) * std::min<uint64_t>(count, UINT32_MAX);
  return CheckExtent(builder, size, type.depth + 1, span);
}

bool CheckMember(ExpressionBuilder& builder, TypeId type, Span span) {
  const bool is_array = builder.types()[type].kind == TypeKind::kArray;
  const uint16_t unsized = is_array ? uint16_t{core::kOverrideSized} : kNotFixed;
  return CheckLacks(builder, "a struct's member", type, kNotInMemory | unsized, span);
}

bool CheckVariableType(ExpressionBuilder& builder, TypeId pointer, Span span) {
  return CheckStoredType(builder, pointer, 0, span);
}

bool CheckPointerType(ExpressionBuilder& builder, TypeId pointer, Span span) {
  // A view of a buffer, or a parameter that takes any buffer, can be runtime-sized in any space
  // that has buffers. Neither can hold an atomic or a bool.
  const Type stored = builder.types()[Pointee(pointer)];
  const bool has_buffers =
      SpaceOf(pointer) == Space::kUniform || SpaceOf(pointer) == Space::kWorkgroup;
  const bool may_be_view = has_buffers && !stored.Has(core::kHasAtomic | core::kHasBool);
  return CheckStoredType(builder, pointer, may_be_view ? core::kRuntimeSized : 0, span);
}

}  // namespace umber::wgsl::reader
