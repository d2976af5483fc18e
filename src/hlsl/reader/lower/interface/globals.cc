#include "hlsl/reader/lower/interface/globals.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "hlsl/reader/lower/interface/resource_attributes.h"
#include "hlsl/reader/lower/intrinsics/inline_spirv.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

using core::BindingPoint;

// The resources in one struct or flattened array.
constexpr uint32_t kMaxParts = 4096;
// The variables that take bindings. Finding each one's place takes a search among the others.
constexpr uint32_t kMaxResources = 16384;

char RegisterClassOf(const Type* type) {
  if (!type->Is(TypeKind::kObject)) return 0;
  const Object object = type->object;
  if (IsSampler(object)) return 's';
  if (object == Object::kConstantBuffer) return 'b';
  return IsUnorderedAccess(object) ? 'u' : 't';
}

// A runtime-sized array counts as one element.
uint32_t CountBindings(const Type* type) {
  while (type->unsized()) type = type->element;
  return std::max(LeafCount(type), 1U);
}

Space BlockSpaceOf(const Variable& variable) {
  if (variable.Has(AttributeKind::kPushConstant)) return Space::kImmediate;
  const bool is_record =
      variable.Has(AttributeKind::kShaderRecordExt) || variable.Has(AttributeKind::kShaderRecordNv);
  return is_record ? Space::kShaderRecord : Space::kNone;
}

}  // namespace

void Globals::Declare(Folder fold) {
  const HlslReadOptions& options = program_.options;
  known_.resize(program_.globals.size());
  for (const Variable* variable : program_.globals) {
    if (program_.abi == Abi::kVulkan) CheckExternalAttributes(program_, *variable);
    if (variable->storage != Storage::kExternal || IsSpirvVariable(*variable)) continue;
    Known& known = known_[variable->index];
    Classify(*variable, known);
    if (known.role != Role::kSpecialization || variable->initializer == nullptr) continue;
    if (variable->specialization) {
      known.value = *variable->specialization;
    } else if (const std::optional<ConstId> value = fold(*variable->initializer)) {
      known.value = *value;
    } else {
      program_.reporter.Error(variable->token,
                              "a specialization constant's default must be a constant");
    }
  }

  // With one struct of resources anywhere, DXC leaves room for flattening every array.
  const bool leaves_room = options.vulkan.flatten_resource_arrays ||
                           std::ranges::any_of(resources_, [](const Resource& resource) {
                             return resource.register_class == 0;
                           });
  for (Resource& resource : resources_) {
    if (leaves_room && !resource.is_globals) {
      resource.binding_count = CountBindings(resource.declaration->type);
    }
  }
  // Overlapping registers are an error even if nothing reads them.
  if (std::ranges::any_of(members_, [](const Field& f) { return !f.attributes.empty(); })) {
    GlobalsBuffer();
  }
  // Direct3D gives out open registers in order of declaration, which their ids then keep.
  if (program_.abi == Abi::kDirect3d) MakeAll();
}

void Globals::Classify(const Variable& variable, Known& known) {
  const Space block_space = BlockSpaceOf(variable);
  if (variable.type->innermost()->Is(TypeKind::kString)) return;
  if (variable.Has(AttributeKind::kConstantId)) {
    known.role = Role::kSpecialization;
  } else if (block_space != Space::kNone) {
    known.role = Role::kBlock;
    if (block_space != Space::kImmediate) return;
    if (push_constant_ != nullptr) {
      program_.reporter.Error(variable.token, "a shader can have only one push constant")
          .Note(push_constant_->token, "the first is here");
    }
    push_constant_ = &variable;
  } else if (!HasResources(variable.type)) {
    // A descriptor heap is no variable of the application's.
    if (variable.type->Is(Object::kResourceHeap) || variable.type->Is(Object::kSamplerHeap)) return;
    AddGlobalsMember(variable, known);
  } else if (HasData(variable.type)) {
    program_.reporter.Error(variable.token, "a global struct cannot hold both resources and data");
  } else {
    AddResource(variable, known);
  }
}

void Globals::AddResource(const Variable& variable, Known& known) {
  const Type* type = variable.type->innermost();
  if (program_.abi == Abi::kDirect3d && IsSplit(variable.type) &&
      variable.Has(AttributeKind::kRegister)) {
    program_.reporter.NotImplemented(variable.token,
                                     "writing a struct of resources with registers as HLSL");
  }
  if (IsSplit(variable.type) && LeafCount(variable.type) - 1 >= kMaxParts) {
    program_.reporter.Error(
        variable.token, Concat("a variable can be split into at most ", kMaxParts, " resources"));
    return;
  }
  // This reports a type that Vulkan cannot have, even if it is never used.
  if (type->Is(TypeKind::kObject) && (IsTexture(type->object) || variable.is_block)) {
    const bool may_be_wrong =
        variable.is_block
            ? std::ranges::any_of(type->element->record->fields,
                                  [](const Field& field) { return !field.attributes.empty(); })
            : !type->element->numeric() || ByteSize(ScalarOf(type->element->basic)) != 4;
    if (may_be_wrong) types_.ValueType(type, variable.token);
  }
  // DXC drops a block that has only resources in it.
  if (variable.is_block && type->element->record->fields.empty()) return;
  if (resources_.size() >= kMaxResources) {
    program_.reporter.Error(variable.token,
                            Concat("a shader can declare at most ", kMaxResources, " resources"));
    return;
  }
  known = {Role::kResource, static_cast<uint32_t>(resources_.size())};
  resources_.push_back({.declaration = &variable,
                        .register_class = RegisterClassOf(type),
                        .always_has_counter = type->Is(Object::kAppendStructuredBuffer) ||
                                              type->Is(Object::kConsumeStructuredBuffer)});
}

