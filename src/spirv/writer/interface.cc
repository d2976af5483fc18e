#include "spirv/writer/interface.h"

#include "absl/container/inlined_vector.h"

namespace umber::spirv {
namespace {

using core::Builtin;
using core::Space;
using core::Stage;
using spv::BuiltIn;
using spv::Capability;
using spv::Decoration;
using spv::ExecutionMode;

constexpr uint32_t kMaxEntryPointName = 65535;
constexpr uint32_t kMaxInterface = kMaxOperands - kMaxEntryPointName / 4 - 3;

struct BuiltinForm {
  BuiltIn builtin;
  Capability capability = Capability::Shader;
};

BuiltinForm FormOf(Builtin builtin, Space space) {
  constexpr Capability kSubgroups = Capability::GroupNonUniform;
  switch (builtin) {
    case Builtin::kVertexIndex: return {BuiltIn::VertexIndex};
    case Builtin::kInstanceIndex: return {BuiltIn::InstanceIndex};
    case Builtin::kClipDistances: return {BuiltIn::ClipDistance, Capability::ClipDistance};
    case Builtin::kPosition:
      return {space == Space::kInput ? BuiltIn::FragCoord : BuiltIn::Position};
    case Builtin::kFrontFacing: return {BuiltIn::FrontFacing};
    case Builtin::kFragDepth: return {BuiltIn::FragDepth};
    case Builtin::kPrimitiveIndex: return {BuiltIn::PrimitiveId, Capability::Geometry};
    case Builtin::kSampleIndex: return {BuiltIn::SampleId, Capability::SampleRateShading};
    case Builtin::kSampleMask: return {BuiltIn::SampleMask};
    case Builtin::kLocalInvocationId: return {BuiltIn::LocalInvocationId};
    case Builtin::kLocalInvocationIndex: return {BuiltIn::LocalInvocationIndex};
    case Builtin::kGlobalInvocationId: return {BuiltIn::GlobalInvocationId};
    case Builtin::kWorkgroupId: return {BuiltIn::WorkgroupId};
    case Builtin::kNumWorkgroups: return {BuiltIn::NumWorkgroups};
    case Builtin::kSubgroupInvocationId: return {BuiltIn::SubgroupLocalInvocationId, kSubgroups};
    case Builtin::kSubgroupSize: return {BuiltIn::SubgroupSize, kSubgroups};
    case Builtin::kSubgroupId: return {BuiltIn::SubgroupId, kSubgroups};
    case Builtin::kNumSubgroups: return {BuiltIn::NumSubgroups, kSubgroups};
    case Builtin::kGlobalInvocationIndex:  // ShaderIO computes these two.
    case Builtin::kWorkgroupIndex:
    default: break;
  }
  UMBER_UNREACHABLE();
}

void DecorateStageVariable(Id id, const core::Global& global, Sections& out) {
  const core::IoAttributes& io = global.io;
  if (io.builtin != Builtin::kNone) {
    const BuiltinForm form = FormOf(io.builtin, SpaceOf(global.type));
    out.Decorate(id, Decoration::BuiltIn, Index(form.builtin));
    if (form.capability != Capability::Shader) out.Require(form.capability);
  }
  if (io.location) out.Decorate(id, Decoration::Location, *io.location);
  if (io.blend_source) out.Decorate(id, Decoration::Index, *io.blend_source);
  if (io.invariant) out.Decorate(id, Decoration::Invariant);
  if (io.interpolation == core::Interpolation::kFlat) out.Decorate(id, Decoration::Flat);
  if (io.interpolation == core::Interpolation::kLinear) out.Decorate(id, Decoration::NoPerspective);
  if (io.sampling == core::Sampling::kCentroid) out.Decorate(id, Decoration::Centroid);
  if (io.sampling == core::Sampling::kSample) {
    out.Require(Capability::SampleRateShading);
    out.Decorate(id, Decoration::Sample);
  }
}

// Barriers order accesses from different invocations only to memory that is Coherent.
void DecorateAccess(Id id, core::Access access, Sections& out) {
  if (!CanWrite(access)) out.Decorate(id, Decoration::NonWritable);
  if (!CanRead(access)) out.Decorate(id, Decoration::NonReadable);
  if (access == core::Access::kReadWrite) out.Decorate(id, Decoration::Coherent);
}

void RequireSixteenBitAccess(Space space, Sections& out) {
  switch (space) {
    case Space::kUniform: return out.Require(Capability::UniformAndStorageBuffer16BitAccess);
    case Space::kStorage: return out.Require(Capability::StorageBuffer16BitAccess);
    case Space::kImmediate: return out.Require(Capability::StoragePushConstant16);
    case Space::kInput:
    case Space::kOutput: return out.Require(Capability::StorageInputOutput16);
    default: return;
  }
}

Variable DeclareVariable(const core::Module& module, const core::Global& global,
                         Declarations& declarations, Sections& out) {
  out.set_span(global.span);
  const Space space = SpaceOf(global.type);
  const core::Type contents = module.types[Pointee(global.type)];
  const uint32_t storage_class = Index(StorageClassOf(space));
  const bool wrapped = IsBufferSpace(space) && !Declarations::IsOwnBlock(contents);

  Id pointer = 0;
  if (wrapped) {
    const Id block = declarations.Block(Pointee(global.type));
    pointer = out.NewId();
    out.declarations.Add(spv::Op::OpTypePointer, {pointer, storage_class, block});
  } else {
    pointer = declarations.Type(global.type);
  }
  const Id initializer =
      global.initializer ? declarations.Constant(global.initializer.constant()) : 0;
  const Id id = out.NewId();
  if (initializer != 0) {
    out.declarations.Add(spv::Op::OpVariable, {pointer, id, storage_class, initializer});
  } else {
    out.declarations.Add(spv::Op::OpVariable, {pointer, id, storage_class});
  }

  out.Name(id, global.name);
  if (global.binding) {
    out.Decorate(id, Decoration::DescriptorSet, global.binding->group);
    out.Decorate(id, Decoration::Binding, global.binding->binding);
  }
  if (contents.Has(core::kHas16Bit)) RequireSixteenBitAccess(space, out);
  if (space == Space::kInput || space == Space::kOutput) {
    DecorateStageVariable(id, global, out);
  } else if (space == Space::kStorage) {
    DecorateAccess(id, AccessOf(global.type), out);
  } else if (contents.kind == core::TypeKind::kTexture &&
             contents.texture().texture_class == core::TextureClass::kStorage) {
    DecorateAccess(id, contents.texture().access, out);
  }
  return {id, wrapped};
}

void DeclareExecutionModes(const core::Module& module, Id function, Sections& out) {
  const core::EntryPoint& entry_point = module.entry_points[0];
  const auto add = [&](ExecutionMode mode) {
    out.entry_points.Add(spv::Op::OpExecutionMode, {function, Index(mode)});
  };
  if (entry_point.stage == Stage::kCompute) {
    const auto size = [&](int axis) {
      return static_cast<uint32_t>(
          module.constants[entry_point.workgroup_size[axis].constant()].bits);
    };
    out.entry_points.Add(spv::Op::OpExecutionMode,
                         {function, Index(ExecutionMode::LocalSize), size(0), size(1), size(2)});
  } else if (entry_point.stage == Stage::kFragment) {
    add(ExecutionMode::OriginUpperLeft);
    for (const core::GlobalId id : module.live_globals) {
      const core::IoAttributes& io = module.globals[id].io;
      if (io.builtin != Builtin::kFragDepth) continue;
      add(ExecutionMode::DepthReplacing);
      if (io.depth_mode == core::DepthMode::kLess) add(ExecutionMode::DepthLess);
      if (io.depth_mode == core::DepthMode::kGreater) add(ExecutionMode::DepthGreater);
    }
  }
}

}  // namespace

std::vector<Variable> DeclareInterface(const core::Module& module, Id function,
                                       Declarations& declarations, Sections& out) {
  std::vector<Variable> variables(module.globals.size());
  absl::InlinedVector<Id, 32> listed;
  for (const core::GlobalId id : module.live_globals) {
    const core::Global& global = module.globals[id];
    variables[Index(id)] = DeclareVariable(module, global, declarations, out);
    const Space space = SpaceOf(global.type);
    if (space == Space::kInput || space == Space::kOutput || out.version() >= SpirvVersion::k1_4) {
      listed.push_back(variables[Index(id)].id);
    }
  }

  constexpr spv::ExecutionModel kModels[] = {
      spv::ExecutionModel::Vertex, spv::ExecutionModel::Fragment, spv::ExecutionModel::GLCompute};
  const core::EntryPoint& entry_point = module.entry_points[0];
  const std::string_view name = module.symbols[entry_point.name];
  out.set_span(entry_point.span);
  out.CheckLimit(name.size(), kMaxEntryPointName, "bytes in an entry point's name");
  out.CheckLimit(module.live_globals.size(), kMaxInterface, "global variables");
  const uint32_t target[] = {Index(kModels[Index(entry_point.stage)]), function};
  out.entry_points.AddWithText(spv::Op::OpEntryPoint, target, name, listed);
  DeclareExecutionModes(module, function, out);
  return variables;
}

}  // namespace umber::spirv
