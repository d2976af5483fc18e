// Declarations of the resources that HLSL declared, with their kinds, registers and layouts.
#include <algorithm>

#include "hlsl/writer/dialect.h"
#include "hlsl/writer/printer.h"
#include "hlsl/writer/register_class.h"

namespace umber::hlsl::writer {
namespace {

using core::BufferKind;
using core::TypeKind;

constexpr std::string_view kLooseGlobals = "$Globals";

// By BufferKind.
constexpr std::string_view kBufferNames[] = {
    "ConstantBuffer",         "TextureBuffer",
    "StructuredBuffer",       "ByteAddressBuffer",
    "RWByteAddressBuffer",    "RasterizerOrderedByteAddressBuffer",
    "RWStructuredBuffer",     "RasterizerOrderedStructuredBuffer",
    "AppendStructuredBuffer", "ConsumeStructuredBuffer",
};

// In a constant buffer, where the next member may use the rest of the last row.
uint32_t UnpaddedSize(const core::Types& types, core::TypeId id) {
  const core::Type type = types[id];
  if (type.size == 0) return 0;
  if (type.kind == TypeKind::kArray) {
    return (type.count - 1) * type.stride + UnpaddedSize(types, type.element);
  }
  if (type.kind == TypeKind::kMatrix) {
    const uint32_t lanes = type.Has(core::kHasRowMajor) ? type.count : types[type.element].count;
    return type.size - type.stride + lanes * ByteSize(type.scalar);
  }
  if (type.kind != TypeKind::kStruct) return type.size;
  const core::Member& last = types.Members(id).back();
  return last.offset + UnpaddedSize(types, last.type);
}

// Whether Direct3D puts each member at its offset without being told.
bool IsPackedByDefault(const core::Types& types, core::TypeId contents) {
  uint64_t end = 0;
  for (const core::Member& member : types.Members(contents)) {
    const core::Type type = types[member.type];
    const uint32_t size = UnpaddedSize(types, member.type);
    if (size == 0) continue;
    if (type.scalar_or_vector()) end = core::RoundUp(end, ByteSize(type.scalar));
    if (!type.scalar_or_vector() || end % kConstantRowBytes + size > kConstantRowBytes) {
      end = core::RoundUp(end, kConstantRowBytes);
    }
    if (member.offset != end) return false;
    end += size;
  }
  return true;
}

}  // namespace

// A source's `cbuffer` or `tbuffer` has the name of its struct.
bool Printer::IsBlock(const core::Global& global) const {
  const core::Type type = module_.types[Pointee(global.type)];
  return type.kind == TypeKind::kBufferHandle && type.buffer_kind() <= BufferKind::kTexture &&
         module_.types.StructOf(type.element).name == global.name;
}

void Printer::PrintMatrixOrder(TypeId type) {
  const core::Type element = module_.types[module_.types.Innermost(type)];
  if (element.kind != TypeKind::kMatrix) return;
  // The IR's columns are HLSL's rows.
  out_ << (element.Has(core::kHasRowMajor) ? "column_major " : "row_major ");
}

void Printer::PrintBufferType(const core::Type& type) {
  const BufferKind kind = type.buffer_kind();
  out_ << kBufferNames[Index(kind)];
  if (IsByteAddress(kind)) return;
  const TypeId element =
      kind <= BufferKind::kTexture ? type.element : module_.types[type.element].element;
  out_ << '<';
  PrintMatrixOrder(element);
  PrintType(element);
  PrintDimensions(element);
  out_ << '>';
}

void Printer::DeclareResource(const core::Global& global, Name name) {
  const char register_class = RegisterClassOf(module_.types, global);
  if (IsBlock(global)) return DeclareBlock(global, name, register_class);
  if (global.resource.coherence == core::Coherence::kDevice) out_ << "globallycoherent ";
  PrintDeclarator(Pointee(global.type), name);
  PrintRegister(register_class, *global.binding);
}

// Its members are named at file scope. Those of $Globals stay loose, if that keeps their places.
void Printer::DeclareBlock(const core::Global& global, Name name, char register_class) {
  const TypeId contents = module_.types[Pointee(global.type)].element;
  const std::span<const core::Member> members = module_.types.Members(contents);
  const bool has_offsets = !IsPackedByDefault(module_.types, contents);
  const bool is_loose = module_.symbols[global.name] == kLooseGlobals && !has_offsets;
  if (!is_loose) {
    out_ << (register_class == 'b' ? "cbuffer " : "tbuffer ") << name;
    PrintRegister(register_class, *global.binding);
    out_ << " {\n";
  }
  const uint32_t first = types_[contents].first_member;
  for (uint32_t i = 0; i < members.size(); ++i) {
    const uint32_t offset = members[i].offset;
    out_ << (is_loose ? "" : "  ");
    // What is empty cannot have an offset, and FXC wants one for all members or for none.
    const bool is_static = has_offsets && module_.types[members[i].type].size == 0;
    if (is_static) out_ << "static ";
    PrintMatrixOrder(members[i].type);
    PrintDeclarator(members[i].type, member_names_[first + i]);
    if (has_offsets && !is_static) {
      if (offset % 4 != 0)
        Refuse("a 16-bit member at this offset is not implemented for HLSL output");
      out_ << " : packoffset(c" << offset / kConstantRowBytes;
      if (offset % kConstantRowBytes != 0) out_ << '.' << kLanes[offset % kConstantRowBytes / 4];
      out_ << ')';
    }
    if (!is_loose || i + 1 < members.size()) out_ << ";\n";
  }
  if (!is_loose) out_ << '}';
}

// Names its members before any local or type chooses a name. Its own name hides nothing.
Name Printer::NameBlock(const core::Global& block) {
  const TypeId contents = module_.types[Pointee(block.type)].element;
  DeclaredType& declared = types_[contents];
  declared.first_member = static_cast<uint32_t>(member_names_.size());
  declared.is_block = true;
  for (const core::Member& member : module_.types.Members(contents)) {
    member_names_.push_back(NameGlobal(member.name, block));
  }
  const std::string_view name = module_.symbols[block.name];
  const bool keeps_name = !options_.rename_all && !name.empty() && name != kLooseGlobals;
  return keeps_name ? Name(name) : names_.AddGlobal(Symbol::kNone, "Globals");
}

}  // namespace umber::hlsl::writer
