// Declares the global variables: resources with their kinds, registers and layouts, and memory.
#include <algorithm>
#include <tuple>
#include <vector>

#include "base/concat.h"
#include "hlsl/writer/printer.h"
#include "hlsl/writer/registers.h"
#include "text/names.h"

namespace umber::hlsl::writer {
namespace {

constexpr std::string_view kLooseGlobals = "$Globals";

// Indexed by BufferKind.
constexpr std::string_view kBufferNames[] = {
    "ConstantBuffer",         "TextureBuffer",
    "StructuredBuffer",       "ByteAddressBuffer",
    "RWByteAddressBuffer",    "RasterizerOrderedByteAddressBuffer",
    "RWStructuredBuffer",     "RasterizerOrderedStructuredBuffer",
    "AppendStructuredBuffer", "ConsumeStructuredBuffer",
};

// Indexed by TextureShape.
constexpr std::string_view kTextureNames[] = {
    "Texture1D",        "Texture1DArray", "Texture2D",   "Texture2DArray",   "Texture2DMS",
    "Texture2DMSArray", "Texture3D",      "TextureCube", "TextureCubeArray", "Buffer",
};

constexpr std::string_view kNoLayout = "' has a layout that has no equivalent in Direct3D";

Packing PackingOf(const core::Type& buffer) {
  return HasRows(buffer.buffer_kind()) ? Packing::kRows : Packing::kTight;
}

}  // namespace

// A source's `cbuffer` or `tbuffer` has the name of its struct.
bool Printer::IsBlock(const core::Global& global) const {
  const core::Type type = module_.types[Pointee(global.type)];
  return type.kind == TypeKind::kBufferHandle && HasRows(type.buffer_kind()) &&
         module_.types.StructOf(type.element).name == global.name;
}

// A block's members are at file scope, so they get their names here. Its own name hides nothing.
Name Printer::NameGlobal(const core::Global& global) {
  if (!IsBlock(global)) return NameInResource(global.name, global);
  const TypeId contents = module_.types[Pointee(global.type)].element;
  types_[contents] = {.first_member = static_cast<uint32_t>(member_names_.size()),
                      .is_block = true};
  for (const core::Member& member : module_.types.Members(contents)) {
    member_names_.push_back(NameInResource(member.name, global));
  }
  const std::string_view name = module_.symbols[global.name];
  const bool keeps_name = !options_.rename_all && !name.empty() && name != kLooseGlobals;
  return keeps_name ? Name(name) : names_.AddGlobal(Symbol::kNone, "Globals");
}

Name Printer::NameInResource(Symbol wanted, const core::Global& holder) {
  const Name name = names_.AddGlobal(wanted, "global");
  if (holder.resource.as_declared && name.number != 0 && !options_.rename_all) {
    diagnostics_.Report(Severity::kWarning, holder.span,
                        Concat("'", module_.symbols[wanted], "' is written as '", ToString(name),
                               "', since its name is taken"));
  }
  return name;
}

void Printer::DeclareGlobals() {
  // The signature's structs are laid out too, which must be known before any is printed.
  for (const auto* values : {&entry_.inputs, &entry_.outputs}) {
    for (const core::StageValue& value : *values) {
      if (!IsFixed(value.type)) layouts_.Of(value.type, Packing::kTight);
    }
  }
  bool has_arrays = false;
  for (const GlobalId id : module_.live_globals) {
    const core::Global& global = module_.globals[id];
    has_arrays |= SpaceOf(global.type) == Space::kHandle &&
                  module_.types[Pointee(global.type)].kind == TypeKind::kArray;
    Declare([&] { DeclareGlobal(global, global_names_[id]); });
  }
  if (has_arrays) CheckArraysHaveRoom();
}

// An array of resources takes one binding in Vulkan, but a register for each element in Direct3D.
void Printer::CheckArraysHaveRoom() {
  std::vector<std::tuple<char, uint32_t, uint32_t, GlobalId>> starts;
  for (const GlobalId id : module_.live_globals) {
    const core::Global& global = module_.globals[id];
    if (!global.binding || global.binding->binding == core::BindingPoint::kAnyRegister) continue;
    // Direct3D ignores a resource that nothing uses.
    if (global.resource.kept) continue;
    starts.emplace_back(RegisterClassOf(module_.types, global), global.binding->group,
                        global.binding->binding, id);
  }
  std::ranges::sort(starts);
  for (size_t i = 1; i < starts.size(); ++i) {
    const auto [register_class, space, number, id] = starts[i - 1];
    const auto [next_class, next_space, next_number, next] = starts[i];
    const core::Global& array = module_.globals[id];
    uint64_t count = 1;
    core::Type type = module_.types[Pointee(array.type)];
    for (; type.kind == TypeKind::kArray && SpaceOf(array.type) == Space::kHandle;
         type = module_.types[type.element]) {
      count = std::min<uint64_t>(count * (type.count != 0 ? type.count : UINT32_MAX), UINT32_MAX);
    }
    if (count == 1 || next_class != register_class || next_space != space ||
        next_number - number >= count)
      continue;
    location_ = module_.globals[next].span.begin;
    Refuse(Concat("the register of '", module_.symbols[module_.globals[next].name],
                  "' is among those of the array '", module_.symbols[array.name], "'"));
  }
}

void Printer::DeclareGlobal(const core::Global& global, Name name) {
  location_ = global.span.begin;
  switch (SpaceOf(global.type)) {
    case Space::kUniform: DeclareRows(global, name); break;
    case Space::kStorage: {
      const bool writable = CanWrite(AccessOf(global.type));
      out_ << (writable ? "RWByteAddressBuffer " : "ByteAddressBuffer ") << name;
      PrintRegister(RegisterClassOf(module_.types, global), *global.binding);
      break;
    }
    case Space::kHandle: DeclareResource(global, name); break;
    default:
      out_ << (SpaceOf(global.type) == Space::kWorkgroup ? "groupshared " : "static ");
      PrintVariable(Pointee(global.type), name, 0);
      if (global.initializer) {
        out_ << " = ";
        PrintConstantInitializer(global.initializer.constant());
      }
  }
}

void Printer::PrintRegister(char register_class, core::BindingPoint binding) {
  const bool has_number = binding.binding != core::BindingPoint::kAnyRegister;
  if (!has_number && binding.group == 0) return;
  if (binding.group != 0 && IsForDirect3d11(options_))
    Refuse(Concat("shader model 5.0 has no register spaces, but this is in space ", binding.group));
  out_ << " : register(";
  if (fxc_ && binding.group == 0) {
    out_ << register_class << binding.binding << ')';
    return;
  }
  if (has_number) out_ << register_class << binding.binding << ", ";
  out_ << "space" << binding.group << ')';
}

// The passes have turned each access to this buffer into one to its rows.
void Printer::DeclareRows(const core::Global& global, Name name) {
  constexpr uint32_t kMaxRows = 4096;
  const uint64_t rows = core::RoundUp(module_.types[Pointee(global.type)].size, kConstantRowBytes) /
                        kConstantRowBytes;
  if (rows > kMaxRows) {
    Refuse(Concat("'", module_.symbols[global.name], "' is larger than the ",
                  kMaxRows * kConstantRowBytes, " bytes of an HLSL constant buffer"));
  }
  out_ << "cbuffer " << names_.AddGlobal(Symbol::kNone, "Constants");
  PrintRegister('b', *global.binding);
  out_ << " { uint4 " << name << '[' << static_cast<uint32_t>(rows) << "]; }";
}

void Printer::DeclareResource(const core::Global& global, Name name) {
  if (IsBlock(global)) return DeclareBlock(global, name);
  const TypeId handle = module_.types.Innermost(Pointee(global.type));
  const core::Type type = module_.types[handle];
  if (type.kind == TypeKind::kBufferHandle && !layouts_.Of(type.element, PackingOf(type)).matches) {
    Refuse(Concat("'", module_.symbols[global.name], kNoLayout));
  }
  if (handle != Pointee(global.type) && !global.resource.as_declared && IsForDirect3d11(options_))
    Refuse("an array of resources is not implemented for shader model 5.0");
  if (global.resource.coherence == core::Coherence::kDevice) out_ << "globallycoherent ";
  if (type.kind == TypeKind::kTexture) {
    PrintTextureType(type, ChannelsOf(type, &global));
  } else {
    PrintType(handle);
  }
  out_ << ' ' << name;
  PrintDimensions(Pointee(global.type));
  PrintRegister(RegisterClassOf(module_.types, global), *global.binding);
}

// The members of $Globals stay outside any block, if that keeps their offsets.
void Printer::DeclareBlock(const core::Global& global, Name name) {
  const TypeId contents = module_.types[Pointee(global.type)].element;
  const std::span<const core::Member> members = module_.types.Members(contents);
  const bool has_offsets = !layouts_.Of(contents, Packing::kRows).matches;
  const bool is_loose = module_.symbols[global.name] == kLooseGlobals && !has_offsets;
  const auto print_member = [&](uint32_t i) {
    PrintMatrixOrder(members[i].type);
    PrintVariable(members[i].type, MemberName(contents, i), 0);
  };
  // An empty member cannot have an offset, and either all members have one or none does.
  const auto is_static = [&](uint32_t i) {
    return has_offsets && layouts_.Of(members[i].type, Packing::kRows).size == 0;
  };
  for (uint32_t i = 0; i < members.size(); ++i) {
    if (!is_static(i)) continue;
    out_ << "static ";
    print_member(i);
    out_ << ";\n";
  }

  if (!is_loose) {
    const char register_class = RegisterClassOf(module_.types, global);
    out_ << (register_class == 'b' ? "cbuffer " : "tbuffer ") << name;
    PrintRegister(register_class, *global.binding);
    out_ << " {\n";
  }
  for (uint32_t i = 0; i < members.size(); ++i) {
    if (is_static(i)) continue;
    out_ << (is_loose ? "" : "  ");
    print_member(i);
    if (has_offsets) {
      const uint32_t offset = members[i].offset;
      const Layout layout = layouts_.Of(members[i].type, Packing::kRows);
      if (!layout.matches || Layouts::Place(offset, layout, Packing::kRows) != offset) {
        Refuse(Concat("'", module_.symbols[members[i].name], kNoLayout));
      } else if (offset % 4 != 0) {
        Refuse("a 16-bit member at this offset is not implemented for HLSL output");
      }
      out_ << " : packoffset(c" << offset / kConstantRowBytes;
      if (offset % kConstantRowBytes != 0)
        out_ << '.' << kComponents[offset % kConstantRowBytes / 4];
      out_ << ')';
    }
    if (!is_loose || i + 1 < members.size()) out_ << ";\n";
  }
  if (!is_loose) out_ << '}';
}

void Printer::PrintBufferType(const core::Type& type) {
  const core::BufferKind kind = type.buffer_kind();
  out_ << kBufferNames[Index(kind)];
  if (IsByteAddress(kind)) return;
  const TypeId element = HasRows(kind) ? type.element : module_.types[type.element].element;
  out_ << '<';
  PrintMatrixOrder(element);
  PrintType(element);
  PrintDimensions(element);
  out_ << '>';
}

// A texture has four channels, unless it is writable and must be as the source declared it: an
// atomic operation needs a single channel.
uint32_t Printer::ChannelsOf(const core::Type& texture, const core::Global* global) const {
  const core::TexelFormat format = texture.texture().format;
  if (format == core::TexelFormat::kUnknown || global == nullptr || !global->resource.as_declared) {
    return BitWidth(texture.scalar) == 64 ? 2 : 4;
  }
  return static_cast<uint32_t>(core::kTexelFormatNames[Index(format)].find_first_not_of("rgba"));
}

void Printer::PrintTextureType(const core::Type& type, uint32_t channels) {
  const core::TextureType texture = type.texture();
  if (texture.subpass() || texture.texture_class == core::TextureClass::kCombined) {
    return Refuse("Direct3D has no such texture");
  }
  if (IsWritable(texture)) out_ << "RW";
  out_ << kTextureNames[Index(texture.shape)] << '<';
  if (texture.texture_class == core::TextureClass::kDepth) {
    out_ << "float>";
    return;
  }
  // Reading an unordered-access view needs the format's normalization in its type.
  const std::string_view format = core::kTexelFormatNames[Index(texture.format)];
  if (IsWritable(texture) && format.ends_with("norm")) {
    out_ << (format.ends_with("snorm") ? "snorm " : "unorm ");
  }
  PrintType(VectorType(type.scalar, channels));
  out_ << '>';
}

}  // namespace umber::hlsl::writer