void Globals::AddGlobalsMember(const Variable& variable, Known& known) {
  if (members_.empty()) {
    globals_resource_ = static_cast<uint32_t>(resources_.size());
    resources_.push_back({.declaration = &variable, .is_globals = true, .register_class = 'b'});
  }
  if (variable.initializer != nullptr) {
    program_.reporter.Warning(variable.token, Warn::kVkIgnoredFeatures,
                              "the application supplies a global that is not 'static', so its "
                              "initializer is ignored");
  }
  known = {Role::kGlobalsMember, static_cast<uint32_t>(members_.size())};
  members_.push_back({variable, known.index});
}

// Whether each element or field is a variable of its own.
bool Globals::IsSplit(const Type* type) const {
  if (type->innermost()->Is(TypeKind::kRecord)) return true;
  return type->Is(TypeKind::kArray) && type->count != 0 &&
         program_.options.vulkan.flatten_resource_arrays;
}

Value Globals::Use(const Variable& variable, FoldingBuilder& b) {
  Known& known = known_[variable.index];
  switch (known.role) {
    case Role::kNone: return {};
    case Role::kResource: {
      if (!known.value) known.value = MakeResource(variable, resources_[known.index]);
      if (!IsSplit(variable.type)) return known.value;
      if (!joining_.Spend(LeafCount(variable.type), program_.reporter.diagnostics(),
                          Span::At(b.location()), "joining split resources at each use")) {
        return b.Load(b.Var(types_.ValueType(variable.type)));
      }
      uint32_t next = known.value.index();
      return JoinParts(variable.type, next, b);
    }
    case Role::kGlobalsMember: {
      const Value contents = b.ContentsOf(b.Load(GlobalsBuffer()));
      return b.Access(contents, b.U32(known.index));
    }
    case Role::kBlock:
      if (!known.value) known.value = MakeBlock(variable);
      return known.value;
    case Role::kSpecialization: {
      const TypeId type = types_.ValueType(variable.type);
      if (known.value.is_constant())
        known.value = AddSpecializationConstant(program_, variable, known.value.constant());
      return b.Add(Op::kSpecConstant, type, {known.value});
    }
  }
  UMBER_UNREACHABLE();
}

void Globals::MakeAll() {
  core::Function scratch;
  FoldingBuilder b(program_.module, scratch);
  for (const Resource& resource : resources_) {
    Use(*static_cast<const Variable*>(resource.declaration), b);
  }
}

std::vector<GlobalId> Globals::UseAll() {
  MakeAll();
  std::vector<GlobalId> all = program_.module.live_globals;
  std::erase_if(all, [&](GlobalId id) { return !program_.module.globals[id].binding; });
  for (const GlobalId id : all) program_.module.globals.Edit(id).resource.kept = true;
  return all;
}

GlobalId Globals::AddHandle(Symbol name, TokenId token, TypeId type,
                            core::ResourceAttributes attributes, uint32_t offset) {
  attributes.as_declared = true;
  return program_.module.AddGlobal({.name = name,
                                    .type = PointerType(Space::kHandle, type, core::Access::kRead),
                                    .span = program_.reporter.SpanOf(token),
                                    .binding = BindingPoint{0, offset},
                                    .resource = attributes});
}

Value Globals::MakeResource(const Variable& variable, Resource& resource) {
  core::Module& module = program_.module;
  const GlobalId first{module.globals.size()};
  uint32_t offset = 0;
  MakeParts(variable, variable.type, variable.name, offset);
  resource.first_global = Index(first);
  resource.end_global = module.globals.size();
  if (!variable.is_block) return first;
  core::ResourceAttributes& attributes = module.globals.Edit(first).resource;
  attributes.block_name = BlockName(program_, module.symbols[variable.name]);
  if (program_.options.vulkan.reflect) {
    const bool is_constant = variable.type->Is(Object::kConstantBuffer);
    attributes.user_type = module.symbols.InternStable(is_constant ? "cbuffer" : "tbuffer");
  }
  return first;
}

