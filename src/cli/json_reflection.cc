#include "cli/json_reflection.h"

#include <nlohmann/json.hpp>

#include "base/id.h"

namespace umber::cli {
namespace {

using Json = nlohmann::ordered_json;

// It rises when a field goes or changes its meaning, and not when one is added.
constexpr int kSchemaVersion = 1;

// Each is by the enumerator's value.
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

template <typename Enum>
const char* NameOf(Enum value, std::span<const char* const> names) {
  return names[static_cast<size_t>(value)];
}

Json ToJson(uint32_t number) { return number; }
Json ToJson(const DataMember& member);
Json ToJson(const DataType& type);
Json ToJson(const StageVariable& variable);
Json ToJson(const PipelineConstant& constant);
Json ToJson(const TextureInfo& texture);
Json ToJson(const ResourceSlot& slot);
Json ToJson(const ResourceBinding& binding);
Json ToJson(const TextureSamplerPair& pair);
Json ToJson(const DataBlock& block);
Json ToJson(const MslArgument& argument);
Json ToJson(const GlslUniform& uniform);
Json ToJson(const Workgroup& workgroup);
Json ToJson(const EntryPointReflection& entry);

// What is absent or empty gets no field, but a list always does.
template <typename T>
void Put(Json& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = ToJson(*value);
}

void Put(Json& object, const char* key, const std::string& text) {
  if (!text.empty()) object[key] = text;
}

template <typename T>
void Put(Json& object, const char* key, const std::vector<T>& items) {
  Json& list = object[key] = Json::array();
  for (const T& item : items) list.push_back(ToJson(item));
}

Json ToJson(const DataMember& member) {
  return {{"name", member.name}, {"type", member.type}, {"offset", member.offset}};
}

Json ToJson(const DataType& type) {
  using Kind = DataType::Kind;
  const bool is_matrix = type.kind == Kind::kMatrix;
  const bool is_array = type.kind == Kind::kArray;
  Json object = {{"kind", NameOf(type.kind, kTypeKinds)}, {"size", type.size}};
  Put(object, "name", type.name);
  if (type.number != NumberType::kNone) object["number"] = NameOf(type.number, kNumbers);
  if (is_matrix || is_array || type.kind == Kind::kVector || type.kind == Kind::kBytes) {
    object["count"] = type.count;
  }
  if (is_matrix) object["rows"] = type.rows;
  if (is_matrix) object["row_major"] = type.row_major;
  if (is_matrix || is_array) object["stride"] = type.stride;
  if (is_array) object["element"] = type.element;
  if (type.kind == Kind::kStruct) Put(object, "members", type.members);
  return object;
}

Json ToJson(const StageVariable& variable) {
  Json object;
  Put(object, "name", variable.name);
  object["type"] = variable.type;
  Put(object, "builtin", variable.builtin);
  Put(object, "semantic", variable.semantic);
  Put(object, "location", variable.location);
  if (variable.location) object["component"] = variable.component;
  Put(object, "blend_source", variable.blend_source);
  object["interpolation"] = NameOf(variable.interpolation, kInterpolations);
  object["sampling"] = NameOf(variable.sampling, kSamplings);
  return object;
}

Json ToJson(const PipelineConstant& constant) {
  Json object = {{"name", constant.name}};
  Put(object, "id", constant.id);
  object["type"] = NameOf(constant.type, kNumbers);
  object["has_default"] = constant.has_default;
  return object;
}

Json ToJson(const TextureInfo& texture) {
  Json object = {{"dimension", NameOf(texture.dimension, kDimensions)},
                 {"sample_type", NameOf(texture.sample_type, kSampleTypes)},
                 {"multisampled", texture.multisampled}};
  Put(object, "format", texture.format);
  Put(object, "input_attachment", texture.input_attachment);
  return object;
}

Json ToJson(const ResourceSlot& slot) {
  Json object = {{"group", slot.group}};
  if (slot.binding != ResourceSlot::kUnassigned) object["binding"] = slot.binding;
  return object;
}

Json ToJson(const ResourceBinding& binding) {
  Json object = {{"name", binding.name}};
  object.update(ToJson(binding.slot));
  object["kind"] = NameOf(binding.kind, kResourceKinds);
  object["access"] = NameOf(binding.access, kAccesses);
  object["count"] = binding.count;
  Put(object, "type", binding.type);
  if (binding.type) object["minimum_size"] = binding.minimum_size;
  if (binding.buffer_class != BufferClass::kNone) {
    object["buffer_class"] = NameOf(binding.buffer_class, kBufferClasses);
    object["uses_counter"] = binding.uses_counter;
  }
  Put(object, "texture", binding.texture);
  Put(object, "counter", binding.counter);
  Put(object, "second_plane", binding.second_plane);
  Put(object, "parameters", binding.parameters);
  return object;
}

Json ToJson(const TextureSamplerPair& pair) {
  return {{"texture", pair.texture}, {"sampler", pair.sampler}};
}

Json ToJson(const DataBlock& block) {
  return {{"name", block.name}, {"type", block.type}, {"size", block.size}};
}

Json ToJson(const MslArgument& argument) {
  Json object = {{"kind", NameOf(argument.kind, kMslKinds)}, {"name", argument.name}};
  Put(object, "slot", argument.slot);
  object["table"] = NameOf(argument.table, kMslTables);
  object["index"] = argument.index;
  object["count"] = argument.count;
  if (argument.is_descriptor_table) object["is_descriptor_table"] = true;
  Put(object, "argument_buffer", argument.argument_buffer);
  Put(object, "size_word", argument.size_word);
  return object;
}

Json ToJson(const GlslUniform& uniform) {
  Json object = {{"kind", NameOf(uniform.kind, kGlslKinds)}, {"name", uniform.name}};
  Put(object, "binding", uniform.binding);
  object["count"] = uniform.count;
  Put(object, "resource", uniform.resource);
  Put(object, "sampler", uniform.sampler);
  if (uniform.resource) object["part"] = NameOf(uniform.part, kParts);
  return object;
}

Json ToJson(const Workgroup& workgroup) {
  Json object = {{"size", workgroup.size}, {"size_ids", Json::array()}, {"bytes", workgroup.bytes}};
  Put(object, "subgroup_size", workgroup.subgroup_size);
  for (const std::optional<uint32_t> id : workgroup.size_ids) {
    object["size_ids"].push_back(id ? Json(*id) : Json());
  }
  return object;
}

Json ToJson(const EntryPointReflection& entry) {
  Json object = {{"name", entry.name},
                 {"output_name", entry.output_name},
                 {"stage", NameOf(entry.stage, kStages)}};
  Put(object, "inputs", entry.inputs);
  Put(object, "outputs", entry.outputs);
  Put(object, "overrides", entry.overrides);
  Put(object, "specialization_constants", entry.specialization_constants);
  Put(object, "bindings", entry.bindings);
  Put(object, "texture_sampler_pairs", entry.texture_sampler_pairs);
  Put(object, "immediate_data", entry.immediate_data);
  Put(object, "shader_records", entry.shader_records);
  Put(object, "workgroup", entry.workgroup);
  if (!entry.msl_arguments.empty()) Put(object, "msl_arguments", entry.msl_arguments);
  if (entry.msl_invariant) object["msl_invariant"] = true;
  if (!entry.glsl_uniforms.empty()) Put(object, "glsl_uniforms", entry.glsl_uniforms);
  return object;
}

}  // namespace

std::string ReflectionToJson(const Reflection& reflection) {
  Json object = {{"version", kSchemaVersion}};
  Put(object, "entry_points", reflection.entry_points);
  Put(object, "types", reflection.types);
  return object.dump(/*indent=*/2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) +
         "\n";
}

}  // namespace umber::cli
