#include "hlsl/reader/intrinsics/intrinsics.h"

#include "hlsl/reader/intrinsics/overloads.h"
#include "hlsl/reader/intrinsics/table.h"

namespace umber::hlsl::reader {
namespace {

using core::TextureShape;

bool TextureReceives(Receiver receiver, Object object) {
  const core::TextureType texture = DescribeTexture(object);
  if (FamilyOf(object) == ObjectFamily::kFeedback) return receiver == Receiver::kFeedback;
  if (texture.subpass()) return receiver == Receiver::kSubpass;
  const bool typed = IsWritableTexture(object) || texture.shape == TextureShape::kBuffer;
  const bool flat = texture.has_levels() && texture.coordinate_components() == 2;
  switch (receiver) {
    case Receiver::kFiltered: return texture.has_levels();
    case Receiver::kCompared: return texture.has_levels() && texture.shape != TextureShape::k3d;
    case Receiver::kGathered: return flat || texture.cube();
    case Receiver::kGatheredFlat: return flat;
    case Receiver::kFetched: return !typed && !texture.cube();
    case Receiver::kTyped: return typed;
    case Receiver::kMultisampled: return texture.multisampled();
    default: return receiver == Receiver::kMeasured;
  }
}

}  // namespace

std::span<const IntrinsicRow> OverloadsOf(const IntrinsicUse& use) {
  return (use.object != nullptr ? kMethodTable : kFunctionTable).Overloads(use.first_overload);
}

bool Receives(const IntrinsicRow& row, const Type* object) {
  using enum Object;
  using enum ObjectFamily;
  if (row.receiver == Receiver::kNone) return true;
  const Object kind = object->object;
  if (IsTexture(kind)) return TextureReceives(row.receiver, kind);
  const ObjectFamily family = FamilyOf(kind);
  switch (row.receiver) {
    case Receiver::kIndexed: return family == kStructured;
    case Receiver::kStructured: return family == kStructured || family == kQueue;
    case Receiver::kCounted: return family == kStructured && IsUnorderedAccess(kind);
    case Receiver::kAppend: return kind == kAppendStructuredBuffer;
    case Receiver::kConsume: return kind == kConsumeStructuredBuffer;
    case Receiver::kBytes: return family == kBytes;
    case Receiver::kWritableBytes: return family == kBytes && IsUnorderedAccess(kind);
    case Receiver::kStream: return family == kStream;
    case Receiver::kRayQuery: return kind == kRayQuery;
    case Receiver::kBufferPointer: return kind == kBufferPointer;
    default: return false;
  }
}

bool Applies(const Pattern& pattern, const Type* object) {
  if (pattern.role == Role::kNone) return true;
  const core::TextureType texture = DescribeTexture(object->object);
  switch (pattern.role) {
    case Role::kSampler: return texture.texture_class != core::TextureClass::kCombined;
    case Role::kOffset: return !texture.cube();
    case Role::kSampleIndex:
    case Role::kSampleCount: return texture.multisampled();
    case Role::kHeight: return texture.size_components() >= 2;
    case Role::kDepth: return texture.size_components() == 3;
    case Role::kLayerCount: return texture.arrayed();
    default: return true;
  }
}

const IntrinsicRow* FindIntrinsic(std::string_view name) { return kFunctionTable.Find(name); }

const IntrinsicRow* FindMethod(const Type* object, std::string_view name) {
  const IntrinsicRow* first = object->Is(TypeKind::kObject) ? kMethodTable.Find(name) : nullptr;
  if (first == nullptr) return nullptr;
  for (const IntrinsicRow& row : kMethodTable.Overloads(first)) {
    if (Receives(row, object)) return first;
  }
  return nullptr;
}

const IntrinsicCall* ResolveIntrinsic(Program& program, const IntrinsicUse& use) {
  for (const IntrinsicRow& row : OverloadsOf(use)) {
    if (!Receives(row, use.object)) continue;
    const Fit fit = FitRow(program, row, use);
    if (fit.misfit != Misfit::kNone) continue;
    return program.arena.New(IntrinsicCall{
        .row = &row,
        .result = fit.result,
        .parameters = program.arena.Copy<IntrinsicParameter>(fit.parameters),
        .result_is_place = row.action == Action::kPointee,
    });
  }
  return nullptr;
}

std::optional<Subscript> SubscriptOf(Program& program, const Type* object) {
  if (!object->Is(TypeKind::kObject)) return std::nullopt;
  const Object kind = object->object;
  const Type* const index = ScalarType(Basic::kUint);
  if (FamilyOf(kind) == ObjectFamily::kStructured) {
    return Subscript{index, object->element, kind != Object::kStructuredBuffer};
  }
  if (kind == Object::kResourceHeap || kind == Object::kSamplerHeap) {
    const bool samplers = kind == Object::kSamplerHeap;
    return Subscript{
        index, program.types.ObjectOf(samplers ? Object::kHeapSampler : Object::kHeapResource),
        false};
  }
  if (!IsOneOf(FamilyOf(kind), ObjectFamily::kTexture, ObjectFamily::kCombinedTexture))
    return std::nullopt;
  const core::TextureType texture = DescribeTexture(kind);
  if (texture.cube()) return std::nullopt;
  const uint32_t components = texture.coordinate_components() + texture.arrayed();
  return Subscript{components == 1 ? index : VectorType(Basic::kUint, components), object->element,
                   IsWritableTexture(kind)};
}

}  // namespace umber::hlsl::reader
