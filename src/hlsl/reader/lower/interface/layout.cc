// Where each part of a type lies in a buffer, under each set of rules.
#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "hlsl/reader/lower/interface/ir_types.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

using core::Member;
using core::RoundUp;

constexpr uint32_t kRegisterBytes = 16;

Scalar StoredScalar(const Type* type) {
  return type->basic == Basic::kBool ? Scalar::kU32 : ScalarOf(type->basic);
}

// The offset that the source gives a field in terms of registers.
std::optional<uint64_t> RegisterOffset(const Field& field) {
  if (field.attributes.empty()) return std::nullopt;
  if (const Attribute* offset = field.Find(AttributeKind::kPackOffset)) {
    return offset->arguments[0].number;
  }
  const Register where = RegisterOf(field);
  if (where.register_class != 'c' || !where.number) return std::nullopt;
  return uint64_t{kRegisterBytes} * *where.number;
}

// The `straddling_starts` that a part gives to what holds it at that offset.
uint16_t StraddlingStartsOfHolder(uint16_t of_part, uint64_t offset) {
  return std::rotr(of_part, static_cast<int>(offset % kRegisterBytes));
}

// Under Vulkan's relaxed rules, or else under its scalar ones.
bool IsAligned(const core::Types& types, TypeId id, uint32_t align, uint64_t offset, bool relaxed) {
  const core::Type type = types[id];
  if (!type.scalar_or_vector()) return offset % (relaxed ? align : std::min(align, 2U)) == 0;
  const uint32_t size = ByteSize(type.scalar) * type.count;
  const bool straddles = offset % kRegisterBytes + std::min(size, kRegisterBytes) > kRegisterBytes;
  return offset % ByteSize(type.scalar) == 0 && !(relaxed && straddles);
}

struct Extent {
  uint64_t begin;
  uint64_t end;
  const Field* field;
};

void CheckNoOverlap(std::span<Extent> extents, Program& program) {
  std::ranges::stable_sort(extents, {}, &Extent::begin);
  for (size_t i = 1; i < extents.size(); ++i) {
    if (extents[i].begin >= extents[i - 1].end) continue;
    const Symbols& symbols = program.module.symbols;
    program.reporter.Error(extents[i].field->token,
                           Concat("'", symbols[extents[i].field->name], "' overlaps '",
                                  symbols[extents[i - 1].field->name], "'"));
    return;
  }
}

// The type that ends within `room` bytes. The checker limits how deeply types nest.
TypeId FitInto(core::Types& types, TypeId id, uint64_t room) {
  const core::Type type = types[id];
  if (type.size <= room || !type.Has(core::kHasMatrix)) return id;
  if (type.kind == core::TypeKind::kMatrix) {
    return type.Has(core::kHasRowMajor) || type.array_of_columns() ? id : types.AsColumns(id);
  }
  if (type.kind == core::TypeKind::kArray) {
    const uint64_t last = uint64_t{type.stride} * (type.count - 1);
    return types.Array(FitInto(types, type.element, room - last), type.count, type.stride);
  }
  const core::Struct original = types.StructOf(id);
  std::vector<Member> members(original.members.begin(), original.members.end());
  Member& last = *std::ranges::max_element(members, {}, &Member::offset);
  const TypeId fitted = FitInto(types, last.type, room - last.offset);
  if (fitted == last.type) return id;
  last.type = fitted;
  return types.AddStruct({original.name, members}, type.size, type.align);
}

// Direct3D packs a member into what a matrix leaves of its last register. Vulkan counts all of that
// register as the matrix's, but ends an array with its last element. So such a matrix is declared
// as an array of its columns, and every offset stays.
void FreeMatrixTails(core::Types& types, std::span<Member> members) {
  const auto has_matrix = [&](const Member& member) {
    return types[member.type].Has(core::kHasMatrix);
  };
  if (std::ranges::none_of(members, has_matrix)) return;
  std::vector<Member*> in_order;
  for (Member& member : members) in_order.push_back(&member);
  std::ranges::stable_sort(in_order, {}, &Member::offset);
  for (size_t i = 0; i + 1 < in_order.size(); ++i) {
    Member& member = *in_order[i];
    const uint32_t room = in_order[i + 1]->offset - member.offset;
    if (room != 0) member.type = FitInto(types, member.type, room);
  }
}

}  // namespace

