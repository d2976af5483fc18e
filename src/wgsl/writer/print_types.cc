// Spells types, and refuses those that WGSL lacks.
#include "text/fixed_type_names.h"
#include "wgsl/language/type_names.h"
#include "wgsl/writer/printer.h"

namespace umber::wgsl::writer {
namespace {

struct ScalarSpelling {
  std::string_view name;
  std::string_view suffix;  // After `vecN` or `matCxR`.
};

constexpr ScalarSpelling SpellingOf(Scalar scalar) {
  switch (scalar) {
    case Scalar::kBool: return {"bool", "<bool>"};
    case Scalar::kU32: return {"u32", "u"};
    case Scalar::kI32: return {"i32", "i"};
    case Scalar::kF16: return {"f16", "h"};
    case Scalar::kF32: return {"f32", "f"};
    default: return {};
  }
}

constexpr auto kFixedTypeNames = text::SpellFixedTypes(
    [](text::ShortText& name, Scalar scalar, uint32_t columns, uint32_t rows) {
      const ScalarSpelling spelling = SpellingOf(scalar);
      if (spelling.name.empty() || (columns > 1 && !IsFloat(scalar))) return;
      if (rows == 1) {
        name << spelling.name;
      } else {
        (columns == 1 ? name << "vec" : name << "mat" << columns << "x") << rows << spelling.suffix;
      }
    });

constexpr Lack LackOfScalar(Scalar scalar) {
  if (scalar == Scalar::kF64) return {"'double'", "use 'float'"};
  if (BitWidth(scalar) == 64) return {"a 64-bit integer", "use a 'uint2'"};
  return {"a 16-bit integer", "use 'uint', or 'min16uint' without '-enable-16bit-types'"};
}

// By Space.
constexpr std::string_view kSpaces[] = {"",        "function", "private",  "workgroup",
                                        "uniform", "storage",  "immediate"};
static_assert(std::size(kSpaces) == Index(Space::kImmediate) + 1);

}  // namespace

void Printer::PrintType(TypeId id) {
  if (!IsFixed(id) || kFixedTypeNames[Index(id)].size == 0) return PrintCompositeType(id);
  if (core::kFixedTypes[Index(id)].scalar == Scalar::kF16) extensions_.Add(Extension::kF16);
  out_ << kFixedTypeNames[Index(id)];
}

UMBER_NOINLINE void Printer::PrintCompositeType(TypeId id) {
  const core::Type type = module_.types[id];
  switch (type.kind) {
    case TypeKind::kScalar:
    case TypeKind::kVector:
      // Only the operand of a 64-bit atomic operation has such a type in WGSL.
      if (!is_from_wgsl_) Lacks(LackOfScalar(type.scalar));
      out_ << "vec2u";
      return;
    case TypeKind::kMatrix:
      if (type.scalar == Scalar::kF64 || text::IsArrayOfColumns(type)) break;
      return PrintType(module_.types.WithScalar(id, type.scalar));
    case TypeKind::kStruct: out_ << DeclareStruct(id).name; return;
    case TypeKind::kArray:
    case TypeKind::kBuffer: break;
    case TypeKind::kPointer:
      out_ << "ptr<";
      PrintSpace(id);
      out_ << ", ";
      PrintType(Pointee(id));
      out_ << (SpaceOf(id) == Space::kStorage && CanWrite(AccessOf(id)) ? ", read_write>" : ">");
      return;
    case TypeKind::kAtomic:
      if (type.Has(core::kHasWideAtomic)) extensions_.Add(Extension::kWideAtomics);
      [[fallthrough]];
    case TypeKind::kTexture:
    case TypeKind::kSampler:
    case TypeKind::kComparisonSampler: out_ << TypeName(module_, id); return;
    case TypeKind::kAddress: return Lacks(LackOf(module_, Op::kDereference));
    case TypeKind::kSpirv: return Lacks(LackOf(module_, Op::kSpirv));
    default: return Lacks(LackOf(module_, Op::kRayQueryStart));
  }
  // A parameter can have the type of an array that an expression sizes only through an alias.
  if (!type.Has(core::kOverrideSized) || overrides_[Index(type.count_override())].name ||
      !passes_shared_pointers_) {
    return PrintArrayType(type);
  }
  Name& alias = overrides_[Index(type.count_override())].array;
  PrintDeclared(alias, Symbol::kNone, "Array", [&] {
    out_ << "alias " << alias << " = ";
    PrintArrayType(type);
  });
}

// It prints a buffer of bytes, and a matrix that is not of floats, too.
void Printer::PrintArrayType(const core::Type& type) {
  const bool is_buffer = type.kind == TypeKind::kBuffer;
  const bool has_count = !type.Has(core::kRuntimeSized);
  if (is_buffer) {
    out_ << (has_count ? "buffer<" : "buffer");
    if (!has_count) return;
  } else {
    out_ << (type.Has(core::kHasHandle) ? "binding_array<" : "array<");
    PrintType(type.element);
    if (has_count) out_ << ", ";
  }
  if (type.Has(core::kOverrideSized)) {
    PrintOverride(type.count_override(), Precedence::kAdditive);
  } else if (has_count) {
    out_ << type.count;
  }
  out_ << '>';
}

void Printer::PrintSpace(TypeId pointer) {
  if (Index(SpaceOf(pointer)) >= std::size(kSpaces)) {
    return Lacks({"this kind of variable", "use a buffer"});
  }
  out_ << kSpaces[Index(SpaceOf(pointer))];
}

void Printer::PrintVariable(TypeId type, Name name, core::Flags /*flags*/) {
  if (!IsFixed(type) && module_.types[type].Has(core::kOverrideSized)) {
    Lacks({"a local array that a specialization constant sizes", "give it a constant size"});
  }
  out_ << "var " << name << (HasName(type) ? ": " : " = ");
  HasName(type) ? PrintType(type) : PrintZero(type);
}

// What a built-in function returns cannot be written as a type.
bool Printer::HasName(TypeId type) const {
  if (IsFixed(type)) return true;
  const TypeId innermost = module_.types.Innermost(type);
  return module_.types[innermost].kind != TypeKind::kStruct ||
         module_.types.StructOf(innermost).result == core::ResultStruct::kNone;
}

}  // namespace umber::wgsl::writer
