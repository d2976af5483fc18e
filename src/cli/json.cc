#include "cli/json.h"

#include <nlohmann/json.hpp>
#include <ranges>

#include "base/id.h"

namespace umber::cli {
namespace {

using Json = nlohmann::ordered_json;

// It rises when a field goes or changes its meaning, and not when one is added.
constexpr int kSchemaVersion = 1;

// Each is by the enumerator's value.
constexpr const char* kSeverities[] = {"info", "warning", "error"};
constexpr const char* kStages[] = {"vertex",         "fragment",     "compute",       "hull",
                                   "domain",         "geometry",     "amplification", "mesh",
                                   "ray_generation", "intersection", "any_hit",       "closest_hit",
                                   "miss",           "callable"};
constexpr const char* kNumbers[] = {"none", "bool", "i16", "i32", "i64", "u16",
                                    "u32",  "u64",  "f16", "f32", "f64"};
constexpr const char* kTypeKinds[] = {"scalar", "vector", "matrix", "array",
                                      "struct", "atomic", "bytes",  "opaque"};
constexpr const char* kInterpolations[] = {"perspective", "linear", "flat"};
constexpr const char* kSamplings[] = {"center", "centroid", "sample", "first", "either"};
constexpr const char* kResourceKinds[] = {
    "uniform_buffer", "storage_buffer",       "sampler",          "comparison_sampler",
    "texture",        "storage_texture",      "external_texture", "combined_texture",
    "texel_buffer",   "storage_texel_buffer", "input_attachment", "acceleration_structure",
    "opaque"};
constexpr const char* kBufferClasses[] = {"none",         "constant", "texture", "structured",
                                          "byte_address", "append",   "consume"};
constexpr const char* kAccesses[] = {"read", "write", "read_write"};
constexpr const char* kDimensions[] = {"1d", "1d_array", "2d",        "2d_array",
                                       "3d", "cube",     "cube_array"};
constexpr const char* kSampleTypes[] = {"float", "sint", "uint", "depth"};
constexpr const char* kMslKinds[] = {"resource", "immediate", "sizes", "vertex_buffer"};
constexpr const char* kMslTables[] = {"buffer", "texture", "sampler"};
constexpr const char* kGlslKinds[] = {"uniform_block", "storage_block", "image",
                                      "sampler",       "count",         "immediate"};
constexpr const char* kParts[] = {"whole", "second_plane", "parameters", "counter"};

static_assert(std::size(kStages) == Index(ShaderStage::kCallable) + 1);
static_assert(std::size(kNumbers) == Index(NumberType::kF64) + 1);
static_assert(std::size(kTypeKinds) == Index(DataType::Kind::kOpaque) + 1);
static_assert(std::size(kInterpolations) == Index(StageVariable::Interpolation::kFlat) + 1);
static_assert(std::size(kSamplings) == Index(StageVariable::Sampling::kEither) + 1);
static_assert(std::size(kResourceKinds) == Index(ResourceKind::kOpaque) + 1);
static_assert(std::size(kBufferClasses) == Index(BufferClass::kConsume) + 1);
static_assert(std::size(kAccesses) == Index(ResourceAccess::kReadWrite) + 1);
static_assert(std::size(kDimensions) == Index(TextureInfo::Dimension::kCubeArray) + 1);
static_assert(std::size(kSampleTypes) == Index(TextureInfo::SampleType::kDepth) + 1);
static_assert(std::size(kMslKinds) == Index(MslArgument::Kind::kVertexBuffer) + 1);
static_assert(std::size(kMslTables) == Index(MslTable::kSampler) + 1);
static_assert(std::size(kGlslKinds) == Index(GlslUniform::Kind::kImmediate) + 1);
static_assert(std::size(kParts) == Index(GlslUniform::Part::kCounter) + 1);

// A JSON object, whose fields each AddFields below gives in order.
class Object {
 public:
  // Growing would copy each field, with all that is in it.
  Object() { fields_.reserve(kMostFields); }