struct IrTypes::Rules {
  bool wide_vectors = false;     // A vector is aligned as two or four of its scalars are.
  bool relaxed_vectors = false;  // Except as a field, where it only must not straddle a register.
  bool whole_registers = false;  // Arrays, matrices and structs start at a register.
  bool unpadded = false;         // Nothing follows the last part of an array, a matrix or a struct.
};

IrTypes::Rules IrTypes::RulesFor(LayoutUse use) const {
  const HlslReadOptions& options = program_.options;
  const bool is_constant = use == LayoutUse::kConstantBuffer;
  if (!IsTypedBuffer(use)) return {};
  switch (options.vulkan.layout) {
    case BufferLayout::kRelaxed:
      return {.wide_vectors = true, .relaxed_vectors = true, .whole_registers = is_constant};
    case BufferLayout::kOpenGl: return {.wide_vectors = true, .whole_registers = is_constant};
    case BufferLayout::kScalar: return {};
    case BufferLayout::kDirectX:
      if (use == LayoutUse::kStorage) return {};
      return {.relaxed_vectors = true, .whole_registers = true, .unpadded = true};
  }
  UMBER_UNREACHABLE();
}

TypeId IrTypes::LaidOut(const Type* type, LayoutUse use, Modifiers modifiers, TokenId token) {
  return Place(type, use, modifiers, token).type;
}

// The relaxed rules keep a vector within a register only as counted from the start of its own
// struct, which may itself start halfway through one.
TypeId IrTypes::CheckNoStraddle(Placed block, TokenId token) {
  if ((block.straddling_starts & 1) != 0) {
    program_.reporter.Error(token,
                            "a vector in a nested struct crosses a 16-byte boundary, which Vulkan "
                            "forbids: pad or reorder the fields, or use -fvk-use-scalar-layout");
  }
  return block.type;
}

TypeId IrTypes::LaidOutBlock(const Type* type, LayoutUse use, TokenId token) {
  return CheckNoStraddle(Place(type, use, 0, token), token);
}

TypeId IrTypes::LaidOutElements(const Type* type, LayoutUse use, Modifiers modifiers,
                                TokenId token) {
  return CheckNoStraddle(PlaceArray(Place(type, use, modifiers, token), 0, use, token), token);
}

TypeId IrTypes::LayOutFields(Symbol name, std::span<const Field> fields, LayoutUse use) {
  return PlaceFields(name, fields, {}, use).type;
}

uint32_t IrTypes::SizeOf(const Type* type, TokenId token) {
  return Place(type, LayoutUse::kBytes, 0, token).size;
}

IrTypes::Placed IrTypes::Place(const Type* type, LayoutUse use, Modifiers modifiers,
                               TokenId token) {
  if (type->Is(TypeKind::kMatrix)) return PlaceMatrix(type, use, modifiers, token);
  if (type->numeric()) return PlaceVector(StoredScalar(type), type->count, use);
  if (type->Is(TypeKind::kArray)) {
    if (type->count == 0) program_.reporter.Error(token, "an array in a buffer needs a size");
    return PlaceArray(Place(type->element, use, modifiers, token), type->count, use, token);
  }
  if (type->Is(TypeKind::kRecord)) {
    KnownRecord& known = Known(type);
    Placed& placed = known.placed[Index(use)];
    if (placed.type == core::kVoid) {
      placed = PlaceFields(type->record->name, type->record->fields, known.slots, use);
    }
    return placed;
  }
  if (type->Is(TypeKind::kObject) && !IsResource(type->object)) {
    const TypeId id = ValueType(type, token);
    const core::Type info = program_.module.types[id];
    if (info.size != 0) return {id, info.size, info.align};
  }
  program_.reporter.Error(token, Concat("'", NameOf(type, program_.module.symbols),
                                        "' has no size, and cannot be in a buffer"));
  return PlaceVector(Scalar::kU32, 1, use);
}

