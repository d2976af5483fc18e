#include "api/c/result.h"

#include <memory>
#include <utility>

#include "base/id.h"

namespace umber {
namespace {

static_assert(UMBER_INTERNAL_ERROR == Index(Status::kInternalError));
static_assert(UMBER_SEVERITY_ERROR == Index(Severity::kError));
static_assert(UMBER_STAGE_CALLABLE == Index(ShaderStage::kCallable));
static_assert(UMBER_NUMBER_F64 == Index(NumberType::kF64));
static_assert(UMBER_TYPE_OPAQUE == Index(DataType::Kind::kOpaque));
static_assert(UMBER_INTERPOLATION_FLAT == Index(StageVariable::Interpolation::kFlat));
static_assert(UMBER_SAMPLING_EITHER == Index(StageVariable::Sampling::kEither));
static_assert(UMBER_RESOURCE_OPAQUE == Index(ResourceKind::kOpaque));
static_assert(UMBER_BUFFER_CONSUME == Index(BufferClass::kConsume));
static_assert(UMBER_ACCESS_READ_WRITE == Index(ResourceAccess::kReadWrite));
static_assert(UMBER_DIMENSION_CUBE_ARRAY == Index(TextureInfo::Dimension::kCubeArray));
static_assert(UMBER_SAMPLE_DEPTH == Index(TextureInfo::SampleType::kDepth));
static_assert(UMBER_MSL_VERTEX_BUFFER == Index(MslArgument::Kind::kVertexBuffer));
static_assert(UMBER_MSL_SAMPLER == Index(MslTable::kSampler));
static_assert(UMBER_GLSL_IMMEDIATE == Index(GlslUniform::Kind::kImmediate));
static_assert(UMBER_PART_COUNTER == Index(GlslUniform::Part::kCounter));

int64_t OrNone(std::optional<uint32_t> number) {
  return number ? int64_t{*number} : int64_t{UMBER_NONE};
}

// Keeps the C++ values, and C structs that point into them.
class Result : public umber_result {
 public:
  Result(Output output, ModuleReflection reflection)
      : umber_result{},
        diagnostics_(std::move(output.diagnostics)),
        text_(FormatDiagnostics(diagnostics_)),
        bytes_(std::move(output.bytes)),
        reflection_(std::move(reflection)) {
    for (const DataType& type : reflection_.types) types_.push_back(Keep(View(type)));
    status = Index(output.status);
    diagnostics = List(diagnostics_);
    diagnostic_count = diagnostics_.size();
    diagnostics_text = text_.c_str();
    bytes = bytes_.c_str();
    size = bytes_.size();
    entry_points = List(reflection_.entry_points);
    entry_point_count = reflection_.entry_points.size();
    overrides = List(reflection_.overrides);
    override_count = reflection_.overrides.size();
    workgroup = Maybe(output.workgroup);
  }

 private:
  template <typename T>
  const T* Keep(T value) {
    return static_cast<const T*>(kept_.emplace_back(std::make_shared<T>(std::move(value))).get());
  }

  static umber_diagnostic View(const std::string& message, const Location& location) {
    return {.severity = UMBER_SEVERITY_INFO,
            .message = message.c_str(),
            .file = location.file.c_str(),
            .offset = location.offset,
            .length = location.length,
            .line = location.line,
            .column = location.column};
  }
  static umber_diagnostic View(const Note& note) { return View(note.message, note.location); }

  umber_diagnostic View(const Diagnostic& diagnostic) {
    umber_diagnostic view = View(diagnostic.message, diagnostic.location);
    view.severity = Index(diagnostic.severity);
    view.notes = List(diagnostic.notes);
    view.note_count = diagnostic.notes.size();
    return view;
  }

  umber_member View(const DataMember& member) const {
    return {.name = member.name.c_str(), .type = types_[member.type], .offset = member.offset};
  }

  umber_type View(const DataType& type) {
    return {.kind = Index(type.kind),
            .size = type.size,
            .number = Index(type.number),
            .count = type.count,
            .rows = type.rows,
            .row_major = type.row_major,
            .stride = type.stride,
            .element = type.kind == DataType::Kind::kArray ? types_[type.element] : nullptr,
            .name = type.name.c_str(),
            .members = List(type.members),
            .member_count = type.members.size()};
  }

  umber_variable View(const StageVariable& variable) const {
    return {.name = variable.name.c_str(),
            .type = types_[variable.type],
            .builtin = variable.builtin.c_str(),
            .semantic = variable.semantic.c_str(),
            .location = OrNone(variable.location),
            .component = variable.component,
            .blend_source = OrNone(variable.blend_source),
            .interpolation = Index(variable.interpolation),
            .sampling = Index(variable.sampling)};
  }

  static umber_constant View(const PipelineConstant& constant) {
    return {.name = constant.name.c_str(),
            .id = OrNone(constant.id),
            .type = Index(constant.type),
            .has_default = constant.has_default};
  }

  static umber_texture View(const TextureInfo& texture) {
    return {.dimension = Index(texture.dimension),
            .sample_type = Index(texture.sample_type),
            .multisampled = texture.multisampled,
            .format = texture.format.c_str(),
            .input_attachment = OrNone(texture.input_attachment)};
  }

  static umber_slot View(ResourceSlot slot) {
    const bool is_open = slot.binding == ResourceSlot::kUnassigned;
    return {.group = slot.group, .binding = is_open ? int64_t{UMBER_NONE} : int64_t{slot.binding}};
  }

