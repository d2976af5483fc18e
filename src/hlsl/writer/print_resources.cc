// The methods of buffers and textures.
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/printer.h"

namespace umber::hlsl {
namespace {

using core::Scalar;
using core::TextureSlot;

// By lanes.
constexpr std::string_view kMethodSuffixes[] = {"", "", "2", "3", "4"};

std::string_view SamplingMethod(const core::Module& module, const core::Instruction& instruction) {
  const bool compares = static_cast<bool>(instruction.slot(TextureSlot::kDepthReference));
  if (instruction.op == core::Op::kTextureGather) {
    constexpr std::string_view kGathers[] = {"GatherRed", "GatherGreen", "GatherBlue",
                                             "GatherAlpha"};
    if (compares) return "GatherCmp";
    const core::Value component = instruction.slot(TextureSlot::kComponent);
    return component ? kGathers[module.constants[component.constant()].bits % 4] : "Gather";
  }
  // The core IR compares at no level but zero.
  if (instruction.slot(TextureSlot::kLevel)) return compares ? "SampleCmpLevelZero" : "SampleLevel";
  if (compares) return "SampleCmp";
  if (instruction.slot(TextureSlot::kBias)) return "SampleBias";
  return instruction.slot(TextureSlot::kDdx) ? "SampleGrad" : "Sample";
}

}  // namespace

// Only DXC has the template methods, so 32-bit lanes pass as uints.
void Printer::PrintBufferLoad(const Instruction& instruction) {
  const core::Type type = module_.types[instruction.type];
  const bool is_word = ByteSize(type.scalar) == 4;
  const bool is_cast = is_word && type.scalar != Scalar::kU32;
  if (is_cast) out_ << BitcastFunction(instruction.type) << '(';
  Print(instruction.argument(0));
  out_ << ".Load";
  if (is_word) {
    out_ << kMethodSuffixes[type.count];
  } else {
    out_ << '<';
    PrintType(instruction.type);
    out_ << '>';
  }
  PrintArguments(instruction.operands.subspan(1));
  if (is_cast) out_ << ')';
}

void Printer::PrintBufferStore(const Instruction& instruction) {
  const Value value = instruction.stored_value();
  const core::Type type = module_.types[TypeOf(value)];
  const bool is_word = ByteSize(type.scalar) == 4;
  Print(instruction.argument(0));
  out_ << ".Store";
  if (is_word) {
    out_ << kMethodSuffixes[type.count];
  } else {
    out_ << '<';
    PrintType(TypeOf(value));
    out_ << '>';
  }
  out_ << '(';
  Print(instruction.argument(1));
  out_ << ", ";
  if (type.scalar == Scalar::kI32) {
    PrintAsUnsigned(value, Precedence::kAny);
  } else if (type.scalar == Scalar::kF32) {
    PrintCall("asuint", {&value, 1});
  } else {
    Print(value);
  }
  out_ << ')';
}

void Printer::PrintConstantLoad(const Instruction& instruction) {
  const core::Type type = module_.types[instruction.type];
  const bool is_cast = type.scalar != Scalar::kU32;
  if (is_cast) out_ << BitcastFunction(instruction.type) << '(';
  Print(instruction.argument(0));
  out_ << '[';
  Print(instruction.argument(1));
  out_ << ']';
  if (type.count != kLanes.size()) {
    out_ << '.' << kLanes.substr(instruction.argument(2).literal(), type.count);
  }
  if (is_cast) out_ << ')';
}

void Printer::PrintWithOutParameter(const Instruction& instruction, Name result) {
  const bool is_query = instruction.op == kBufferSize || instruction.op == kGetDimensions;
  std::span<const Value> arguments = instruction.operands;
  if (SpaceOf(TypeOf(arguments[0])) != core::Space::kWorkgroup) {
    Print(arguments[0]);
    out_ << '.';
    arguments = arguments.subspan(1);
  }
  out_ << (is_query ? "GetDimensions" : module_.InfoOf(instruction.op).name) << '(';
  for (const Value argument : arguments) {
    PrintTyped(argument);
    out_ << ", ";
  }
  const uint32_t lanes = module_.types[instruction.type].count;
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    if (lane != 0) out_ << ", ";
    out_ << result;
    if (lanes != 1) out_ << '.' << kLanes[lane];
  }
  out_ << ')';
}

// One vector of `scalar` holds the coordinates, the array index and `last`, where there are any.
void Printer::PrintCoordinates(const Instruction& instruction, Scalar scalar, Value last) {
  const Value coordinates = instruction.slot(TextureSlot::kCoordinates);
  const Value layer = instruction.slot(TextureSlot::kArrayIndex);
  const uint32_t lanes =
      module_.types[TypeOf(coordinates)].count + (layer ? 1 : 0) + (last ? 1 : 0);
  const TypeId type = VectorType(scalar, lanes);
  if (TypeOf(coordinates) == type) return Print(coordinates);
  PrintType(type);
  out_ << '(';
  Print(coordinates);
  for (const Value value : {layer, last}) {
    if (!value) continue;
    out_ << ", ";
    Print(value);
  }
  out_ << ')';
}

void Printer::PrintSampling(const Instruction& instruction) {
  Print(instruction.slot(TextureSlot::kTexture));
  out_ << '.' << SamplingMethod(module_, instruction) << '(';
  Print(instruction.slot(TextureSlot::kSampler));
  out_ << ", ";
  PrintCoordinates(instruction, Scalar::kF32);
  const bool compares = static_cast<bool>(instruction.slot(TextureSlot::kDepthReference));
  for (const TextureSlot slot :
       {compares ? TextureSlot::kDepthReference : TextureSlot::kLevel, TextureSlot::kBias,
        TextureSlot::kDdx, TextureSlot::kDdy, TextureSlot::kOffset}) {
    const Value value = instruction.slot(slot);
    if (!value) continue;
    // WGSL clamps a bias, where Direct3D leaves one out of range undefined.
    out_ << (slot == TextureSlot::kBias ? ", clamp(" : ", ");
    Print(value);
    if (slot == TextureSlot::kBias) out_ << ", -16.0f, 15.99f)";
  }
  out_ << ')';
}

void Printer::PrintTextureLoad(const Instruction& instruction) {
  const Value texture = instruction.slot(TextureSlot::kTexture);
  const Value sample = instruction.slot(TextureSlot::kSampleIndex);
  Value level = instruction.slot(TextureSlot::kLevel);
  if (!level && !sample && !IsWritable(module_.types[TypeOf(texture)].texture())) {
    level = module_.constants.U32(0);
  }
  Print(texture);
  out_ << ".Load(";
  PrintCoordinates(instruction, Scalar::kI32, level);
  if (sample) {
    out_ << ", ";
    Print(sample);
  }
  out_ << ')';
}

void Printer::PrintTextureStore(const Instruction& instruction) {
  Print(instruction.slot(TextureSlot::kTexture));
  out_ << '[';
  PrintCoordinates(instruction, Scalar::kU32);
  out_ << "] = ";
  Print(instruction.slot(TextureSlot::kTexel));
}

}  // namespace umber::hlsl