IrTypes::Placed IrTypes::PlaceVector(Scalar scalar, uint32_t components, LayoutUse use) {
  const uint32_t bytes = ByteSize(scalar);
  // Only an array keeps the components of a long vector tightly packed once it has been split.
  if (components > 4 && use != LayoutUse::kBytes) {
    return {program_.module.types.Array(ScalarType(scalar), components, bytes), bytes * components,
            bytes};
  }
  const bool is_wide = RulesFor(use).wide_vectors && components <= 4;
  const uint32_t size = bytes * components;
  const uint32_t last_start = kRegisterBytes - std::min(size, kRegisterBytes);
  return {program_.module.types.Vector(scalar, components), size,
          is_wide ? bytes * std::bit_ceil(components) : bytes,
          static_cast<uint16_t>(is_wide ? UINT16_MAX << (last_start + 1) : 0)};
}

// A matrix lies as an array of its rows or of its columns would.
IrTypes::Placed IrTypes::PlaceMatrix(const Type* type, LayoutUse use, Modifiers modifiers,
                                     TokenId token) {
  const HlslReadOptions& options = program_.options;
  const bool by_rows = use == LayoutUse::kBytes && program_.abi == Abi::kVulkan
                           ? options.vulkan.legacy_buffer_matrix_order
                           : (modifiers & kRowMajor) != 0;
  const Scalar scalar = StoredScalar(type);
  const uint32_t vectors = by_rows ? type->rows : type->count;
  const uint32_t components = by_rows ? type->count : type->rows;
  // Only Direct3D's constant buffers spread a single row or column over registers.
  if (vectors == 1 || (components == 1 && !RulesFor(use).unpadded)) {
    return PlaceVector(scalar, type->scalar_count(), use);
  }
  Placed placed = PlaceArray(PlaceVector(scalar, components, use), vectors, use, token);
  if (components == 1) return placed;

  core::Types& types = program_.module.types;
  // HLSL's rows are the IR's columns.
  placed.type = types.Matrix(scalar, type->rows, type->count, types[placed.type].stride, !by_rows);
  return placed;
}

IrTypes::Placed IrTypes::PlaceArray(Placed element, uint32_t count, LayoutUse use, TokenId token) {
  const Rules rules = RulesFor(use);
  // Direct3D gives no room, and no alignment, to what holds no data.
  if (element.size == 0 && program_.abi == Abi::kDirect3d) {
    program_.reporter.NotInSpirv(token, "SPIR-V has no array whose elements take no room");
    return {program_.module.types.Array(element.type, count, 0)};
  }
  const uint32_t align = std::max(element.align, rules.whole_registers ? kRegisterBytes : 1);
  // SPIR-V has no stride of zero.
  const uint64_t stride = RoundUp(std::max(element.size, 1U), align);
  if (!CheckSize(stride * std::max(count, 1U), token)) return element;
  uint64_t size = element.size == 0 && use == LayoutUse::kBytes ? 0 : stride * count;
  if (rules.unpadded && size != 0) size -= stride - std::max(element.size, 1U);
  // As in Vulkan's validator, only the first element of a runtime-sized array counts.
  uint16_t straddling_starts = element.straddling_starts;
  for (uint32_t i = 1; i < std::min(count, kRegisterBytes); ++i) {
    straddling_starts |= StraddlingStartsOfHolder(element.straddling_starts, i * stride);
  }
  return {program_.module.types.Array(element.type, count, static_cast<uint32_t>(stride)),
          static_cast<uint32_t>(size), align, straddling_starts};
}

