// Declares blocks, samplers, images and plain uniforms, and prints their uses.
//
// The stages of a program share one set of names for these. So a block has an instance name, which
// is its stage's own, and each other name in a vertex shader has a prefix.
#include <string_view>

#include "core/analysis/pointers.h"
#include "core/transform/pass_tools.h"
#include "glsl/writer/printer.h"

namespace umber::glsl::writer {
namespace {

using core::TexelFormat;
using core::TextureShape;
using Kind = Uniform::Kind;

// Indexed by TextureShape. A 1D texture is a 2D one that is one texel high.
constexpr std::string_view kShapeNames[] = {"2D",        "2DArray", "2D",   "2DArray",   "2DMS",
                                            "2DMSArray", "3D",      "Cube", "CubeArray", "Buffer"};

bool IsOneWord(TexelFormat format) {
  return format == TexelFormat::kR32Float || format == TexelFormat::kR32Sint ||
         format == TexelFormat::kR32Uint;
}

bool IsInEs(TexelFormat format) {
  const std::string_view name = core::kTexelFormatNames[Index(format)];
  return IsOneWord(format) || format == TexelFormat::kBgra8Unorm ||
         (name.starts_with("rgba") && format != TexelFormat::kRgba16Unorm &&
          format != TexelFormat::kRgba16Snorm);
}

void PrintFormat(text::Buffer& out, TexelFormat format) {
  constexpr std::string_view kEndings[][2] = {
      {"bgra8unorm", "rgba8"}, {"rg11b10ufloat", "r11f_g11f_b10f"},
      {"a2unorm", "_a2"},      {"a2uint", "_a2ui"},
      {"unorm", ""},           {"snorm", "_snorm"},
      {"uint", "ui"},          {"sint", "i"},
      {"float", "f"}};
  const std::string_view name = core::kTexelFormatNames[Index(format)];
  for (const auto& [ending, replacement] : kEndings) {
    if (!name.ends_with(ending)) continue;
    out << name.substr(0, name.size() - ending.size()) << replacement;
    return;
  }
}

}  // namespace

Name Printer::NameUniform(const Uniform& uniform) {
  const core::Global& global = module_.globals[uniform.resource];
  const bool is_vertex = entry_.stage == Stage::kVertex;
  const size_t start = out_.size();
  out_ << (is_vertex ? "vertex_" : "") << module_.symbols[global.name];
  if (uniform.sampler)
    out_ << '_' << module_.symbols[module_.globals[uniform.sampler.global()].name];
  if (uniform.kind == Kind::kCount) {
    const TypeId texture = module_.types.Innermost(Pointee(global.type));
    out_ << (module_.types[texture].texture().multisampled() ? "_samples" : "_levels");
  }
  return names_.AddGlobal(TakeSymbol(start), is_vertex ? "vertex_global" : "global");
}

void Printer::DeclareUniform(Uniform& uniform) {
  const core::Global& global = module_.globals[uniform.resource];
  const core::Type whole = module_.types[Pointee(global.type)];
  const bool is_list = IsList(module_.types, global);
  location_ = global.span.begin;
  if (uniform.count == 0) return Lacks("an array of resources that has no size");
  if (is_list && module_.types[whole.element].kind == TypeKind::kArray) {
    return Refuse("an array of arrays of resources is not implemented for GLSL output");
  }
  if (global.resource.ordered) return Lacks("a rasterizer-ordered view");

  if (uniform.kind <= Kind::kStorageBlock) {
    DeclareBlock(uniform);
  } else {
    uniform.name = NameUniform(uniform);
    if (uniform.kind == Kind::kImage) {
      DeclareImage(uniform);
    } else if (uniform.kind == Kind::kSampler) {
      out_ << "layout(binding = " << uniform.binding << ") uniform ";
      PrintOpaqueType(module_.types[module_.types.Innermost(Pointee(global.type))], "sampler");
      const TypeKind sampler = module_.types[Pointee(module_.TypeOfNonLocal(uniform.sampler))].kind;
      if (sampler == TypeKind::kArray) Lacks("an array of samplers");
      if (sampler == TypeKind::kComparisonSampler) out_ << "Shadow";
    } else {
      out_ << "uniform uint";
      if (uniform.kind == Kind::kImmediate) global_names_[uniform.resource] = uniform.name;
    }
    out_ << ' ' << uniform.name;
  }
  if (is_list) out_ << '[' << uniform.count << ']';
}

// A struct's members are the block's own, unless the code needs it whole.
std::string_view Printer::MemberOfBlock(GlobalId buffer) const {
  const TypeId contents = Pointee(ContentsOf(module_.types, module_.globals[buffer]));
  const TypeKind kind = module_.types[contents].kind;
  if (kind == TypeKind::kStruct && !uniforms_.UsageOf(buffer).is_copied_whole) return {};
  return kind == TypeKind::kArray ? ".items" : ".value";
}

// Barriers order only the accesses to what is coherent.
void Printer::PrintCoherence(const core::Global& global) {
  if (orders_device_memory_ || global.resource.coherence != core::Coherence::kNone) {
    out_ << "coherent ";
  }
}

void Printer::DeclareBlock(Uniform& uniform) {
  const core::Global& global = module_.globals[uniform.resource];
  const TypeId pointer =
      uniform.is_counter ? core::kCounterPointer : ContentsOf(module_.types, global);
  const Packing packing = PackingOf(pointer);
  if (layouts_.Of(Pointee(pointer), packing).fit == Fit::kNone) {
    const bool has_halves = module_.types[Pointee(pointer)].Has(core::kHas16Bit);
    return Lacks(has_halves ? "a buffer that holds 16-bit numbers"
                            : "an array of buffers with this layout");
  }
  out_ << (packing == Packing::kStd140 ? "layout(std140, binding = " : "layout(std430, binding = ")
       << uniform.binding << ") ";
  if (uniform.kind == Kind::kStorageBlock && CanWrite(AccessOf(pointer))) PrintCoherence(global);
  uniform.name =
      names_.AddGlobal(Symbol::kNone, entry_.stage == Stage::kVertex ? "VertexBlock" : "Block");
  out_ << (uniform.kind == Kind::kUniformBlock ? "uniform "
           : CanWrite(AccessOf(pointer))       ? "buffer "
                                               : "readonly buffer ")
       << uniform.name << " {\n";

  const std::string_view member = uniform.is_counter ? ".value" : MemberOfBlock(uniform.resource);
  if (member.empty()) {
    PrintLaidOutMembers(Pointee(pointer), packing, /*in_block=*/true);
  } else {
    PrintLaidOut(Pointee(pointer), Name(member.substr(1)), packing, /*in_block=*/true);
  }
  Name& instance = global_names_[uniform.resource];
  uniform.instance = uniform.is_counter
                         ? AddPrefixed("counter_", module_.symbols[global.name], "counter")
                         : instance;
  out_ << "} " << uniform.instance;
  if (!member.empty() && SpaceOf(global.type) != Space::kHandle) {
    const size_t start = out_.size();
    out_ << uniform.instance << member;
    instance = Name(module_.symbols[TakeSymbol(start)]);
  }
}

void Printer::DeclareImage(const Uniform& uniform) {
  const core::Global& global = module_.globals[uniform.resource];
  const core::Type type = module_.types[module_.types.Innermost(Pointee(global.type))];
  const TexelFormat format = global.resource.format.value_or(type.texture().format);
  const std::string_view format_name = core::kTexelFormatNames[Index(format)];
  const Usage usage = uniforms_.UsageOf(uniform.resource);
  if (es_ && format == TexelFormat::kUnknown) {
    Lacks("a storage texture that has no format");
  } else if (es_ && !IsInEs(format)) {
    Lacks(Concat("a storage texture of the format '", format_name, "'"));
  } else if (es_ && usage.is_read && usage.is_written && !IsOneWord(format)) {
    Lacks(Concat("reading and writing one texture of the format '", format_name, "'"));
  } else if (es_ && type.texture().multisampled()) {
    Lacks("a multisampled storage texture");
  }
  out_ << "layout(binding = " << uniform.binding;
  if (format != TexelFormat::kUnknown) {
    out_ << ", ";
    PrintFormat(out_, format);
  } else if (usage.is_read) {
    Require(Extension::kImageLoadFormatted);
  }
  out_ << ") ";
  if (usage.is_written) PrintCoherence(global);
  out_ << (!usage.is_read ? "writeonly " : !usage.is_written ? "readonly " : "") << "uniform ";
  PrintOpaqueType(type, "image");
}

void Printer::PrintOpaqueType(const core::Type& texture, std::string_view stem) {
  const TextureShape shape = texture.texture().shape;
  if (texture.texture().subpass()) return Lacks("an input attachment");
  if (BitWidth(texture.scalar) != 32) {
    return Lacks(Concat("a texture of ", BitWidth(texture.scalar), "-bit numbers"));
  }
  if (shape == TextureShape::kCubeArray) Require(Extension::kCubeArray);
  if (shape == TextureShape::k2dMultisampledArray) Require(Extension::kMultisampledArray);
  if (shape == TextureShape::kBuffer) Require(Extension::kTextureBuffer);
  out_ << (es_ ? "highp " : "")
       << (IsFloat(texture.scalar)    ? ""
           : IsSigned(texture.scalar) ? "i"
                                      : "u")
       << stem << kShapeNames[Index(shape)];
}

// Prints the name, and then the index that picked the handle from an array, if there is one.
void Printer::PrintHandle(Value handle, const Uniform& uniform, Name name) {
  out_ << name;
  while (handle.is_local() && body_->op(handle.local()) != Op::kAccess) {
    handle = (*body_)[handle.local()].operand();
  }
  if (!handle.is_local()) return;
  const Instruction access = (*body_)[handle.local()];
  const Value index = access.indices()[0];
  if (access.Has(core::kNonUniform)) {
    Lacks("a resource index that differs between invocations");
  } else if (!index.is_constant() && uniform.kind != Kind::kCount) {
    if (es_ && (uniform.kind == Kind::kStorageBlock || uniform.kind == Kind::kImage)) {
      Lacks("a run-time index into an array of storage buffers or textures");
    }
    Require(Extension::kGpuShader5);
  }
  out_ << '[';
  Print(index);
  out_ << ']';
}

// BufferContents or BufferCounter.
void Printer::PrintBuffer(const Instruction& instruction) {
  const Value global = GlobalOf(*body_, instruction.operand());
  if (!global) return Lacks("a buffer that is chosen at run time");
  const Uniform& uniform =
      uniforms_.Find({.resource = global.global(),
                      .kind = PackingOf(instruction.type) == Packing::kStd140 ? Kind::kUniformBlock
                                                                              : Kind::kStorageBlock,
                      .is_counter = instruction.op == Op::kBufferCounter});
  PrintHandle(instruction.operand(), uniform, uniform.instance);
  out_ << (uniform.is_counter ? ".value" : MemberOfBlock(uniform.resource));
}

}  // namespace umber::glsl::writer
