// The names that HLSL declares. Each is made when a source first uses it.
#include <algorithm>

#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

struct NamedConstant {
  std::string_view name;
  uint32_t value;
};

constexpr NamedConstant kConstants[] = {
    {"RAY_FLAG_NONE", 0},
    {"RAY_FLAG_FORCE_OPAQUE", 0x1},
    {"RAY_FLAG_FORCE_NON_OPAQUE", 0x2},
    {"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4},
    {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8},
    {"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10},
    {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20},
    {"RAY_FLAG_CULL_OPAQUE", 0x40},
    {"RAY_FLAG_CULL_NON_OPAQUE", 0x80},
    {"RAY_FLAG_SKIP_TRIANGLES", 0x100},
    {"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200},
    {"RAY_FLAG_FORCE_OMM_2_STATE", 0x400},
    {"RAYQUERY_FLAG_NONE", 0},
    {"RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 1},
    {"COMMITTED_NOTHING", 0},
    {"COMMITTED_TRIANGLE_HIT", 1},
    {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2},
    {"CANDIDATE_NON_OPAQUE_TRIANGLE", 0},
    {"CANDIDATE_PROCEDURAL_PRIMITIVE", 1},
    {"HIT_KIND_NONE", 0},
    {"HIT_KIND_TRIANGLE_FRONT_FACE", 254},
    {"HIT_KIND_TRIANGLE_BACK_FACE", 255},
    {"UAV_MEMORY", 0x1},
    {"GROUP_SHARED_MEMORY", 0x2},
    {"NODE_INPUT_MEMORY", 0x4},
    {"NODE_OUTPUT_MEMORY", 0x8},
    {"ALL_MEMORY", 0xf},
    {"GROUP_SYNC", 0x1},
    {"GROUP_SCOPE", 0x2},
    {"DEVICE_SCOPE", 0x4},
    {"vk::CrossDeviceScope", 0},
    {"vk::DeviceScope", 1},
    {"vk::WorkgroupScope", 2},
    {"vk::SubgroupScope", 3},
    {"vk::InvocationScope", 4},
    {"vk::QueueFamilyScope", 5},
};

struct Synonym {
  std::string_view name;
  std::string_view meaning;
};

constexpr Synonym kSynonyms[] = {
    {"sampler", "SamplerState"},  {"RAY_FLAG", "uint"},       {"RAYQUERY_FLAG", "uint"},
    {"COMMITTED_STATUS", "uint"}, {"CANDIDATE_TYPE", "uint"}, {"size_t", "uint"},
};

struct BuiltinField {
  std::string_view record;
  std::string_view name;
  uint32_t floats;
};

constexpr BuiltinField kFields[] = {
    {"RayDesc", "Origin", 3},
    {"RayDesc", "TMin", 1},
    {"RayDesc", "Direction", 3},
    {"RayDesc", "TMax", 1},
    {"BuiltInTriangleIntersectionAttributes", "barycentrics", 2},
};

constexpr std::string_view kWorkGraphTypes[] = {
    "DispatchNodeInputRecord", "RWDispatchNodeInputRecord",
    "GroupNodeInputRecords",   "RWGroupNodeInputRecords",
    "ThreadNodeInputRecord",   "RWThreadNodeInputRecord",
    "EmptyNodeInput",          "NodeOutput",
    "NodeOutputArray",         "EmptyNodeOutput",
    "EmptyNodeOutputArray",    "GroupNodeOutputRecords",
    "ThreadNodeOutputRecords",
};

Entity TypeEntity(const Type* type) { return {.kind = EntityKind::kType, .type = type}; }

}  // namespace

std::optional<Entity> Checker::MakeBuiltin(std::string_view name) {
  if (const Type* type = ParseNumericTypeName(name)) {
    const bool is_16_bit = ByteSize(ScalarOf(type->basic)) == 2;
    if (is_16_bit && !program_.options.enable_16bit_types) return std::nullopt;
    return TypeEntity(types_.WithBasic(type, Available(type->basic)));
  }
  if (const IntrinsicRow* intrinsic = FindIntrinsic(name)) {
    return Entity{.kind = EntityKind::kIntrinsic, .intrinsic = intrinsic};
  }
  if (name == "void") return TypeEntity(VoidType());
  if (name == "string") return TypeEntity(StringType());
  if (name == "vector") return Entity{.kind = EntityKind::kVectorTemplate};
  if (name == "matrix") return Entity{.kind = EntityKind::kMatrixTemplate};
  if (const auto* row = std::ranges::find(kObjects, name, &ObjectInfo::name);
      row != std::end(kObjects)) {
    const auto object = static_cast<Object>(row - kObjects);
    if (row->parameters == ObjectParameters::kNone) return TypeEntity(types_.ObjectOf(object));
    return Entity{.kind = EntityKind::kObjectTemplate, .object = object};
  }
  if (const auto* row = std::ranges::find(kSynonyms, name, &Synonym::name);
      row != std::end(kSynonyms)) {
    return MakeBuiltin(row->meaning);
  }
  if (const auto* row = std::ranges::find(kConstants, name, &NamedConstant::name);
      row != std::end(kConstants)) {
    return Entity{.kind = EntityKind::kValue,
                  .value = NewNumber({Basic::kUint, row->value}, TokenId::kNone)};
  }
  if (name == "ResourceDescriptorHeap" || name == "SamplerDescriptorHeap") {
    VariableInfo* heap = arena_.New(VariableInfo{});
    heap->name = symbols_.Intern(name);
    heap->type = types_.ObjectOf(name[0] == 'R' ? Object::kResourceHeap : Object::kSamplerHeap);
    heap->storage = Storage::kExternal;
    AddGlobal(*heap);
    return Entity{.kind = EntityKind::kVariable, .variable = heap};
  }
  if (const Type* record = MakeBuiltinRecord(name)) return TypeEntity(record);
  if (std::ranges::count(kWorkGraphTypes, name) != 0) {
    Error(TokenId::kNone, Concat("work graphs are not implemented, and '", name, "' is for them"));
    return Entity{};
  }
  return std::nullopt;
}

const Type* Checker::MakeBuiltinRecord(std::string_view name) {
  const auto count = std::ranges::count(kFields, name, &BuiltinField::record);
  if (count == 0) return nullptr;
  RecordInfo* record = NewRecord(symbols_.Intern(name), TokenId::kNone);
  record->members = scopes_.New(ScopeKind::kRecord, names_.global());
  record->members->record = record;
  OpenRecord open{*record, arena_.NewArray<Field>(count)};
  const ContextChange change(*this, {.scope = record->members, .record = &open});
  for (const BuiltinField& row : kFields) {
    if (row.record != name) continue;
    const Type* type =
        row.floats == 1 ? ScalarType(Basic::kFloat) : VectorType(Basic::kFloat, row.floats);
    AddField({{.name = symbols_.InternStable(row.name), .type = type}});
  }
  record->progress = Progress::kDone;
  return record->type;
}

// With 16-bit types enabled, `half` and the minimum-precision types have exactly 16 bits.
Basic Checker::Available(Basic basic) const {
  if (!program_.options.enable_16bit_types) return basic;
  if (basic != Basic::kHalf && !IsMinimumPrecision(basic)) return basic;
  if (IsFloat(basic)) return Basic::kFloat16;
  return IsUnsigned(basic) ? Basic::kUint16 : Basic::kInt16;
}

}  // namespace umber::hlsl::reader