  umber_binding View(const ResourceBinding& binding) {
    return {.name = binding.name.c_str(),
            .slot = Keep(View(binding.slot)),
            .kind = Index(binding.kind),
            .access = Index(binding.access),
            .count = binding.count,
            .type = binding.type ? types_[*binding.type] : nullptr,
            .minimum_size = binding.minimum_size,
            .buffer_class = Index(binding.buffer_class),
            .uses_counter = binding.uses_counter,
            .texture = Maybe(binding.texture),
            .counter = Maybe(binding.counter),
            .second_plane = Maybe(binding.second_plane),
            .parameters = Maybe(binding.parameters)};
  }

  static umber_texture_sampler_pair View(TextureSamplerPair pair) {
    return {.texture = pair.texture, .sampler = pair.sampler};
  }

  umber_block View(const DataBlock& block) const {
    return {.name = block.name.c_str(), .type = types_[block.type], .size = block.size};
  }

  umber_msl_argument View(const MslArgument& argument) {
    return {.kind = Index(argument.kind),
            .name = argument.name.c_str(),
            .slot = Maybe(argument.slot),
            .table = Index(argument.table),
            .index = argument.index,
            .count = argument.count,
            .is_descriptor_table = argument.is_descriptor_table,
            .argument_buffer = OrNone(argument.argument_buffer),
            .size_word = OrNone(argument.size_word)};
  }

  static umber_glsl_uniform View(const GlslUniform& uniform) {
    return {.kind = Index(uniform.kind),
            .name = uniform.name.c_str(),
            .binding = OrNone(uniform.binding),
            .count = uniform.count,
            .resource = OrNone(uniform.resource),
            .sampler = OrNone(uniform.sampler),
            .part = Index(uniform.part)};
  }

  static umber_workgroup View(const Workgroup& workgroup) {
    umber_workgroup view = {.bytes = workgroup.bytes,
                            .subgroup_size = OrNone(workgroup.subgroup_size)};
    for (size_t axis = 0; axis < workgroup.size.size(); ++axis) {
      view.size[axis] = workgroup.size[axis];
      view.size_ids[axis] = OrNone(workgroup.size_ids[axis]);
    }
    return view;
  }

  umber_entry_point View(const StaticEntryPoint& entry) {
    return {.name = entry.name.c_str(),
            .stage = Index(entry.stage),
            .overrides = List(entry.overrides),
            .override_count = entry.overrides.size(),
            .inputs = List(entry.inputs),
            .input_count = entry.inputs.size(),
            .outputs = List(entry.outputs),
            .output_count = entry.outputs.size(),
            .specialization_constants = List(entry.specialization_constants),
            .specialization_constant_count = entry.specialization_constants.size(),
            .bindings = List(entry.bindings),
            .binding_count = entry.bindings.size(),
            .texture_sampler_pairs = List(entry.texture_sampler_pairs),
            .texture_sampler_pair_count = entry.texture_sampler_pairs.size(),
            .immediate_data = Maybe(entry.immediate_data),
            .shader_records = List(entry.shader_records),
            .shader_record_count = entry.shader_records.size(),
            .workgroup = Maybe(entry.workgroup),
            .output_name = entry.output_name.c_str(),
            .glsl_uniforms = List(entry.glsl_uniforms),
            .glsl_uniform_count = entry.glsl_uniforms.size(),
            .msl_arguments = List(entry.msl_arguments),
            .msl_argument_count = entry.msl_arguments.size(),
            .msl_invariant = entry.msl_invariant,
            .uses_fine_derivatives = entry.uses_fine_derivatives,
            .loaded_textures = entry.loaded_textures.data(),
            .loaded_texture_count = entry.loaded_textures.size(),
            .textures_without_sampler = entry.textures_without_sampler.data(),
            .texture_without_sampler_count = entry.textures_without_sampler.size(),
            .counted_textures = entry.counted_textures.data(),
            .counted_texture_count = entry.counted_textures.size()};
  }

  template <typename T>
  auto Maybe(const std::optional<T>& item) -> const decltype(View(*item))* {
    return item ? Keep(View(*item)) : nullptr;
  }

  template <typename T>
  auto List(const std::vector<T>& items) -> const decltype(View(items[0]))* const* {
    if (items.empty()) return nullptr;
    std::vector<const decltype(View(items[0]))*> pointers;
    pointers.reserve(items.size());
    for (const T& item : items) pointers.push_back(Keep(View(item)));
    return Keep(std::move(pointers))->data();
  }

  const std::vector<Diagnostic> diagnostics_;
  const std::string text_;
  const std::string bytes_;
  const ModuleReflection reflection_;
  std::vector<const umber_type*> types_;  // By TypeIndex.
  std::vector<std::shared_ptr<const void>> kept_;
};

}  // namespace

const umber_result* MakeResult(Output output) { return new Result(std::move(output), {}); }

const umber_result* MakeResult(ReflectResult result) {
  ModuleReflection reflection = {.types = std::move(result.reflection.types)};
  for (EntryPointReflection& entry : result.reflection.entry_points) {
    reflection.entry_points.push_back({std::move(entry)});
  }
  return MakeResult(
      ReflectModuleResult{result.status, std::move(reflection), std::move(result.diagnostics)});
}

const umber_result* MakeResult(ReflectModuleResult result) {
  return new Result({result.status, {}, std::move(result.diagnostics)},
                    std::move(result.reflection));
}

}  // namespace umber

void umber_result_destroy(const umber_result* result) {
  delete static_cast<const umber::Result*>(result);
}
