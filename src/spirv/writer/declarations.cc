#include "spirv/writer/declarations.h"

#include <array>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "core/constant/float16.h"
#include "core/transform/pass_tools.h"
#include "spirv/writer/encoding_table.h"
#include "spirv/writer/raise/buffers.h"

namespace umber::spirv::writer {
namespace {

constexpr uint32_t kMaxMembers = 16383;
constexpr uint32_t kMaxStructDepth = 255;

spv::Dim DimOf(core::TextureType texture) {
  if (texture.cube()) return spv::Dim::Cube;
  if (texture.subpass()) return spv::Dim::SubpassData;
  if (texture.shape == core::TextureShape::kBuffer) return spv::Dim::Buffer;
  constexpr spv::Dim kByComponents[] = {spv::Dim::Dim1D, spv::Dim::Dim2D, spv::Dim::Dim3D};
  return kByComponents[texture.coordinate_components() - 1];
}

// By TexelFormat. SPIR-V has no bgra8unorm, so the emitter swaps the red and blue of an Rgba8.
constexpr auto kImageFormats = [] {
  using enum spv::ImageFormat;
  // clang-format off
  return std::array{Unknown,
                    R8, R8Snorm, R8ui, R8i, Rg8, Rg8Snorm, Rg8ui, Rg8i,
                    Rgba8, Rgba8Snorm, Rgba8ui, Rgba8i, /*bgra8unorm*/ Rgba8,
                    R16, R16Snorm, R16ui, R16i, R16f, Rg16, Rg16Snorm, Rg16ui, Rg16i, Rg16f,
                    Rgba16, Rgba16Snorm, Rgba16ui, Rgba16i, Rgba16f,
                    R32ui, R32i, R32f, Rg32ui, Rg32i, Rg32f, Rgba32ui, Rgba32i, Rgba32f,
                    Rgb10A2, Rgb10a2ui, R11fG11fB10f, R64ui, R64i};
  // clang-format on
}();
static_assert(kImageFormats.size() == std::size(core::kTexelFormatNames));

// Whether it needs StorageImageExtendedFormats. SPIR-V numbers those last of each kind of scalar.
constexpr bool IsExtended(spv::ImageFormat format) {
  using enum spv::ImageFormat;
  return (format >= Rg32f && format <= R8Snorm) || (format >= Rg32i && format <= R8i) ||
         (format >= Rgb10a2ui && format <= R8ui);
}

bool IsArrayInSpirv(const core::Type& type) {
  return type.kind == TypeKind::kArray || type.array_of_columns();
}

spv::StorageClass ClassOf(Space space) {
  switch (space) {
    case Space::kFunction: return spv::StorageClass::Function;
    case Space::kPrivate: return spv::StorageClass::Private;
    case Space::kWorkgroup: return spv::StorageClass::Workgroup;
    case Space::kUniform: return spv::StorageClass::Uniform;
    case Space::kStorage: return spv::StorageClass::StorageBuffer;
    case Space::kImmediate: return spv::StorageClass::PushConstant;
    case Space::kHandle: return spv::StorageClass::UniformConstant;
    case Space::kInput: return spv::StorageClass::Input;
    case Space::kOutput: return spv::StorageClass::Output;
    case Space::kShaderRecord: return spv::StorageClass::ShaderRecordBufferKHR;
    case Space::kTaskPayload: return spv::StorageClass::TaskPayloadWorkgroupEXT;
    case Space::kRayPayload: return spv::StorageClass::RayPayloadKHR;
    case Space::kIncomingRayPayload: return spv::StorageClass::IncomingRayPayloadKHR;
    case Space::kHitAttribute: return spv::StorageClass::HitAttributeKHR;
    case Space::kCallableData: return spv::StorageClass::CallableDataKHR;
    case Space::kIncomingCallableData: return spv::StorageClass::IncomingCallableDataKHR;
    case Space::kTexel: return spv::StorageClass::Image;
    case Space::kDevice: return spv::StorageClass::PhysicalStorageBuffer;
    case Space::kNone: break;
  }
  UMBER_UNREACHABLE();
}

// The StorageBuffer class is core from SPIR-V 1.3. DXC uses it only from 1.4, and engines'
// reflection expects that of the buffers that are handles.
bool UsesBufferBlocks(const core::Module& module, SpirvVersion version) {
  if (version != SpirvVersion::k1_3) return version < SpirvVersion::k1_3;
  return AnyGlobal(module, [&](const core::Global& global) {
    const TypeId type = module.types.Innermost(Pointee(global.type));
    return module.types[type].kind == TypeKind::kBufferHandle;
  });
}

// SPIR-V forbids declaring a scalar or a vector twice, so one that is spelled out may be the IR's.
std::optional<TypeId> CoreTypeFor(const core::Types& types, TypeId type) {
  if (types[type].kind != TypeKind::kSpirv) return type;
  const auto op = static_cast<spv::Op>(types[type].count);
  const std::span<const core::SpirvTypeOperand> operands = types.SpirvOperands(type);
  if (op == spv::Op::OpTypeBool) return core::kBool;
  if (op == spv::Op::OpTypeVector && operands.size() == 2 &&
      operands[0].kind == core::SpirvTypeOperand::Kind::kType) {
    const std::optional<TypeId> component = CoreTypeFor(types, TypeId{operands[0].value});
    const uint32_t components = operands[1].value;
    if (component && types[*component].kind == TypeKind::kScalar && components >= 2 &&
        components <= 4)
      return VectorType(types[*component].scalar, components);
  }
  for (uint32_t i = Index(Scalar::kU16); i < core::kScalarCount; ++i) {
    const auto scalar = static_cast<Scalar>(i);
    const bool matches = IsFloat(scalar) ? op == spv::Op::OpTypeFloat && operands.size() == 1
                                         : op == spv::Op::OpTypeInt && operands.size() == 2 &&
                                               operands[1].value == IsSigned(scalar);
    if (matches && !IsAbstract(scalar) && operands[0].value == BitWidth(scalar))
      return ScalarType(scalar);
  }
  return std::nullopt;
}

}  // namespace

spv::StorageClass Declarations::StorageClassOf(TypeId pointer) const {
  Space space = SpaceOf(pointer);
  if (space == Space::kHandle) {
    const core::Type inner = module_.types[module_.types.Innermost(Pointee(pointer))];
    if (inner.kind == TypeKind::kBufferHandle) space = SpaceOf(inner.contents_pointer());
  }
  return space == Space::kStorage && uses_buffer_blocks_ ? spv::StorageClass::Uniform
                                                         : ClassOf(space);
}

Declarations::Declarations(core::Module& module, Sections& out)
    : module_(module), out_(out), uses_buffer_blocks_(UsesBufferBlocks(module, out.version())) {
  variants_.reserve(32);
}

Id Declarations::AddVariant(TypeId type, Space space, Id id) {
  variants_.push_back({space, id, types_[type].first_variant});
  types_[type].first_variant = static_cast<uint32_t>(variants_.size());
  return id;
}

Id Declarations::DeclarePointer(TypeId pointer) {
  const Space space = SpaceOf(pointer);
  if (space == Space::kStorage && uses_buffer_blocks_) {
    const Id same = Pointer(PointerType(Space::kUniform, Pointee(pointer)));
    return AddVariant(Pointee(pointer), space, same);
  }
  if (space == Space::kDevice && module_.types[Pointee(pointer)].Has(core::kHas16Bit)) {
    out_.Require(Capability::StorageBuffer16BitAccess);
  }
  const Id pointee = IsBufferSpace(space) ? LaidOut(Pointee(pointer)) : Type(Pointee(pointer));
  const Id id = out_.AddType(spv::Op::OpTypePointer, Index(StorageClassOf(pointer)), pointee);
  return AddVariant(Pointee(pointer), space, id);
}

Id Declarations::DeclareType(TypeId type) {
  const core::Type info = module_.types[type];
  Id id = 0;
  switch (info.kind) {
    case TypeKind::kVoid:
    case TypeKind::kScalar: id = DeclareScalar(info.scalar); break;
    case TypeKind::kAtomic: id = Type(info.element); break;
    case TypeKind::kVector:
      if (info.count > 4) out_.Error("vectors of more than four components are not implemented");
      id = out_.AddType(spv::Op::OpTypeVector, Type(info.element), info.count);
      break;
    case TypeKind::kMatrix:
      // A matrix's layout decorates the member that holds it.
      if (!IsFixed(type)) {
        id = Type(module_.types.WithScalar(type, info.scalar));
      } else if (IsArrayInSpirv(info)) {
        id = DeclareArray(info, /*laid_out=*/false);
      } else {
        id = out_.AddType(spv::Op::OpTypeMatrix, Type(info.element), info.count);
      }
      break;
    case TypeKind::kArray: id = DeclareArray(info, /*laid_out=*/false); break;
    case TypeKind::kStruct: id = DeclareStruct(type, /*laid_out=*/false); break;
    case TypeKind::kTexture:
      id = Image(info);
      if (info.texture().texture_class == core::TextureClass::kCombined) {
        id = out_.UniqueType(spv::Op::OpTypeSampledImage, {&id, 1});
      }
      break;
    case TypeKind::kSampler:
    case TypeKind::kComparisonSampler: id = out_.UniqueType(spv::Op::OpTypeSampler, {}); break;
    case TypeKind::kAccelerationStructure:
      if (!out_.Has(Capability::RayTracingKHR) && !out_.Has(Capability::RayTracingNV)) {
        out_.Require(Capability::RayQueryKHR);
      }
      id = out_.UniqueType(spv::Op::OpTypeAccelerationStructureKHR, {});
      break;
    case TypeKind::kRayQuery:
      out_.Require(Capability::RayQueryKHR);
      id = out_.UniqueType(spv::Op::OpTypeRayQueryKHR, {});
      break;
    case TypeKind::kAddress:
      out_.Require(Capability::PhysicalStorageBufferAddresses);
      id = Type(PointerType(Space::kDevice, core::kU32));
      break;
    case TypeKind::kSpirv: id = DeclareSpirv(type); break;
    case TypeKind::kBufferHandle: id = DeclareBuffer(info); break;
    case TypeKind::kBuffer:
    case TypeKind::kPointer: UMBER_UNREACHABLE();
  }
  return types_[type].plain = id;
}

Id Declarations::DeclareScalar(Scalar scalar) {
  const uint32_t width = BitWidth(scalar);
  if (IsFloat(scalar)) {
    if (width != 32) out_.Require(width == 16 ? Capability::Float16 : Capability::Float64);
    return out_.AddType(spv::Op::OpTypeFloat, width);
  }
  if (IsInteger(scalar)) {
    if (width != 32) out_.Require(width == 16 ? Capability::Int16 : Capability::Int64);
    return out_.AddType(spv::Op::OpTypeInt, width, IsSigned(scalar));
  }
  return out_.AddType(scalar == Scalar::kBool ? spv::Op::OpTypeBool : spv::Op::OpTypeVoid);
}

void Declarations::DecorateAliasing(Id id, TypeId type) {
  const TypeId held = module_.types.Innermost(Pointee(type));
  const core::Type info = module_.types[held];
  bool is_address = info.kind == TypeKind::kAddress;
  if (info.kind == TypeKind::kSpirv && info.count == Index(spv::Op::OpTypePointer)) {
    const std::span<const core::SpirvTypeOperand> operands = module_.types.SpirvOperands(held);
    is_address =
        !operands.empty() && operands[0].value == Index(spv::StorageClass::PhysicalStorageBuffer);
  }
  if (is_address)
    out_.Decorate(id, IsPointer(type) ? Decoration::AliasedPointer : Decoration::Aliased);
}

Id Declarations::DeclareSpirv(TypeId type) {
  using Kind = core::SpirvTypeOperand::Kind;
  if (const std::optional<TypeId> same = CoreTypeFor(module_.types, type)) return Type(*same);
  // A pointer must have the id of the IR's own, for instructions to go between the two.
  const std::span<const core::SpirvTypeOperand> operands = module_.types.SpirvOperands(type);
  if (module_.types[type].count == Index(spv::Op::OpTypePointer) && operands.size() == 2 &&
      operands[1].kind == Kind::kType) {
    const TypeId pointee{operands[1].value};
    for (const Space space : {Space::kFunction, Space::kPrivate, Space::kWorkgroup, Space::kInput,
                              Space::kOutput, Space::kTexel, Space::kStorage, Space::kDevice}) {
      const TypeId pointer = PointerType(space, pointee);
      const bool needs_layout = IsBufferSpace(space) && !IsFixed(pointee);
      if (!needs_layout && Index(StorageClassOf(pointer)) == operands[0].value)
        return Type(pointer);
    }
  }
  absl::InlinedVector<uint32_t, 8> words;
  for (const auto [kind, value] : operands) {
    if (kind == Kind::kWord) words.push_back(value);
    if (kind == Kind::kType) words.push_back(Type(TypeId{value}));
    if (kind == Kind::kConstant) words.push_back(Constant(core::ConstId{value}));
  }
  return out_.UniqueType(static_cast<spv::Op>(module_.types[type].count), words);
}

Id Declarations::Image(const core::Type& type) {
  const core::TextureType texture = type.texture();
  const bool storage = texture.texture_class == core::TextureClass::kStorage;
  const spv::Dim dim = DimOf(texture);
  const spv::ImageFormat format = kImageFormats[Index(texture.format)];
  if (dim == spv::Dim::Dim1D) out_.Require(storage ? Capability::Image1D : Capability::Sampled1D);
  if (texture.shape == core::TextureShape::kCubeArray) {
    out_.Require(storage ? Capability::ImageCubeArray : Capability::SampledCubeArray);
  }
  if (dim == spv::Dim::Buffer)
    out_.Require(storage ? Capability::ImageBuffer : Capability::SampledBuffer);
  if (texture.subpass()) out_.Require(Capability::InputAttachment);
  if (storage && texture.multisampled()) {
    out_.Require(Capability::StorageImageMultisample);
    if (texture.arrayed()) out_.Require(Capability::ImageMSArray);
  }
  if (BitWidth(type.scalar) == 64) out_.Require(Capability::Int64ImageEXT);
  if (IsExtended(format)) out_.Require(Capability::StorageImageExtendedFormats);
  // Vulkan ignores the Depth operand.
  const uint32_t operands[] = {Type(ScalarType(type.scalar)),
                               Index(dim),
                               /*depth=*/0,
                               texture.arrayed(),
                               texture.multisampled(),
                               storage || texture.subpass() ? 2U : 1U,
                               Index(format)};
  return out_.UniqueType(spv::Op::OpTypeImage, operands);
}

Id Declarations::DeclareArray(const core::Type& type, bool laid_out) {
  const Id element = laid_out ? LaidOut(type.element) : Type(type.element);
  const bool is_specialized = type.count == 0 && type.Has(core::kOverrideSized);
  const Id count = is_specialized    ? SpecConstant(type.count_override())
                   : type.count != 0 ? U32(type.count)
                                     : 0;
  if (count == 0 && type.Has(core::kHasHandle)) out_.Require(Capability::RuntimeDescriptorArray);
  const Id id = count != 0 ? out_.AddType(spv::Op::OpTypeArray, element, count)
                           : out_.AddType(spv::Op::OpTypeRuntimeArray, element);
  if (laid_out) out_.Decorate(id, Decoration::ArrayStride, type.stride);
  return id;
}

Id Declarations::DeclareStruct(TypeId type, bool laid_out, Symbol name) {
  const core::Struct declaration = module_.types.StructOf(type);
  out_.CheckLimit(declaration.members.size(), kMaxMembers, "members in a struct");
  out_.CheckLimit(module_.types[type].depth, kMaxStructDepth + 2, "levels of nested types");
  absl::InlinedVector<uint32_t, 32> operands = {0};
  for (const core::Member& member : declaration.members) {
    operands.push_back(laid_out ? LaidOut(member.type) : Type(member.type));
  }
  const Id id = operands[0] = out_.NewId();
  out_.declarations.AddSpan(spv::Op::OpTypeStruct, operands);
  out_.Name(id, name != Symbol::kNone ? name : declaration.name);
  for (uint32_t i = 0; i < declaration.members.size(); ++i) {
    out_.NameMember(id, i, declaration.members[i].name);
    if (laid_out) LayOutMember(id, i, declaration.members[i]);
  }
  if (module_.types[type].Has(core::kRuntimeSized)) out_.Decorate(id, Decoration::Block);
  return id;
}

Id Declarations::LaidOut(TypeId type) {
  core::Type info = module_.types[type];
  if (!IsArrayInSpirv(info) && info.kind != TypeKind::kStruct) return Type(type);
  if (const Id known = FindVariant(type, Space::kNone)) return known;
  if (IsIntegerRows(info)) {
    const uint32_t rows = module_.types[info.element].count;
    info.element = VectorType(info.scalar, std::exchange(info.count, rows));
    has_integer_rows_ = true;
  }
  const Id id = IsArrayInSpirv(info) ? DeclareArray(info, /*laid_out=*/true)
                                     : DeclareStruct(type, /*laid_out=*/true);
  return AddVariant(type, Space::kNone, id);
}

void Declarations::LayOutMember(Id parent, uint32_t index, const core::Member& member) {
  constexpr spv::Op kOp = spv::Op::OpMemberDecorate;
  out_.decorations.Add(kOp, {parent, index, Index(Decoration::Offset), member.offset});
  const core::Type inner = module_.types[module_.types.Innermost(member.type)];
  if (inner.kind != TypeKind::kMatrix || IsArrayInSpirv(inner)) return;
  const Decoration order =
      inner.Has(core::kHasRowMajor) ? Decoration::RowMajor : Decoration::ColMajor;
  out_.decorations.Add(kOp, {parent, index, Index(order)});
  out_.decorations.Add(kOp, {parent, index, Index(Decoration::MatrixStride), inner.stride});
}

Id Declarations::Block(TypeId type, Symbol name, Decoration kind) {
  if (!IsWrapped(type, name)) {
    if (module_.types[type].Has(core::kRuntimeSized)) return LaidOut(type);
    const Id id = DeclareStruct(type, /*laid_out=*/true, name);
    out_.Decorate(id, kind);
    return id;
  }
  const Id id = out_.AddType(spv::Op::OpTypeStruct, LaidOut(type));
  out_.Name(id, name);
  out_.Decorate(id, kind);
  LayOutMember(id, 0, {.type = type});
  return id;
}

void Declarations::NameBuffer(TypeId type, Symbol name) {
  if (name == Symbol::kNone) return;
  const TypeId handle = module_.types.Innermost(type);
  if (types_.Get(handle).plain != 0) return;
  types_[handle].plain = DeclareBuffer(module_.types[handle], name);
}

// A pointer to a buffer's handle is a pointer to its Block.
Id Declarations::DeclareBuffer(const core::Type& handle, Symbol name) {
  if (name == Symbol::kNone) name = module_.symbols.InternStable("type.buffer");
  const bool is_storage = handle.buffer_kind() != core::BufferKind::kConstant;
  const Id id =
      Block(handle.element, name,
            is_storage && uses_buffer_blocks_ ? Decoration::BufferBlock : Decoration::Block);
  if (is_storage && !IsWritable(handle.buffer_kind())) {
    const uint32_t members =
        IsWrappedInHandle(handle.element) ? 1 : module_.types[handle.element].count;
    for (uint32_t i = 0; i < members; ++i) {
      out_.decorations.Add(spv::Op::OpMemberDecorate, {id, i, Index(Decoration::NonWritable)});
    }
  }
  return id;
}

Id Declarations::SpecConstant(core::OverrideId id) {
  Id& known = overrides_[id];
  if (known != 0) return known;
  const core::Override& declaration = module_.override_at(id);
  if (declaration.kind == core::Override::Kind::kOperation)
    return known = DeclareSpecOperation(declaration);
  // One with no default must be given a value. Any but zero keeps a workgroup's size valid.
  const core::ConstId initial = declaration.operands.empty()
                                    ? module_.constants.Number(declaration.type, 1)
                                    : declaration.operands[0].constant();
  known = DeclareScalarConstant(module_.constants[initial], /*specialized=*/true);
  out_.Name(known, declaration.name);
  out_.Decorate(known, Decoration::SpecId, declaration.id.value_or(0));
  return known;
}

Id Declarations::Undefined(TypeId type) {
  if (const Id known = undefined_.Get(type)) return known;
  return undefined_[type] = out_.AddValue(spv::Op::OpUndef, Type(type));
}

// Integer arithmetic for an array's size. The reader limits how deeply it nests.
Id Declarations::DeclareSpecOperation(const core::Override& node) {
  const auto id_of = [&](Value value) {
    return value.is_override() ? SpecConstant(value.override_id()) : Constant(value.constant());
  };
  const Id lhs = id_of(node.operands[0]);
  if (node.op == Op::kLet) return lhs;
  const Id rhs = id_of(node.operands[1]);
  const uint32_t op = Index(OpcodeOf(node.op, module_.types[node.type].scalar));
  return out_.AddValue(spv::Op::OpSpecConstantOp, Type(node.type), op, lhs, rhs);
}

bool Declarations::IsWrittenAsNull(const core::Constant& constant) const {
  constexpr uint32_t kMaxSpelledParts = 1024;
  if (!constant.zero || !out_.options().spell_out_zeros) return constant.zero;
  const core::Type type = module_.types[constant.type];
  return type.count == 0 || type.count > kMaxSpelledParts;
}

Id Declarations::DeclareConstant(core::ConstId constant) {
  const core::Constant info = module_.constants[constant];
  Id id = 0;
  if (module_.types[info.type].kind == TypeKind::kScalar) {
    id = DeclareScalarConstant(info);
  } else if (IsWrittenAsNull(info)) {
    id = out_.AddValue(spv::Op::OpConstantNull, Type(info.type));
  } else {
    const uint32_t count = module_.types[info.type].count;
    out_.CheckLimit(count, kMaxOperands - 2, "elements in a constant");
    absl::InlinedVector<uint32_t, 18> operands = {Type(info.type), 0};
    for (uint32_t i = 0; i < count && i < kMaxOperands; ++i) {
      operands.push_back(Constant(module_.constants.Element(constant, i)));
    }
    id = operands[1] = out_.NewId();
    out_.declarations.AddSpan(spv::Op::OpConstantComposite, operands);
  }
  return constants_[constant] = id;
}

Id Declarations::DeclareScalarConstant(const core::Constant& constant, bool specialized) {
  const Id type = Type(constant.type);
  const Scalar scalar = module_.types[constant.type].scalar;
  const uint64_t bits = ToMemoryBits(scalar, constant.bits);
  const auto low = static_cast<uint32_t>(bits);
  // Each specialized opcode is this far from the plain one.
  constexpr uint32_t kSpecialized = Index(spv::Op::OpSpecConstant) - Index(spv::Op::OpConstant);
  const spv::Op plain = scalar != Scalar::kBool ? spv::Op::OpConstant
                        : low != 0              ? spv::Op::OpConstantTrue
                                                : spv::Op::OpConstantFalse;
  const auto op = static_cast<spv::Op>(Index(plain) + (specialized ? kSpecialized : 0));
  if (scalar == Scalar::kBool) return out_.AddValue(op, type);
  if (BitWidth(scalar) < 64) return out_.AddValue(op, type, low);
  return out_.AddValue(op, type, low, static_cast<uint32_t>(bits >> 32));
}

}  // namespace umber::spirv::writer
