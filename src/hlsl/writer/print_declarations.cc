// Types, globals and signatures.
#include <algorithm>
#include <array>

#include "base/concat.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/printer.h"
#include "hlsl/writer/register_class.h"

namespace umber::hlsl::writer {
namespace {

using core::Builtin;
using core::Space;
using core::TypeKind;

// By Scalar.
constexpr std::string_view kScalarNames[core::kScalarCount] = {
    "void",    "bool", "uint16_t", "uint",      "uint64_t", "int16_t", "int",
    "int64_t", "",     "",         "float16_t", "float",    "double",
};

struct FixedTypeName {
  char text[16];
  uint8_t size;
  bool is_16_bit;
};

constexpr std::array<FixedTypeName, core::kFixedTypeCount> kFixedTypeNames = [] {
  std::array<FixedTypeName, core::kFixedTypeCount> names = {};
  for (uint32_t index = 1; index < core::kScalarCount; ++index) {
    const auto scalar = static_cast<core::Scalar>(index);
    const auto add = [&](core::TypeId type, std::initializer_list<char> shape) {
      FixedTypeName& name = names[Index(type)];
      for (const char c : kScalarNames[index]) name.text[name.size++] = c;
      for (const char c : shape) name.text[name.size++] = c;
      name.is_16_bit = ByteSize(scalar) == 2;
    };
    add(ScalarType(scalar), {});
    for (const char rows : {'2', '3', '4'}) {
      add(VectorType(scalar, rows - '0'), {rows});
      for (const char columns : {'2', '3', '4'}) {
        add(MatrixType(scalar, columns - '0', rows - '0'), {columns, 'x', rows});
      }
    }
  }
  names[Index(core::kVoid)] = {"void", 4, false};
  return names;
}();

// By TextureShape.
constexpr std::string_view kTextureNames[] = {
    "Texture1D",        "Texture1DArray", "Texture2D",   "Texture2DArray",   "Texture2DMS",
    "Texture2DMSArray", "Texture3D",      "TextureCube", "TextureCubeArray", "Buffer",
};

// Of the built-ins that ShaderIO leaves in a signature.
std::string_view SemanticOf(const core::IoAttributes& attributes) {
  constexpr std::string_view kDepths[] = {"SV_Depth", "SV_DepthLessEqual", "SV_DepthGreaterEqual"};
  switch (attributes.builtin) {
    case Builtin::kVertexIndex: return "SV_VertexID";
    case Builtin::kInstanceIndex: return "SV_InstanceID";
    case Builtin::kClipDistances: return "SV_ClipDistance";
    case Builtin::kPosition: return "SV_Position";
    case Builtin::kFrontFacing: return "SV_IsFrontFace";
    case Builtin::kFragDepth: return kDepths[Index(attributes.depth_mode)];
    case Builtin::kPrimitiveIndex: return "SV_PrimitiveID";
    case Builtin::kSampleIndex: return "SV_SampleIndex";
    case Builtin::kSampleMask: return "SV_Coverage";
    case Builtin::kLocalInvocationId: return "SV_GroupThreadID";
    case Builtin::kLocalInvocationIndex: return "SV_GroupIndex";
    case Builtin::kGlobalInvocationId: return "SV_DispatchThreadID";
    case Builtin::kWorkgroupId: return "SV_GroupID";
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace

void Printer::MoveToDeclarations(size_t start) {
  declarations_ << out_.From(start);
  out_.Truncate(start);
}

void Printer::PrintType(TypeId type) {
  while (!IsFixed(type)) {
    const core::Type info = module_.types[type];
    switch (info.kind) {
      case TypeKind::kArray:
      case TypeKind::kAtomic: type = info.element; continue;
      case TypeKind::kStruct: {
        const Name name = DeclareStruct(type).name;
        out_ << name;
        return;
      }
      case TypeKind::kMatrix: type = module_.types.WithScalar(type, info.scalar); continue;
      case TypeKind::kVector:
        out_ << "vector<";
        PrintType(info.element);
        out_ << ", " << info.count << '>';
        return;
      case TypeKind::kTexture: return PrintTextureType(info);
      case TypeKind::kBufferHandle: return PrintBufferType(info);
      case TypeKind::kAccelerationStructure: out_ << "RaytracingAccelerationStructure"; return;
      case TypeKind::kRayQuery: out_ << "RayQuery<RAY_FLAG_NONE>"; return;
      case TypeKind::kSampler: out_ << "SamplerState"; return;
      case TypeKind::kComparisonSampler: out_ << "SamplerComparisonState"; return;
      default: return Refuse("a value of this type is not implemented for HLSL output");
    }
  }
  const FixedTypeName& name = kFixedTypeNames[Index(type)];
  out_.AppendPrefix(name.text, name.size);
  if (name.is_16_bit) Require16BitTypes();
  if (fxc_ && IsInteger(ScalarOf(type)) && BitWidth(ScalarOf(type)) == 64) {
    RequireShaderModel(HlslShaderModel::k6_0, "a 64-bit integer");
  }
}

void Printer::PrintDimensions(TypeId type) {
  while (!IsFixed(type) && module_.types[type].kind == TypeKind::kArray) {
    out_ << '[';
    if (module_.types[type].count != 0) out_ << module_.types[type].count;
    out_ << ']';
    type = module_.types[type].element;
  }
}

void Printer::PrintDeclarator(TypeId type, Name name) {
  PrintType(type);
  out_ << ' ' << name;
  if (!IsFixed(type)) PrintDimensions(type);
}

void Printer::PrintTextureType(const core::Type& type) {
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
  const bool format_decides = texture.format != core::TexelFormat::kUnknown && !module_.from_hlsl();
  PrintType(
      VectorType(format_decides ? ChannelScalar(texture.format) : type.scalar, ChannelsOf(type)));
  out_ << '>';
}

const Printer::DeclaredType& Printer::DeclareStruct(TypeId type) {
  DeclaredType& declared = types_[type];
  if (declared.name || declared.is_block) return declared;

  // The structs within come first, since a member must not hide the name of a type.
  const size_t start = out_.size();
  const core::Struct declaration = module_.types.StructOf(type);
  for (const core::Member& member : declaration.members) {
    if (!IsFixed(member.type)) PrintType(member.type);
  }
  out_.Truncate(start);

  constexpr std::string_view kResultNames[] = {"", "FrexpResult", "ModfResult", "ExchangeResult",
                                               "SparseResult"};
  const bool is_result = declaration.result != core::ResultStruct::kNone;
  declared.name = names_.AddStruct(
      is_result ? module_.symbols.InternStable(kResultNames[Index(declaration.result)])
                : declaration.name);
  declared.first_member = static_cast<uint32_t>(member_names_.size());
  const bool is_output = type == module_.functions[entry_.function].return_type;
  names_.BeginStruct();
  out_ << "\nstruct " << declared.name << " {\n";
  for (uint32_t i = 0; i < declaration.members.size(); ++i) {
    const core::Member& member = declaration.members[i];
    const Name name = member_names_.emplace_back(names_.AddMember(member.name));
    out_ << "  ";
    if (is_output) {
      PrintStageValue(entry_.outputs, i, name);
    } else {
      if (module_.from_hlsl() && module_.types[type].size != 0) PrintMatrixOrder(member.type);
      PrintDeclarator(member.type, name);
    }
    out_ << ";\n";
  }
  out_ << "};\n";
  MoveToDeclarations(start);
  return declared;
}

// A function can return an array only under a name.
Name Printer::DeclareArray(TypeId type) {
  DeclaredType& declared = types_[type];
  if (declared.name) return declared.name;
  declared.name = names_.AddStruct(module_.symbols.InternStable("Array"));
  const size_t start = out_.size();
  out_ << "\ntypedef ";
  PrintDeclarator(type, declared.name);
  out_ << ";\n";
  MoveToDeclarations(start);
  return declared.name;
}

void Printer::PrintRegister(char kind, core::BindingPoint binding) {
  const bool has_number = binding.binding != core::BindingPoint::kAnyRegister;
  if (!has_number && binding.group == 0) return;
  out_ << " : register(";
  if (has_number) out_ << kind << binding.binding << ", ";
  out_ << "space" << binding.group << ')';
}

void Printer::DeclareConstantBuffer(const core::Global& global, Name name) {
  constexpr uint32_t kMaxRows = 4096;
  const uint64_t rows = core::RoundUp(module_.types[Pointee(global.type)].size, kConstantRowBytes) /
                        kConstantRowBytes;
  if (rows > kMaxRows) {
    Refuse(Concat("'", module_.symbols[global.name], "' is larger than the ",
                  kMaxRows * kConstantRowBytes, " bytes of an HLSL constant buffer"));
  }
  out_ << "cbuffer " << names_.AddGlobal(Symbol::kNone, "Constants");
  PrintRegister('b', global.binding.value_or(core::BindingPoint{options_.hlsl.root_constant_space,
                                                                kImmediateRegister}));
  out_ << " { uint4 " << name << '[' << static_cast<uint32_t>(rows) << "]; }";
}

void Printer::DeclareGlobal(core::GlobalId id) {
  const core::Global& global = module_.globals[id];
  const Name name = global_names_[id];
  const TypeId type = Pointee(global.type);
  const size_t start = out_.size();
  const size_t declared = declarations_.size();
  location_ = global.span.begin;
  switch (SpaceOf(global.type)) {
    case Space::kUniform:
    case Space::kImmediate: DeclareConstantBuffer(global, name); break;
    case Space::kStorage: {
      const bool writable = CanWrite(AccessOf(global.type));
      out_ << (writable ? "RWByteAddressBuffer " : "ByteAddressBuffer ") << name;
      PrintRegister(RegisterClassOf(module_.types, global), *global.binding);
      break;
    }
    case Space::kHandle: DeclareResource(global, name); break;
    default:
      out_ << (SpaceOf(global.type) == Space::kWorkgroup ? "groupshared " : "static ");
      PrintDeclarator(type, name);
      if (global.initializer) {
        out_ << " = ";
        PrintConstantInitializer(global.initializer.constant());
      }
  }
  out_ << ";\n";
  if (declared == 0 || declared != declarations_.size()) declarations_ << '\n';
  MoveToDeclarations(start);
}

void Printer::PrintStageValue(std::span<const core::StageValue> all, uint32_t index, Name name) {
  const core::IoAttributes& attributes = all[index].attributes;
  const bool is_input = all.data() == entry_.inputs.data();
  if (attributes.invariant && !is_input) out_ << "precise ";
  const bool is_interpolated =
      entry_.stage == (is_input ? core::Stage::kFragment : core::Stage::kVertex);
  const bool has_semantic = attributes.semantic != Symbol::kNone;
  if ((attributes.location || has_semantic) && is_interpolated) {
    constexpr std::string_view kInterpolations[] = {"", "noperspective ", "nointerpolation "};
    constexpr std::string_view kSamplings[] = {"", "centroid ", "sample ", "", ""};
    out_ << kInterpolations[Index(attributes.interpolation)]
         << kSamplings[Index(attributes.sampling)];
  }
  PrintMatrixOrder(all[index].type);
  PrintDeclarator(all[index].type, name);
  out_ << " : ";
  if (has_semantic) {
    out_ << module_.symbols[attributes.semantic];
  } else if (!attributes.location) {
    out_ << SemanticOf(attributes);
    // Clip distances come in vectors of up to four, of which there are at most two.
    if (attributes.builtin == Builtin::kClipDistances) {
      out_ << (index > 0 && all[index - 1].attributes.builtin == attributes.builtin ? '1' : '0');
    }
  } else if (is_input || is_interpolated) {
    out_ << "TEXCOORD" << *attributes.location;
  } else {
    out_ << "SV_Target" << *attributes.location + attributes.blend_source.value_or(0);
  }
}

void Printer::PrintEntryAttributes() {
  const auto number = [&](Value value) {
    return static_cast<uint32_t>(module_.constants[value.constant()].bits);
  };
  for (const core::ModeSetting& setting : entry_.modes) {
    if (setting.mode == core::Mode::kEarlyTests) out_ << "[earlydepthstencil]\n";
    if (setting.mode == core::Mode::kFullQuads) out_ << "[WaveOpsIncludeHelperLanes]\n";
  }
  if (entry_.stage != core::Stage::kCompute) return;
  const auto [x, y, z] = entry_.workgroup_size;
  out_ << "[numthreads(" << number(x) << ", " << number(y) << ", " << number(z) << ")]\n";
  if (entry_.subgroup_size) {
    RequireShaderModel(HlslShaderModel::k6_6, "'@subgroup_size'");
    out_ << "[WaveSize(" << number(entry_.subgroup_size) << ")]\n";
  }
}

void Printer::PrintFunction(core::FunctionId id) {
  function_ = &module_.functions[id];
  body_ = &function_->body;
  location_ = function_->span.begin;
  schedule_.Plan(id);
  loops_.reset();
  local_names_.assign(1, Name());
  name_places_.assign(body_->size(), 0);
  names_.BeginFunction();

  const bool is_entry = id == entry_.function;
  const TypeId result = function_->return_type;
  out_ << '\n';
  if (is_entry) PrintEntryAttributes();
  if (module_.types[result].kind == TypeKind::kArray) {
    const Name name = DeclareArray(result);
    out_ << name;
  } else {
    PrintType(result);
  }
  out_ << ' ' << function_names_[id] << '(';

  const uint32_t parameters = function_->parameter_count();
  for (uint32_t i = 0; i < parameters; ++i) {
    if (i != 0) out_ << (is_entry ? ",\n    " : ", ");
    if (i == 0 && is_entry && parameters > 1) out_ << "\n    ";
    const Name name = Define(i);
    if (is_entry) {
      PrintStageValue(entry_.inputs, i, name);
    } else {
      if ((*body_)[i].Has(core::kPrecise)) out_ << "precise ";
      if (IsPointer(body_->type(i))) out_ << "inout ";
      PrintDeclarator(Pointee(body_->type(i)), name);
    }
  }
  out_ << ") {\n";

  const bool ends_implicitly =
      result == core::kVoid && body_->op(body_->size() - 1) != core::Op::kKill;
  indent_ = 1;
  PrintStatements(parameters, body_->size() - (ends_implicitly ? 1 : 0));
  out_ << "}\n";
  names_.EndScope(0);
}

}  // namespace umber::hlsl::writer