void Globals::MakeParts(const Declaration& declaration, const Type* type, Symbol name,
                        uint32_t& offset) {
  Symbols& symbols = program_.module.symbols;
  if (!IsSplit(type)) {
    const core::ResourceAttributes attributes =
        DescribeResource(program_, declaration, type->innermost());
    AddHandle(name, declaration.token, types_.ValueType(type, declaration.token), attributes,
              offset);
    offset += CountBindings(type);
  } else if (type->Is(TypeKind::kArray)) {
    for (uint32_t i = 0; i < type->count && LeafCount(type) != 0; ++i) {
      MakeParts(declaration, type->element, symbols.Intern(Concat(symbols[name], "[", i, "]")),
                offset);
    }
  } else {
    for (const Field& field : type->record->fields) {
      if (LeafCount(field.type) == 0 && !field.type->Is(TypeKind::kArray)) continue;
      MakeParts(field, field.type, symbols.Intern(Concat(symbols[name], ".", symbols[field.name])),
                offset);
    }
  }
}

Value Globals::JoinParts(const Type* type, uint32_t& next, core::Builder& b) {
  const TypeId whole = types_.ValueType(type);
  if (!IsSplit(type)) return b.Load(GlobalId{next++});
  if (LeafCount(type) == 0) return b.Zero(whole);
  absl::InlinedVector<Value, 8> parts;
  if (type->Is(TypeKind::kArray)) {
    for (uint32_t i = 0; i < type->count; ++i) parts.push_back(JoinParts(type->element, next, b));
  } else {
    for (const Field& field : type->record->fields) parts.push_back(JoinParts(field.type, next, b));
  }
  return b.Add(Op::kConstruct, whole, parts);
}

Value Globals::MakeBlock(const Variable& variable) {
  const Type* type = variable.type->Is(TypeKind::kObject) ? variable.type->element : variable.type;
  const TypeId contents = types_.LaidOutBlock(type, LayoutUse::kStorage, variable.token);
  const std::string_view kind = BlockSpaceOf(variable) == Space::kImmediate ? "PushConstant"
                                : variable.Has(AttributeKind::kShaderRecordNv)
                                    ? "ShaderRecordBufferNV"
                                    : "ShaderRecordBufferKHR";
  return program_.module.AddGlobal(
      {.name = variable.name,
       .type = PointerType(BlockSpaceOf(variable), contents, core::Access::kRead),
       .span = program_.reporter.SpanOf(variable.token),
       .resource = {.block_name = BlockName(program_, kind, type)}});
}

GlobalId Globals::GlobalsBuffer() {
  if (globals_buffer_) return *globals_buffer_;
  Symbols& symbols = program_.module.symbols;
  const Symbol name = symbols.InternStable("$Globals");
  const TypeId contents = types_.LayOutFields(name, members_, LayoutUse::kConstantBuffer);
  const TypeId type = program_.module.types.BufferHandle(core::BufferKind::kConstant, contents);
  core::ResourceAttributes attributes = {.block_name = BlockName(program_, symbols[name])};
  if (program_.options.vulkan.reflect) attributes.user_type = symbols.InternStable("cbuffer");
  const GlobalId id = AddHandle(name, members_[0].token, type, attributes);
  resources_[globals_resource_].first_global = Index(id);
  resources_[globals_resource_].end_global = Index(id) + 1;
  return *(globals_buffer_ = id);
}

void Globals::MakeHeapCoherent(const Type* type) {
  type = type->innermost();
  if (std::ranges::count(coherent_types_, type) != 0) return;
  coherent_types_.push_back(type);
  const auto known = std::ranges::find(heap_views_, type, &HeapView::resource);
  if (known != heap_views_.end())
    program_.module.globals.Edit(known->global).resource.coherence = core::Coherence::kDevice;
}

GlobalId Globals::Heap(const Type* resource, bool is_sampler, TokenId token) {
  for (const HeapView& view : heap_views_) {
    if (view.resource == resource && view.in_sampler_heap == is_sampler) return view.global;
  }
  core::Module& module = program_.module;
  program_.reporter.NotInHlsl(token, "writing a descriptor heap as HLSL is not implemented");
  const VulkanOptions& vulkan = program_.options.vulkan;
  if (!vulkan.register_bindings.empty() &&
      !(is_sampler ? vulkan.sampler_heap_binding : vulkan.resource_heap_binding)) {
    program_.reporter.Error(token, Concat("with '-fvk-bind-register', this heap needs '-fvk-bind-",
                                          is_sampler ? "sampler" : "resource", "-heap'"));
  }
  const Symbol name =
      module.symbols.InternStable(is_sampler ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap");
  const TypeId type = module.types.Array(types_.ValueType(resource, token), 0);
  core::ResourceAttributes attributes = DescribeResourceType(program_, resource);
  if (std::ranges::count(coherent_types_, resource) != 0) {
    attributes.coherence = core::Coherence::kDevice;
  }
  const GlobalId id = AddHandle(name, token, type, attributes);
  heap_views_.push_back({resource, id, is_sampler});
  return id;
}

}  // namespace umber::hlsl::reader