uint64_t IrTypes::NextOffset(uint64_t end, const Type* type, Placed placed, LayoutUse use) const {
  const core::Type info = program_.module.types[placed.type];
  if (info.kind != core::TypeKind::kVector || !type->numeric() || !RulesFor(use).relaxed_vectors) {
    return RoundUp(end, placed.align);
  }
  const uint32_t bytes = ByteSize(info.scalar);
  const uint64_t offset = RoundUp(end, bytes <= 4 ? bytes : placed.align);
  const bool straddles = offset % kRegisterBytes + placed.size > kRegisterBytes;
  return straddles ? RoundUp(offset, kRegisterBytes) : offset;
}

IrTypes::Placed IrTypes::PlaceFields(Symbol name, std::span<const Field> fields,
                                     std::span<const FieldSlot> slots, LayoutUse use) {
  const Rules rules = RulesFor(use);
  // Variables with a `register(c...)` go first, and the rest after the highest of them.
  absl::InlinedVector<uint32_t, 32> order(fields.size());
  std::iota(order.begin(), order.end(), 0);
  const auto rank = [&](uint32_t i) {
    const bool has_register = fields[i].Has(AttributeKind::kRegister);
    return has_register ? RegisterOffset(fields[i]).value_or(UINT64_MAX) : UINT64_MAX;
  };
  if (!std::ranges::is_sorted(order, {}, rank)) std::ranges::stable_sort(order, {}, rank);

  absl::InlinedVector<Member, 32> members(slots.empty() ? fields.size() : slots.back().member + 1);
  absl::InlinedVector<Extent, 32> extents;
  bool has_stated_offsets = false;
  uint64_t end = 0;
  uint64_t size = 0;
  uint16_t straddling_starts = 0;
  // Direct3D ignores an empty struct, but Vulkan's own rules align it like any other.
  const bool takes_register = rules.whole_registers && (rules.wide_vectors || !fields.empty());
  uint32_t align = takes_register ? kRegisterBytes : 1;
  for (const uint32_t i : order) {
    if (!slots.empty() && slots[i].bit_offset != 0) continue;
    const Field& field = fields[i];
    const Placed placed = Place(field.type, use, field.modifiers, field.token);
    std::optional<uint64_t> offset = RegisterOffset(field);
    if (const Attribute* exact = field.Find(AttributeKind::kOffset)) offset = exact->Word(0);
    has_stated_offsets |= offset.has_value();
    if (offset && IsTypedBuffer(use) &&
        !IsAligned(program_.module.types, placed.type, placed.align, *offset, rules.wide_vectors)) {
      program_.reporter.NotInSpirv(
          field.token, Concat("Vulkan does not allow '", program_.module.symbols[field.name],
                              "' at offset ", *offset, ", which is not aligned for its type"));
    }
    if (!offset) {
      offset = NextOffset(end, field.type, placed, use);
      straddling_starts |= StraddlingStartsOfHolder(placed.straddling_starts, *offset);
    }
    end = *offset + placed.size;
    size = std::max(size, end);
    align = std::max(align, placed.align);
    if (!CheckSize(RoundUp(size, align), field.token)) return {core::kU32};
    members[slots.empty() ? i : slots[i].member] = {field.name, placed.type,
                                                    static_cast<uint32_t>(*offset)};
    if (placed.size != 0) extents.push_back({*offset, end, &field});
  }
  if (has_stated_offsets) CheckNoOverlap({extents.data(), extents.size()}, program_);
  if (rules.unpadded && !program_.reporter.failed()) {
    FreeMatrixTails(program_.module.types, {members.data(), members.size()});
  }

  if (size == 0 && program_.abi == Abi::kDirect3d) align = 1;
  const auto padded = static_cast<uint32_t>(RoundUp(size, align));
  return {NoteAnnotations(program_.module.types.AddStruct({name, {members.data(), members.size()}},
                                                          padded, align),
                          fields),
          rules.unpadded ? static_cast<uint32_t>(size) : padded, align, straddling_starts};
}

}  // namespace umber::hlsl::reader
