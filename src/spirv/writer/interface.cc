// Global variables.
#include "spirv/writer/interface.h"

#include "base/concat.h"
#include "base/spirv_target.h"

namespace umber::spirv::writer {
namespace {

void DecorateAccess(Id id, core::Access access, Sections& out) {
  if (!CanWrite(access)) out.Decorate(id, Decoration::NonWritable);
  if (!CanRead(access)) out.Decorate(id, Decoration::NonReadable);
}

void RequireSixteenBitAccess(Space space, Sections& out) {
  switch (space) {
    case Space::kUniform: return out.Require(Capability::UniformAndStorageBuffer16BitAccess);
    case Space::kShaderRecord:
    case Space::kStorage: return out.Require(Capability::StorageBuffer16BitAccess);
    case Space::kImmediate: return out.Require(Capability::StoragePushConstant16);
    case Space::kInput:
    case Space::kOutput: return out.Require(Capability::StorageInputOutput16);
    default: return;
  }
}

// The same arrays, of another element.
TypeId WithInnermost(core::Types& types, TypeId type, TypeId innermost) {
  const core::Type info = types[type];
  if (info.kind != TypeKind::kArray) return innermost;
  return types.Array(WithInnermost(types, info.element, innermost), info.count);
}

}  // namespace

void Interface::Begin() {
  declared_.reserve(module_.live_globals.size());
  if (out_.options().vulkan_memory_model) out_.Require(Capability::VulkanMemoryModel);
  for (const core::EntryPoint& entry : module_.entry_points) RequireStage(entry);
  for (const GlobalId id : module_.live_globals) {
    const core::Global& global = module_.globals[id];
    if (global.resource.kept || SpaceOf(global.type) == Space::kOutput) Declare(id);
    if (global.resource.kept && global.resource.counter_binding) Counter(id);
  }
}

Variable Interface::Declare(GlobalId global_id) {
  const core::Global& global = module_.globals[global_id];
  if (const Id shared = FindSameBuiltin(global)) {
    declared_.push_back({global_id, shared});
    return variables_[global_id] = {shared};
  }
  const Span outer = out_.span();
  out_.set_span(global.span);
  const Space space = SpaceOf(global.type);
  const TypeId contents = Pointee(global.type);
  const uint32_t storage_class = Index(declarations_.StorageClassOf(global.type));
  const Symbol name = global.resource.block_name;
  const bool wrapped = IsBufferSpace(space) && declarations_.IsWrapped(contents, name);

  // A decoration's operand must be declared before its target.
  const bool names_counter =
      global.resource.counter_binding && global.resource.user_type != Symbol::kNone;
  const Id counter = names_counter ? Counter(global_id) : 0;

  Id pointer = 0;
  if (IsBufferSpace(space) && (wrapped || name != Symbol::kNone)) {
    pointer =
        out_.AddType(spv::Op::OpTypePointer, storage_class, declarations_.Block(contents, name));
  } else {
    declarations_.NameBuffer(contents, name);
    pointer = declarations_.Type(global.type);
  }
  const Id initializer = Initializer(global);
  const Id id = initializer != 0
                    ? out_.AddValue(spv::Op::OpVariable, pointer, storage_class, initializer)
                    : out_.AddValue(spv::Op::OpVariable, pointer, storage_class);

  out_.Name(id, global.name);
  if (!IsBufferSpace(space)) declarations_.NoteHolder(id, global.type);
  if (global.binding) DecorateBinding(id, *global.binding);
  if (module_.types[contents].Has(core::kHas16Bit)) RequireSixteenBitAccess(space, out_);
  if (space == Space::kInput || space == Space::kOutput) {
    DecorateStageVariable(id, global, StageOf(global_id));
  } else if (space == Space::kStorage) {
    DecorateAccess(id, AccessOf(global.type), out_);
  } else if (space == Space::kHandle) {
    DecorateResource(id, global);
  } else if ((space == Space::kRayPayload || space == Space::kCallableData) &&
             UsesNvidiaRayTracing(out_.options())) {
    out_.Decorate(id, Decoration::Location, PayloadLocation(global_id));
  }
  if (global.resource.coherence != core::Coherence::kNone && !out_.options().vulkan_memory_model) {
    out_.Decorate(id, Decoration::Coherent);
  }
  if (counter != 0) {
    out_.decorations.Add(spv::Op::OpDecorateId, {id, Index(Decoration::CounterBuffer), counter});
  }
  out_.set_span(outer);
  declared_.push_back({global_id, id});
  return variables_[global_id] = {id, wrapped};
}

// Zero if it has none.
Id Interface::Initializer(const core::Global& global) {
  if (global.initializer) return declarations_.Constant(global.initializer.constant());
  if (!zeroes_workgroup_ || SpaceOf(global.type) != Space::kWorkgroup) return 0;
  // The IR has no constant of a type that holds atomics.
  return out_.AddValue(spv::Op::OpConstantNull, declarations_.Type(Pointee(global.type)));
}

void Interface::DecorateBinding(Id id, core::BindingPoint binding) {
  out_.Decorate(id, Decoration::DescriptorSet, binding.group);
  out_.Decorate(id, Decoration::Binding, binding.binding);
}

void Interface::DecorateResource(Id id, const core::Global& global) {
  const core::Type type = module_.types[module_.types.Innermost(Pointee(global.type))];
  if (type.kind == TypeKind::kTexture &&
      type.texture().texture_class == core::TextureClass::kStorage) {
    DecorateAccess(id, type.texture().access, out_);
  }
  const core::ResourceAttributes& resource = global.resource;
  const core::Type whole = module_.types[Pointee(global.type)];
  if (whole.kind == TypeKind::kArray && module_.types[whole.element].kind == TypeKind::kArray &&
      !out_.options().universal) {
    out_.Error("Vulkan has no arrays of arrays of resources: add '-fspv-flatten-resource-arrays'");
  }
  if (type.kind == TypeKind::kBufferHandle && module_.types[type.element].Has(core::kHas16Bit)) {
    RequireSixteenBitAccess(SpaceOf(type.contents_pointer()), out_);
  }
  if (resource.aliased) out_.Decorate(id, Decoration::Aliased);
  if (resource.input_attachment) {
    out_.Decorate(id, Decoration::InputAttachmentIndex, *resource.input_attachment);
  }
  if (resource.user_type != Symbol::kNone) {
    UseReflection();
    out_.UseExtension("SPV_GOOGLE_user_type");
    out_.DecorateWithText(id, Decoration::UserTypeGOOGLE, resource.user_type);
  }
}

void Interface::UseReflection() {
  if (out_.version() < SpirvVersion::k1_4) out_.UseExtension("SPV_GOOGLE_hlsl_functionality1");
}

Id Interface::Counter(GlobalId buffer) {
  Id& id = counters_[buffer];
  if (id != 0) return id;
  const core::Global& global = module_.globals[buffer];
  if (!global.resource.counter_binding) {
    out_.Error(Concat("'", module_.symbols[global.name], "' has no counter"));
    return 0;
  }
  core::Types& types = module_.types;
  const TypeId counter = types.BufferHandle(core::BufferKind::kRwStructured, core::kI32);
  declarations_.NameBuffer(counter, module_.symbols.InternStable("type.ACSBuffer.counter"));
  const TypeId type = WithPointee(global.type, WithInnermost(types, Pointee(global.type), counter));
  id = out_.AddValue(spv::Op::OpVariable, declarations_.Type(type),
                     Index(declarations_.StorageClassOf(type)));
  out_.Name(id, module_.symbols.Intern(Concat("counter.var.", module_.symbols[global.name])));
  DecorateBinding(id, *global.resource.counter_binding);
  declared_.push_back({buffer, id});
  return id;
}

}  // namespace umber::spirv::writer
