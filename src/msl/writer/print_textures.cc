// Prints the methods of textures. A texture of one dimension has only one level in Metal.
#include "base/concat.h"
#include "core/analysis/pointers.h"
#include "core/transform/pass_tools.h"
#include "core/transform/texture_tools.h"
#include "msl/writer/printer.h"

namespace umber::msl::writer {
namespace {

using core::TextureShape;

constexpr bool IsLine(core::TextureType texture) { return texture.shape <= TextureShape::k1dArray; }

constexpr std::string_view QueryOf(Op op) {
  if (op == kTextureWidth) return "get_width";
  if (op == kTextureHeight) return "get_height";
  if (op == kTextureDepth) return "get_depth";
  if (op == Op::kTextureNumLayers) return "get_array_size";
  return op == Op::kTextureNumLevels ? "get_num_mip_levels" : "get_num_samples";
}

}  // namespace

// Leaves the parenthesis open.
void Printer::PrintMethod(Value texture, std::string_view method) {
  Print(texture, Precedence::kPostfix);
  out_ << '.' << method << '(';
}

// Prints an element of an array of colour textures as a depth texture. A descriptor table holds
// only ids, so it can have both kinds.
void Printer::PrintDepthView(Value texture) {
  const core::Type colour = module_.types[TypeOf(texture)];
  const Value array = GlobalOf(*body_, texture);
  if (!array || !bindings_[array.global()].is_descriptor_table) {
    return Refuse(Concat("comparing with an array of textures that is also read without comparing",
                         kNotInMsl, "; declare a second array, or give this one no size"));
  }
  while (body_->op(texture.local()) != Op::kAccess) texture = (*body_)[texture.local()].operand();
  core::TextureType depth = colour.texture();
  depth.texture_class = core::TextureClass::kDepth;
  out_ << "((const device descriptor<";
  PrintType(module_.types.Texture(depth, colour.scalar));
  out_ << ">*)";
  Print(array);
  out_ << ")[";
  Print((*body_)[texture.local()].indices()[0]);
  out_ << "].value";
}

void Printer::PrintUnsigned(Value value) {
  const TypeId type = TypeOf(value);
  if (ScalarOf(type) == Scalar::kU32) return Print(value);
  if (value.is_constant() && type == core::kI32) {
    out_ << NumberOf(module_, value) << 'u';
    return;
  }
  PrintType(module_.types.WithScalar(type, Scalar::kU32));
  PrintArguments({&value, 1});
}

void Printer::PrintTexelPlace(const Instruction& instruction) {
  const bool is_line = IsLine(TextureOf(instruction));
  PrintUnsigned(instruction.slot(TextureSlot::kCoordinates));
  for (const TextureSlot slot :
       {TextureSlot::kArrayIndex, TextureSlot::kLevel, TextureSlot::kSampleIndex}) {
    if (!instruction.slot(slot) || (is_line && slot == TextureSlot::kLevel)) continue;
    out_ << ", ";
    PrintUnsigned(instruction.slot(slot));
  }
}

void Printer::PrintTextureOperation(const Instruction& instruction) {
  const Op op = instruction.op;
  const Value texture = instruction.operand();
  if (!IsFixed(instruction.type)) return RefuseMissing("a residency status", kNotWritten);
  if (Is(op, core::ops::kSamples)) {
    PrintSampling(instruction);
  } else if (op == Op::kTextureLoad) {
    PrintMethod(texture, "read");
    PrintTexelPlace(instruction);
  } else if (op == Op::kTextureStore) {
    PrintMethod(texture, "write");
    Print(instruction.slot(TextureSlot::kTexel));
    out_ << ", ";
    PrintTexelPlace(instruction);
  } else if (op == kAttachmentLoad) {
    PrintMethod(texture, "read");
    Print(instruction.rhs());
    if (instruction.operands.size() > 2) {
      out_ << ", ";
      PrintUnsigned(instruction.argument(2));
    }
  } else if (op == kTextureFence) {
    // The method is not const, as an element of an array is. A copy is the same texture.
    if (Nested(texture)) {
      PrintType(TypeOf(texture));
      PrintArguments({&texture, 1});
      out_ << ".fence(";
    } else {
      PrintMethod(texture, "fence");
    }
  } else {
    PrintMethod(texture, QueryOf(op));
    if (!IsTextureOp(op) && instruction.operands.size() > 1) PrintUnsigned(instruction.rhs());
  }
  out_ << ')';
}

void Printer::PrintSampling(const Instruction& instruction) {
  const Op op = instruction.op;
  const core::TextureType texture = TextureOf(instruction);
  const bool is_depth = texture.texture_class == core::TextureClass::kDepth;
  const Value reference = instruction.slot(TextureSlot::kDepthReference);
  const Value offset = instruction.slot(TextureSlot::kOffset);
  if (entry_.stage != core::Stage::kFragment && TakesDerivatives(instruction)) {
    RefuseMissing("a derivative in a compute shader");
  }
  if (IsLine(texture) && (reference || offset || op != Op::kTextureSample)) {
    RefuseMissing("this way to sample a texture of one dimension");
  }
  if (reference && !is_depth && !IsLine(texture)) {
    PrintDepthView(instruction.operand());
  } else {
    Print(instruction.operand(), Precedence::kPostfix);
  }
  out_ << (op == Op::kTextureSample   ? (reference ? ".sample_compare(" : ".sample(")
           : op == Op::kTextureGather ? (reference ? ".gather_compare(" : ".gather(")
           : op == Op::kTextureLevel  ? ".calculate_clamped_lod("
                                      : ".calculate_unclamped_lod(");
  Print(instruction.slot(TextureSlot::kSampler));
  out_ << ", ";
  Print(instruction.slot(TextureSlot::kCoordinates));
  if (const Value layer = instruction.slot(TextureSlot::kArrayIndex)) {
    out_ << ", ";
    PrintUnsigned(layer);
  }
  PrintMore({reference});
  if (!IsLine(texture)) PrintLevelOfDetail(instruction, texture);

  const Value component =
      is_depth || reference ? Value() : instruction.slot(TextureSlot::kComponent);
  PrintMore({offset});
  if (!offset && component && !texture.cube()) out_ << ", int2(0)";
  if (component) {
    out_ << ", component::" << text::kComponents[module_.constants[component.constant()].bits % 4];
  }
}

void Printer::PrintLevelOfDetail(const Instruction& sample, core::TextureType texture) {
  const auto print_option = [&](std::string_view name, TextureSlot slot) {
    if (sample.slot(slot))
      PrintCall(name, sample.operands.subspan(Index(slot), slot == TextureSlot::kDdx ? 2 : 1));
  };
  print_option(", bias", TextureSlot::kBias);
  print_option(", level", TextureSlot::kLevel);
  print_option(texture.cube()                       ? ", gradientcube"
               : texture.shape == TextureShape::k3d ? ", gradient3d"
                                                    : ", gradient2d",
               TextureSlot::kDdx);
  print_option(", min_lod_clamp", TextureSlot::kMinLevel);
}

// A texture's method has the function's name, without its `_explicit`.
void Printer::PrintTextureAtomic(std::string_view name, const Instruction& atomic) {
  RequireVersion(MslVersion::k3_1, "an atomic operation on a texture");
  const Instruction texel = (*body_)[atomic.pointer().local()];
  const TypeId type = Pointee(texel.type);
  if (atomic.op == kCompareExchange || TypeOf(atomic.stored_value()) != type ||
      type == core::kF32) {
    return RefuseMissing("this atomic operation on a texture", kNotWritten);
  }
  PrintMethod(texel.operand(), name.substr(0, name.rfind('_')));
  PrintTexelPlace(texel);
  out_ << ", ";
  PrintType(VectorType(ScalarOf(type), 4));
  PrintArguments(atomic.operands.last(1));
  out_ << (atomic.type == core::kVoid ? ")" : ").x");
}

}  // namespace umber::msl::writer
