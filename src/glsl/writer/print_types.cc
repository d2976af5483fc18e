// Prints types, as values have them and as they lie in buffers.
#include <algorithm>
#include <utility>

#include "glsl/writer/printer.h"
#include "text/fixed_type_names.h"

namespace umber::glsl::writer {
namespace {

struct ScalarSpelling {
  Scalar scalar;
  std::string_view name;
  std::string_view prefix;
};
constexpr ScalarSpelling kScalars[] = {{Scalar::kNone, "void", ""}, {Scalar::kBool, "bool", "b"},
                                       {Scalar::kI32, "int", "i"},  {Scalar::kU32, "uint", "u"},
                                       {Scalar::kF32, "float", ""}, {Scalar::kF64, "double", "d"}};

constexpr auto kFixedTypeNames = text::SpellFixedTypes(
    [](text::ShortText& name, Scalar scalar, uint32_t columns, uint32_t rows) {
      const ScalarSpelling* row = std::ranges::find(kScalars, scalar, &ScalarSpelling::scalar);
      if (row == std::end(kScalars) || (columns > 1 && !IsFloat(scalar))) return;
      if (rows == 1) {
        name << row->name;
      } else if (columns == 1) {
        name << row->prefix << "vec" << rows;
      } else {
        name << row->prefix << "mat" << columns;
        if (rows != columns) name << "x" << rows;
      }
    });

// Whether every version of GLSL has a word for it.
bool IsPlain(TypeId type) {
  return IsFixed(type) && kFixedTypeNames[Index(type)].size != 0 &&
         core::kFixedTypes[Index(type)].scalar != Scalar::kF64;
}

}  // namespace

void Printer::PrintType(TypeId type) {
  if (IsPlain(type)) {
    out_ << kFixedTypeNames[Index(type)];
    return;
  }
  PrintElementType(type);
  PrintDimensions(type);
}

void Printer::PrintElementType(TypeId type) {
  core::Type info = module_.types[type];
  if (info.Has(core::kOverrideSized)) Lacks("an array that a specialization constant sizes");
  for (; IsArray(info) || info.kind == TypeKind::kAtomic; info = module_.types[type]) {
    type = info.element;
  }
  if (info.kind == TypeKind::kStruct) {
    out_ << DeclareForValues(type);
    return;
  }
  if (info.kind == TypeKind::kMatrix) type = module_.types.WithScalar(type, info.scalar);
  if (!IsFixed(type)) {
    return Lacks(info.kind == TypeKind::kRayQuery  ? "a ray query"
                 : info.kind == TypeKind::kAddress ? "a buffer's address"
                                                   : "a value of this type");
  }
  if (es_ ? !IsPlain(type) : kFixedTypeNames[Index(type)].size == 0) {
    Lacks(
        Concat("a ", BitWidth(info.scalar), IsFloat(info.scalar) ? "-bit float" : "-bit integer"));
  }
  out_ << kFixedTypeNames[Index(type)];
}

void Printer::PrintVariable(TypeId type, Name name, core::Flags flags) {
  if ((flags & core::kPrecise) != 0) {
    Require(Extension::kGpuShader5);
    out_ << "precise ";
  }
  if (IsPlain(type)) {
    out_ << kFixedTypeNames[Index(type)] << ' ' << name;
    return;
  }
  PrintElementType(type);
  out_ << ' ' << name;
  PrintDimensions(type);
}

Name Printer::DeclareForValues(TypeId type) {
  const DeclaredType& declared = DeclareStruct(type);
  if (std::exchange(forms_[type].is_declared, true)) return declared.name;
  const size_t start = out_.size();
  const std::span<const core::Member> members = module_.types.Members(type);
  out_ << "\nstruct " << declared.name << " {\n";
  for (uint32_t i = 0; i < members.size(); ++i) {
    out_ << "  ";
    PrintVariable(members[i].type, member_names_[declared.first_member + i], 0);
    out_ << ";\n";
  }
  if (members.empty()) out_ << "  int unused;\n";  // A struct must have a member.
  out_ << "};\n";
  MoveToDeclarations(start);
  return declared.name;
}

// Its members have the same names, so a path into a buffer reads the same. No code copies it whole.
Name Printer::DeclarePadded(TypeId type, Packing packing) {
  Name& name = forms_[type].padded[Index(packing)];
  if (name) return name;
  name = AddPrefixed("Padded", module_.symbols[module_.types.StructOf(type).name], "Padded");
  const size_t start = out_.size();
  out_ << "\nstruct " << name << " {\n";
  const uint64_t end = PrintLaidOutMembers(type, packing, /*in_block=*/false);
  const Layout layout = layouts_.Of(type, packing);
  if (core::RoundUp(end, layout.align) != layout.size) PrintPadding(end, layout.size, packing);
  out_ << "};\n";
  MoveToDeclarations(start);
  return name;
}

void Printer::PrintLaidOut(TypeId type, Name name, Packing packing, bool in_block) {
  const bool is_row_major = in_block && module_.types[type].Has(core::kHasRowMajor);
  out_ << (is_row_major ? "  layout(row_major) " : "  ");
  const TypeId element = module_.types.Innermost(type);
  if (IsFixed(element) || layouts_.Of(element, packing).fit != Fit::kPadded) {
    PrintVariable(type, name, 0);
  } else {
    out_ << DeclarePadded(element, packing) << ' ' << name;
    PrintDimensions(type);
  }
  out_ << ";\n";
}

// Returns where the last one ends, if the struct needs padding.
uint64_t Printer::PrintLaidOutMembers(TypeId type, Packing packing, bool in_block) {
  const std::span<const core::Member> members = module_.types.Members(type);
  const uint32_t first_name = DeclareStruct(type).first_member;
  const bool is_padded = layouts_.Of(type, packing).fit == Fit::kPadded;
  uint64_t end = 0;
  for (uint32_t i = 0; i < members.size(); ++i) {
    const core::Member& member = members[i];
    if (is_padded) {
      const Layout layout = layouts_.Of(member.type, packing);
      if (core::RoundUp(end, layout.align) != member.offset) {
        PrintPadding(end, member.offset, packing);
      }
      end = member.offset + layout.size;
    }
    PrintLaidOut(member.type, member_names_[first_name + i], packing, in_block);
  }
  return end;
}

// It raises no struct's alignment.
void Printer::PrintPadding(uint64_t start, uint64_t end, Packing packing) {
  const uint64_t stride = packing == Packing::kStd140 ? 16 : 4;
  while (start < end) {
    const uint64_t count = start % stride == 0 ? (end - start) / stride : 0;
    out_ << (count != 0 && stride == 16 ? "  uvec4 " : "  uint ") << kPaddingPrefix << ++paddings_;
    if (count > 1) out_ << '[' << static_cast<uint32_t>(count) << ']';
    out_ << ";\n";
    start += std::max<uint64_t>(count * stride, 4);
  }
}

}  // namespace umber::glsl::writer
