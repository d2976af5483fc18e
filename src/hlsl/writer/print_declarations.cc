// Prints types and the signatures of functions.

#include "core/transform/pass_tools.h"
#include "hlsl/writer/printer.h"
#include "text/fixed_type_names.h"

namespace umber::hlsl::writer {
namespace {

// Indexed by Scalar.
constexpr std::string_view kScalarNames[core::kScalarCount] = {
    "void",    "bool", "uint16_t", "uint",      "uint64_t", "int16_t", "int",
    "int64_t", "",     "",         "float16_t", "float",    "double",
};

constexpr auto kFixedTypeNames = text::SpellFixedTypes(
    [](text::ShortText& name, Scalar scalar, uint32_t columns, uint32_t rows) {
      SpellAsInC(name, kScalarNames[Index(scalar)], columns, rows);
    });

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

void Printer::PrintType(TypeId type) {
  while (!IsFixed(type)) {
    const core::Type info = module_.types[type];
    switch (info.kind) {
      case TypeKind::kArray:
      case TypeKind::kAtomic: type = info.element; continue;
      case TypeKind::kStruct: out_ << DeclareStruct(type).name; return;
      case TypeKind::kMatrix: type = module_.types.WithScalar(type, info.scalar); continue;
      case TypeKind::kVector:
        out_ << "vector<";
        PrintType(info.element);
        out_ << ", " << info.count << '>';
        return;
      case TypeKind::kTexture: return PrintTextureType(info, ChannelsOf(info, nullptr));
      case TypeKind::kBufferHandle: return PrintBufferType(info);
      case TypeKind::kAccelerationStructure: out_ << "RaytracingAccelerationStructure"; return;
      case TypeKind::kRayQuery: out_ << "RayQuery<RAY_FLAG_NONE>"; return;
      case TypeKind::kSampler: out_ << "SamplerState"; return;
      case TypeKind::kComparisonSampler: out_ << "SamplerComparisonState"; return;
      case TypeKind::kAddress: return Refuse(std::string(kNoAddresses));
      default: return Refuse("a value of this type is not implemented for HLSL output");
    }
  }
  out_ << kFixedTypeNames[Index(type)];
  const Scalar scalar = core::kFixedTypes[Index(type)].scalar;
  if (ByteSize(scalar) == 2) Require16BitTypes();
  if (fxc_ && IsInteger(scalar) && BitWidth(scalar) == 64)
    RequireShaderModel(HlslShaderModel::k6_0, "a 64-bit integer");
}

void Printer::PrintVariable(TypeId type, Name name, core::Flags flags) {
  if ((flags & core::kPrecise) != 0) out_ << "precise ";
  PrintType(type);
  out_ << ' ' << name;
  if (!IsFixed(type)) PrintDimensions(type);
}

void Printer::PrintMatrixOrder(TypeId type) {
  const core::Type element = module_.types[module_.types.Innermost(type)];
  if (element.kind != TypeKind::kMatrix) return;
  // The IR's columns are HLSL's rows.
  out_ << (element.Has(core::kHasRowMajor) ? "column_major " : "row_major ");
}

void Printer::PrintStruct(TypeId type, const DeclaredType& declared) {
  const std::span<const core::Member> members = module_.types.Members(type);
  const bool is_output = type == module_.functions[entry_.function].return_type;
  const bool is_laid_out = layouts_.Has(type);
  out_ << "\nstruct " << declared.name << " {\n";
  for (uint32_t i = 0; i < members.size(); ++i) {
    const Name name = member_names_[declared.first_member + i];
    out_ << "  ";
    if (is_output) {
      PrintStageValue(entry_.outputs, i, name);
    } else {
      if (is_laid_out) PrintMatrixOrder(members[i].type);
      PrintVariable(members[i].type, name, 0);
    }
    out_ << ";\n";
  }
  out_ << "};\n";
}

// A function can return an array only under a name.
Name Printer::DeclareArray(TypeId type) {
  DeclaredType& declared = types_[type];
  if (declared.name) return declared.name;
  declared.name = names_.AddStruct(module_.symbols.InternStable("Array"));
  const size_t start = out_.size();
  out_ << "\ntypedef ";
  PrintVariable(type, declared.name, 0);
  out_ << ";\n";
  MoveToDeclarations(start);
  return declared.name;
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
  PrintVariable(all[index].type, name, 0);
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
  for (const core::ModeSetting& setting : entry_.modes) {
    if (setting.mode == core::Mode::kEarlyTests) out_ << "[earlydepthstencil]\n";
    if (setting.mode == core::Mode::kFullQuads) out_ << "[WaveOpsIncludeHelperLanes]\n";
  }
  if (entry_.stage != core::Stage::kCompute) return;
  const auto [x, y, z] = entry_.workgroup_size;
  if (!x.is_constant() || !y.is_constant() || !z.is_constant()) {
    return Refuse("Direct3D has no specialization constants to size a thread group");
  }
  out_ << "[numthreads(" << NumberOf(module_, x) << ", " << NumberOf(module_, y) << ", "
       << NumberOf(module_, z) << ")]\n";
  if (entry_.subgroup_size) {
    RequireShaderModel(HlslShaderModel::k6_6, "'@subgroup_size'");
    out_ << "[WaveSize(" << NumberOf(module_, entry_.subgroup_size) << ")]\n";
  }
}

void Printer::PrintSignature(core::FunctionId id) {
  loops_.reset();
  const bool is_entry = id == entry_.function;
  const TypeId result = function_->return_type;
  if (is_entry) PrintEntryAttributes();
  if (module_.types[result].kind == TypeKind::kArray) {
    out_ << DeclareArray(result);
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
      if (IsPointer(body_->type(i))) out_ << "inout ";
      PrintVariable(Pointee(body_->type(i)), name, (*body_)[i].flags);
    }
  }
  out_ << ')';
}

}  // namespace umber::hlsl::writer