  template <typename T>
  static Json ToJson(const T& value) {
    if constexpr (requires(Object & object) { AddFields(value, object); }) {
      Object object;
      AddFields(value, object);
      return std::move(object.fields_);
    } else if constexpr (std::ranges::range<T> && !std::is_convertible_v<T, std::string>) {
      Json::array_t list;
      for (const auto& item : value) list.push_back(ToJson(item));
      return list;
    } else {
      return value;
    }
  }
  static Json ToJson(const std::optional<uint32_t>& item) { return item ? Json(*item) : Json(); }

  void Put(const char* key, const auto& value) { fields_.emplace_back(key, ToJson(value)); }
  template <typename T>
  void Put(const char* key, const std::optional<T>& value) {
    if (value) Put(key, *value);
  }
  void PutUnlessEmpty(const char* key, const auto& value) {
    if (!value.empty()) Put(key, value);
  }

 private:
  static constexpr size_t kMostFields = 15;

  Json::object_t fields_;
};

void AddFields(const Note& note, Object& object) {
  object.Put("message", note.message);
  object.Put("file", note.location.file);
  if (note.location.line == 0) return;
  object.Put("line", note.location.line);
  object.Put("column", note.location.column);
  object.Put("offset", note.location.offset);
  object.Put("length", note.location.length);
}

void AddFields(const Diagnostic& diagnostic, Object& object) {
  object.Put("severity", kSeverities[Index(diagnostic.severity)]);
  AddFields(Note{diagnostic.message, diagnostic.location}, object);
  object.Put("notes", diagnostic.notes);
}

void AddFields(const DataMember& member, Object& object) {
  object.Put("name", member.name);
  object.Put("type", member.type);
  object.Put("offset", member.offset);
}

void AddFields(const DataType& type, Object& object) {
  using Kind = DataType::Kind;
  const bool is_matrix = type.kind == Kind::kMatrix;
  const bool is_array = type.kind == Kind::kArray;
  object.Put("kind", kTypeKinds[Index(type.kind)]);
  object.Put("size", type.size);
  object.PutUnlessEmpty("name", type.name);
  if (type.number != NumberType::kNone) object.Put("number", kNumbers[Index(type.number)]);
  if (is_matrix || is_array || type.kind == Kind::kVector || type.kind == Kind::kBytes) {
    object.Put("count", type.count);
  }
  if (is_matrix) object.Put("rows", type.rows);
  if (is_matrix) object.Put("row_major", type.row_major);
  if (is_matrix || is_array) object.Put("stride", type.stride);
  if (is_array) object.Put("element", type.element);
  if (type.kind == Kind::kStruct) object.Put("members", type.members);
}

void AddFields(const StageVariable& variable, Object& object) {
  object.PutUnlessEmpty("name", variable.name);
  object.Put("type", variable.type);
  object.PutUnlessEmpty("builtin", variable.builtin);
  object.PutUnlessEmpty("semantic", variable.semantic);
  object.Put("location", variable.location);
  if (variable.location) object.Put("component", variable.component);
  object.Put("blend_source", variable.blend_source);
  object.Put("interpolation", kInterpolations[Index(variable.interpolation)]);
  object.Put("sampling", kSamplings[Index(variable.sampling)]);
}

void AddFields(const PipelineConstant& constant, Object& object) {
  object.Put("name", constant.name);
  object.Put("id", constant.id);
  object.Put("type", kNumbers[Index(constant.type)]);
  object.Put("has_default", constant.has_default);
}

void AddFields(const TextureInfo& texture, Object& object) {
  object.Put("dimension", kDimensions[Index(texture.dimension)]);
  object.Put("sample_type", kSampleTypes[Index(texture.sample_type)]);
  object.Put("multisampled", texture.multisampled);
  object.PutUnlessEmpty("format", texture.format);
  object.Put("input_attachment", texture.input_attachment);
}

void AddFields(const ResourceSlot& slot, Object& object) {
  object.Put("group", slot.group);
  if (slot.binding != ResourceSlot::kUnassigned) object.Put("binding", slot.binding);
}

void AddFields(const ResourceBinding& binding, Object& object) {
  object.Put("name", binding.name);
  AddFields(binding.slot, object);
  object.Put("kind", kResourceKinds[Index(binding.kind)]);
  object.Put("access", kAccesses[Index(binding.access)]);
  object.Put("count", binding.count);
  object.Put("type", binding.type);
  if (binding.type) object.Put("minimum_size", binding.minimum_size);
  if (binding.buffer_class != BufferClass::kNone) {
    object.Put("buffer_class", kBufferClasses[Index(binding.buffer_class)]);
    object.Put("uses_counter", binding.uses_counter);
  }
  object.Put("texture", binding.texture);
  object.Put("counter", binding.counter);
  object.Put("second_plane", binding.second_plane);
  object.Put("parameters", binding.parameters);
}

void AddFields(const TextureSamplerPair& pair, Object& object) {
  object.Put("texture", pair.texture);
  object.Put("sampler", pair.sampler);
}

void AddFields(const DataBlock& block, Object& object) {
  object.Put("name", block.name);
  object.Put("type", block.type);
  object.Put("size", block.size);
}

void AddFields(const MslArgument& argument, Object& object) {
  object.Put("kind", kMslKinds[Index(argument.kind)]);
  object.Put("name", argument.name);
  object.Put("slot", argument.slot);
  object.Put("table", kMslTables[Index(argument.table)]);
  object.Put("index", argument.index);
  object.Put("count", argument.count);
  if (argument.is_descriptor_table) object.Put("is_descriptor_table", true);
  object.Put("argument_buffer", argument.argument_buffer);
  object.Put("size_word", argument.size_word);
}

void AddFields(const GlslUniform& uniform, Object& object) {
  object.Put("kind", kGlslKinds[Index(uniform.kind)]);
  object.Put("name", uniform.name);
  object.Put("binding", uniform.binding);
  object.Put("count", uniform.count);
  object.Put("resource", uniform.resource);
  object.Put("sampler", uniform.sampler);
  if (uniform.resource) object.Put("part", kParts[Index(uniform.part)]);
}

void AddFields(const Workgroup& workgroup, Object& object) {
  object.Put("size", workgroup.size);
  object.Put("size_ids", workgroup.size_ids);
  object.Put("bytes", workgroup.bytes);
  object.Put("subgroup_size", workgroup.subgroup_size);
}

void AddFields(const EntryPointReflection& entry, Object& object) {
  object.Put("name", entry.name);
  object.Put("output_name", entry.output_name);
  object.Put("stage", kStages[Index(entry.stage)]);
  object.Put("inputs", entry.inputs);
  object.Put("outputs", entry.outputs);
  object.Put("overrides", entry.overrides);
  object.Put("specialization_constants", entry.specialization_constants);
  object.Put("bindings", entry.bindings);
  object.Put("texture_sampler_pairs", entry.texture_sampler_pairs);
  object.Put("immediate_data", entry.immediate_data);
  object.Put("shader_records", entry.shader_records);
  object.Put("workgroup", entry.workgroup);
  object.PutUnlessEmpty("msl_arguments", entry.msl_arguments);
  if (entry.msl_invariant) object.Put("msl_invariant", true);
  object.PutUnlessEmpty("glsl_uniforms", entry.glsl_uniforms);
}

void AddFields(const Reflection& reflection, Object& object) {
  object.Put("version", kSchemaVersion);
  object.Put("entry_points", reflection.entry_points);
  object.Put("types", reflection.types);
}

std::string Print(const Json& json, int indent) {
  return json.dump(indent, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string ReflectionToJson(const Reflection& reflection) {
  return Print(Object::ToJson(reflection), /*indent=*/2);
}

std::string DiagnosticsToJson(std::span<const Diagnostic> diagnostics) {
  return Print(Object::ToJson(diagnostics), /*indent=*/-1);
}

}  // namespace umber::cli
