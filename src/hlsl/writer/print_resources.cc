// Prints calls to the methods of buffers and textures.
#include "core/analysis/pointers.h"
#include "core/transform/pass_tools.h"
#include "hlsl/writer/printer.h"

namespace umber::hlsl::writer {
namespace {

// Indexed by the number of components.
constexpr std::string_view kMethodSuffixes[] = {"", "", "2", "3", "4"};

std::string_view SamplingMethod(const core::Module& module, const Instruction& instruction) {
  const bool compares = static_cast<bool>(instruction.slot(TextureSlot::kDepthReference));
  if (instruction.op == Op::kTextureGather) {
    constexpr std::string_view kGathers[] = {"GatherRed", "GatherGreen", "GatherBlue",
                                             "GatherAlpha"};
    const Value offset = instruction.slot(TextureSlot::kOffset);
    const bool has_four =
        offset.is_constant() && !IsFixed(module.constants.TypeOf(offset.constant()));
    if (compares) return has_four ? "GatherCmpRed" : "GatherCmp";
    const Value component = instruction.slot(TextureSlot::kComponent);
    return component ? kGathers[module.constants[component.constant()].bits % 4] : "Gather";
  }
  if (instruction.op == Op::kTextureLevel) return "CalculateLevelOfDetail";
  if (instruction.op != Op::kTextureSample) return "CalculateLevelOfDetailUnclamped";
  if (const Value level = instruction.slot(TextureSlot::kLevel)) {
    if (!compares) return "SampleLevel";
    return IsZeroConstant(module, level) ? "SampleCmpLevelZero" : "SampleCmpLevel";
  }
  if (instruction.slot(TextureSlot::kBias)) return compares ? "SampleCmpBias" : "SampleBias";
  if (instruction.slot(TextureSlot::kDdx)) return compares ? "SampleCmpGrad" : "SampleGrad";
  return compares ? "SampleCmp" : "Sample";
}

}  // namespace

// Only DXC has the template methods, so 32-bit components pass as uints.
void Printer::PrintBufferMethod(Value buffer, std::string_view method, TypeId type) {
  Print(buffer);
  out_ << method;
  if (ByteSize(ScalarOf(type)) == 4) {
    out_ << kMethodSuffixes[module_.types[type].count];
  } else {
    out_ << '<';
    PrintType(type);
    out_ << '>';
  }
}

void Printer::PrintBufferLoad(const Instruction& instruction) {
  const Scalar scalar = ScalarOf(instruction.type);
  const bool is_cast = ByteSize(scalar) == 4 && scalar != Scalar::kU32;
  if (is_cast) out_ << BitcastFunction(instruction.type) << '(';
  PrintBufferMethod(instruction.argument(0), ".Load", instruction.type);
  PrintArguments(instruction.operands.subspan(1));
  if (is_cast) out_ << ')';
}

void Printer::PrintBufferStore(const Instruction& instruction) {
  const Value value = instruction.stored_value();
  const core::Type type = module_.types[TypeOf(value)];
  PrintBufferMethod(instruction.argument(0), ".Store", TypeOf(value));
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
  if (type.count != kComponents.size()) {
    out_ << '.' << kComponents.substr(instruction.argument(2).literal(), type.count);
  }
  if (is_cast) out_ << ')';
}

void Printer::PrintResultInto(const Instruction& instruction, Name result) {
  if (GivesStatus(instruction)) return PrintTextureRead(instruction, result);
  const bool is_query = instruction.op == kBufferSize || instruction.op == kGetDimensions;
  std::span<const Value> arguments = instruction.operands;
  const TypeId first = TypeOf(arguments[0]);
  const bool is_method = IsPointer(first)
                             ? arguments[0].is_global() && SpaceOf(first) == Space::kStorage
                             : instruction.op != kSplitDouble;
  if (is_method) {
    Print(arguments[0]);
    out_ << '.';
    arguments = arguments.subspan(1);
  }
  std::string_view name = is_query ? "GetDimensions" : module_.InfoOf(instruction.op).name;
  if (instruction.op == kSplitDouble) name = "asuint";
  const bool compares_floats =
      instruction.op == kInterlockedCompareExchange && IsFloat(ScalarOf(instruction.type));
  const bool is_wide = is_method && BitWidth(ScalarOf(instruction.type)) == 64;
  if (is_wide) RequireShaderModel(HlslShaderModel::k6_6, "a 64-bit atomic operation");
  out_ << name << (is_wide ? "64" : "") << (compares_floats ? "FloatBitwise(" : "(");
  for (const Value argument : arguments) {
    PrintTyped(argument);
    out_ << ", ";
  }
  const uint32_t components = module_.types[instruction.type].count;
  for (uint32_t i = 0; i < components; ++i) {
    if (i != 0) out_ << ", ";
    out_ << result;
    if (components != 1) out_ << '.' << kComponents[i];
  }
  out_ << ')';
}

// One vector of `scalar` holds the coordinates, the array index and `last`, where there are any.
void Printer::PrintCoordinates(const Instruction& instruction, Scalar scalar, Value last) {
  const Value coordinates = instruction.slot(TextureSlot::kCoordinates);
  const Value layer = instruction.slot(TextureSlot::kArrayIndex);
  const uint32_t components =
      module_.types[TypeOf(coordinates)].count + (layer ? 1 : 0) + (last ? 1 : 0);
  const TypeId type = VectorType(scalar, components);
  if (TypeOf(coordinates) == type) return Print(coordinates);
  PrintType(type);
  out_ << '(';
  Print(coordinates);
  PrintMore({layer, last});
  out_ << ')';
}

// The first operand is the object.
void Printer::PrintMethodCall(std::string_view method, const Instruction& instruction) {
  Print(instruction.operand());
  out_ << '.' << method;
  PrintArguments(instruction.operands.subspan(1));
}

uint32_t Printer::ChannelsOf(Value texture) const {
  const Value global = GlobalOf(*body_, texture);
  return ChannelsOf(module_.types[TypeOf(texture)],
                    global ? &module_.globals[global.global()] : nullptr);
}

// A later argument may require an offset before it, even one of zero.
void Printer::PrintOffset(const Instruction& instruction, bool required) {
  const core::TextureType texture = TextureOf(instruction);
  const Value offset = instruction.slot(TextureSlot::kOffset);
  if (!offset) {
    const bool takes_one =
        !texture.cube() && !IsWritable(texture) && texture.shape != core::TextureShape::kBuffer;
    if (required && takes_one) out_ << ", 0";
    return;
  }
  if (IsFixed(TypeOf(offset))) return PrintMore({offset});
  out_ << ", ";
  PrintElements(offset.constant());
}

// `sparse` names the struct that receives a texel and its status, if the operation gives both.
void Printer::PrintTextureRead(const Instruction& instruction, Name sparse) {
  const Value texture = instruction.slot(TextureSlot::kTexture);
  if (sparse) out_ << sparse << '.' << MemberName(instruction.type, 0) << " = ";
  Print(texture);
  if (instruction.op == Op::kTextureSamplePosition) {
    out_ << ".GetSamplePosition(";
    Print(instruction.slot(TextureSlot::kSampleIndex));
  } else if (instruction.op == Op::kTextureLoad) {
    PrintTextureLoad(instruction, static_cast<bool>(sparse));
  } else {
    PrintSampling(instruction, static_cast<bool>(sparse));
  }
  if (sparse) out_ << ", " << sparse << '.' << MemberName(instruction.type, 1);
  out_ << ')';
  constexpr std::string_view kWidenings[] = {"", ".xxxx", ".xyyy", ".xyzz", ""};
  if (instruction.op == Op::kTextureLoad) out_ << kWidenings[ChannelsOf(texture)];
}

// This and PrintTextureLoad print the call from its dot up to the place of any status.
void Printer::PrintSampling(const Instruction& instruction, bool has_status) {
  const std::string_view method = SamplingMethod(module_, instruction);
  if (method == "SampleCmpLevel") RequireShaderModel(HlslShaderModel::k6_7, method);
  if (method == "SampleCmpBias" || method == "SampleCmpGrad")
    RequireShaderModel(HlslShaderModel::k6_8, method);
  out_ << '.' << method << '(';
  Print(instruction.slot(TextureSlot::kSampler));
  out_ << ", ";
  PrintCoordinates(instruction, Scalar::kF32);
  const Value level = instruction.slot(TextureSlot::kLevel);
  PrintMore({instruction.slot(TextureSlot::kDepthReference),
             method.ends_with("Zero") ? Value() : level, instruction.slot(TextureSlot::kBias),
             instruction.slot(TextureSlot::kDdx), instruction.slot(TextureSlot::kDdy)});
  const Value lowest = instruction.slot(TextureSlot::kMinLevel);
  PrintOffset(instruction, lowest || has_status);
  const bool needs_lowest = has_status && instruction.op == Op::kTextureSample && !level;
  PrintMore({lowest || !needs_lowest ? lowest : module_.constants.Zero(core::kF32)});
}

void Printer::PrintTextureLoad(const Instruction& instruction, bool has_status) {
  const core::TextureType texture = TextureOf(instruction);
  const Value sample = instruction.slot(TextureSlot::kSampleIndex);
  Value level = instruction.slot(TextureSlot::kLevel);
  if (!level && !sample && !IsWritable(texture) && texture.shape != core::TextureShape::kBuffer) {
    level = module_.constants.U32(0);
  }
  out_ << ".Load(";
  PrintCoordinates(instruction, Scalar::kI32, level);
  PrintMore({sample});
  PrintOffset(instruction, has_status);
}

void Printer::PrintTexel(const Instruction& instruction) {
  Print(instruction.slot(TextureSlot::kTexture));
  if (const Value sample = instruction.slot(TextureSlot::kSampleIndex)) {
    out_ << ".sample[";
    Print(sample);
    out_ << ']';
  }
  out_ << '[';
  PrintCoordinates(instruction, Scalar::kU32);
  out_ << ']';
}

void Printer::PrintTextureStore(const Instruction& instruction) {
  const uint32_t channels = ChannelsOf(instruction.slot(TextureSlot::kTexture));
  PrintTexel(instruction);
  out_ << " = ";
  const Value texel = instruction.slot(TextureSlot::kTexel);
  if (channels == kComponents.size()) return Print(texel);
  if (const Value scalar = SplatScalar(texel); scalar && channels == 1) return Print(scalar);
  Print(texel, Precedence::kPostfix);
  out_ << '.' << kComponents.substr(0, channels);
}

}  // namespace umber::hlsl::writer
