// Prints types. The readers limit how deeply those nest, and so the recursion here.

#include "msl/writer/printer.h"
#include "text/fixed_type_names.h"

namespace umber::msl::writer {
namespace {

// Indexed by Scalar.
constexpr std::string_view kScalarNames[core::kScalarCount] = {
    "void", "bool", "ushort", "uint", "ulong", "short", "int", "long", "", "", "half", "float", ""};

// Indexed by TextureShape. Each follows `texture` or `depth`.
constexpr std::string_view kShapeNames[] = {"1d",         "1d_array",    "2d", "2d_array",
                                            "2d_ms",      "2d_ms_array", "3d", "cube",
                                            "cube_array", "_buffer",     "2d", "2d_ms"};

// Indexed by Access.
constexpr std::string_view kAccessNames[] = {"read", "read", "write", "read_write"};

constexpr void Spell(text::ShortText& name, Scalar scalar, uint32_t columns, uint32_t rows) {
  if (kScalarNames[Index(scalar)].empty() || (columns > 1 && !IsFloat(scalar))) return;
  SpellAsInC(name, kScalarNames[Index(scalar)], columns, rows);
}

constexpr auto kFixedTypeNames = text::SpellFixedTypes(Spell);
constexpr auto kBitcasts = text::SpellFixedTypes([](text::ShortText& name, auto... shape) {
  Spell(name << "as_type<", shape...);
  name << ">";
});

}  // namespace

void Printer::PrintType(TypeId type) {
  if (!IsFixed(type) || kFixedTypeNames[Index(type)].size == 0) return PrintCompositeType(type);
  out_ << kFixedTypeNames[Index(type)];
}

std::string_view Printer::BitcastFunction(TypeId type) {
  if (kFixedTypeNames[Index(type)].size == 0) PrintCompositeType(type);  // That refuses it.
  return {kBitcasts[Index(type)].text, kBitcasts[Index(type)].size};
}

UMBER_NOINLINE void Printer::PrintCompositeType(TypeId type) {
  const core::Type info = module_.types[type];
  if (info.scalar == Scalar::kF64) return RefuseMissing("a 64-bit float");
  switch (info.kind) {
    case TypeKind::kStruct: out_ << DeclareStruct(type).name; return;
    case TypeKind::kMatrix:
      if (!text::IsArrayOfColumns(info))
        return PrintType(module_.types.WithScalar(type, info.scalar));
      [[fallthrough]];
    case TypeKind::kArray:
      if (info.Has(core::kOverrideSized))
        return RefuseMissing("an array whose size the pipeline sets");
      // A runtime-sized array is printed as its element, and its declaration says the rest.
      if (info.count != 0) out_ << "array<";
      if (layouts_.IsPacked(type, 0)) out_ << "packed_";
      PrintType(info.element);
      if (info.count != 0) out_ << ", " << info.count << '>';
      return;
    case TypeKind::kAtomic: out_ << "atomic_"; return PrintType(info.element);
    case TypeKind::kTexture: return PrintTextureType(info, /*is_coherent=*/false);
    case TypeKind::kSampler:
    case TypeKind::kComparisonSampler: out_ << "sampler"; return;
    case TypeKind::kAccelerationStructure:
    case TypeKind::kRayQuery: return RefuseMissing("a ray query", kNotWritten);
    case TypeKind::kAddress: return RefuseMissing("a buffer's address", kNotWritten);
    default: return RefuseMissing("inline SPIR-V");
  }
}

void Printer::PrintTextureType(const core::Type& type, bool is_coherent) {
  const core::TextureType texture = type.texture();
  const bool is_depth = texture.texture_class == core::TextureClass::kDepth;
  const Scalar scalar = is_depth ? Scalar::kF32
                        : texture.format != core::TexelFormat::kUnknown
                            ? ChannelScalar(texture.format)
                            : type.scalar;
  if (BitWidth(scalar) == 64) return RefuseMissing("a texture of 64-bit numbers", kNotWritten);
  out_ << (is_depth ? "depth" : "texture") << kShapeNames[Index(texture.shape)] << '<'
       << kScalarNames[Index(scalar)];
  if (texture.texture_class == core::TextureClass::kStorage) {
    if (texture.multisampled()) RefuseMissing("writing a multisampled texture");
    out_ << ", access::" << kAccessNames[Index(texture.access)];
    if (is_coherent) out_ << ", memory_coherence_device";
  }
  out_ << '>';
}

void Printer::PrintVariable(TypeId type, Name name, core::Flags flags) {
  needs_exact_math_ |= (flags & core::kPrecise) != 0;
  PrintType(type);
  out_ << ' ' << name;
}

void Printer::PrintStruct(TypeId type, const DeclaredType& declared) {
  const std::span<const core::Member> members = module_.types.Members(type);
  const bool is_laid_out = !layouts_.MembersOf(type).empty();
  out_ << "\nstruct " << declared.name << " {\n";
  for (uint32_t i = 0; i <= members.size(); ++i) {
    const Layouts::Member layout = is_laid_out ? layouts_.MembersOf(type)[i] : Layouts::Member();
    if (layout.padding != 0) {
      const Name name = names_.AddMember(module_.symbols.InternStable("padding"));
      out_ << "  char " << name << '[' << layout.padding << "];\n";
    }
    if (i == members.size()) break;
    const Name name = member_names_[declared.first_member + i];
    out_ << (layout.is_packed ? "  packed_" : "  ");
    PrintVariable(members[i].type, name, 0);
    out_ << (module_.types[members[i].type].Has(core::kRuntimeSized) ? "[1];\n" : ";\n");
  }
  out_ << "};\n";
}

void Printer::PrintReferenceType(TypeId pointer, bool as_pointer) {
  switch (SpaceOf(pointer)) {
    case Space::kStorage:
      out_ << (CanWrite(AccessOf(pointer)) ? "device " : "const device ");
      break;
    case Space::kUniform:
    case Space::kImmediate: out_ << "constant "; break;
    case Space::kWorkgroup: out_ << "threadgroup "; break;
    default: out_ << "thread "; break;
  }
  const core::Type pointee = module_.types[Pointee(pointer)];
  const bool is_unsized = pointee.kind == TypeKind::kArray && pointee.Has(core::kRuntimeSized);
  PrintType(Pointee(pointer));
  out_ << (is_unsized || as_pointer ? '*' : '&');
}

}  // namespace umber::msl::writer
