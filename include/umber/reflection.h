// What a shader asks of the application, in one form for WGSL and HLSL. docs/reflection.md has the
// rules. Later releases add fields, and add enumerators at the end.
#ifndef UMBER_REFLECTION_H_
#define UMBER_REFLECTION_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "umber/umber.h"

namespace umber {

enum class ShaderStage : uint8_t {
  kVertex,
  kFragment,
  kCompute,
  kHull,
  kDomain,
  kGeometry,
  kAmplification,
  kMesh,
  kRayGeneration,
  kIntersection,
  kAnyHit,
  kClosestHit,
  kMiss,
  kCallable,
};

enum class NumberType : uint8_t {
  kNone,
  kBool,
  kI16,
  kI32,
  kI64,
  kU16,
  kU32,
  kU64,
  kF16,
  kF32,
  kF64,
};

// A position in Reflection::types.
using TypeIndex = uint32_t;

struct DataMember {
  std::string name;
  TypeIndex type = 0;
  uint32_t offset = 0;  // In bytes.
};

// Sizes, strides and offsets mean something only in a buffer.
struct DataType {
  enum class Kind : uint8_t {
    kScalar,
    kVector,
    kMatrix,
    kArray,
    kStruct,
    kAtomic,
    kBytes,   // WGSL's `buffer`.
    kOpaque,  // A device address, or a type that the shader spells out in SPIR-V.
  };

  Kind kind = Kind::kScalar;
  uint32_t size = 0;                      // In bytes. A runtime-sized array counts as one element.
  NumberType number = NumberType::kNone;  // Of a scalar, vector, matrix or atomic.
  // A vector's lanes, a matrix's columns, an array's elements, or bytes. 0 if it is runtime-sized.
  uint32_t count = 0;
  uint32_t rows = 0;       // Of a matrix. HLSL's floatMxN has M columns and N rows, as in SPIR-V.
  bool row_major = false;  // In those terms, so it is true for HLSL's `column_major`.
  uint32_t stride = 0;     // Bytes between elements, or columns, or a row-major matrix's rows.
  TypeIndex element = 0;   // Of an array.
  std::string name;        // Of a struct.
  std::vector<DataMember> members;
};

// An input or an output of a stage.
struct StageVariable {
  enum class Interpolation : uint8_t { kPerspective, kLinear, kFlat };
  enum class Sampling : uint8_t { kCenter, kCentroid, kSample, kFirst, kEither };

  std::string name;
  TypeIndex type = 0;
  std::string builtin;   // Such as "position". Empty if it is none.
  std::string semantic;  // HLSL's.
  std::optional<uint32_t> location;
  uint32_t component = 0;
  std::optional<uint32_t> blend_source;
  Interpolation interpolation = Interpolation::kPerspective;
  Sampling sampling = Sampling::kCenter;
};

// An override, or a specialization constant.
struct PipelineConstant {
  std::string name;
  std::optional<uint32_t> id;  // An override has one only if the source gives it.
  NumberType type = NumberType::kNone;
  bool has_default = false;
};

enum class ResourceKind : uint8_t {
  kUniformBuffer,
  kStorageBuffer,
  kSampler,
  kComparisonSampler,
  kTexture,
  kStorageTexture,
  kExternalTexture,
  kCombinedTexture,  // With its sampler, in one descriptor.
  kTexelBuffer,
  kStorageTexelBuffer,
  kInputAttachment,
  kAccelerationStructure,
  kOpaque,  // Of a type that the shader spells out in SPIR-V.
};

// Which of HLSL's objects a buffer is, whether or not it can be written.
enum class BufferClass : uint8_t {
  kNone,  // It is WGSL's, or no buffer.
  kConstant,
  kTexture,
  kStructured,
  kByteAddress,
  kAppend,
  kConsume,
};

enum class ResourceAccess : uint8_t { kRead, kWrite, kReadWrite };

struct TextureInfo {
  enum class Dimension : uint8_t { k1d, k1dArray, k2d, k2dArray, k3d, kCube, kCubeArray };
  enum class SampleType : uint8_t { kFloat, kSint, kUint, kDepth };

  Dimension dimension = Dimension::k2d;
  SampleType sample_type = SampleType::kFloat;
  bool multisampled = false;
  std::string format;  // As WebGPU names it, such as "rgba8unorm". Empty if it is open.
  std::optional<uint32_t> input_attachment;
};

struct ResourceBinding {
  std::string name;
  ResourceSlot slot;
  ResourceKind kind = ResourceKind::kUniformBuffer;
  ResourceAccess access = ResourceAccess::kRead;
  uint32_t count = 1;  // Of descriptors. 0 in an array of any length.

  std::optional<TypeIndex> type;  // A buffer's contents.
  uint32_t minimum_size = 0;      // Of a buffer, in bytes.
  BufferClass buffer_class = BufferClass::kNone;
  bool uses_counter = false;  // Whether the code reads or changes the buffer's counter.
  std::optional<TextureInfo> texture;

  std::optional<ResourceSlot> counter;       // A storage buffer that holds this one's counter.
  std::optional<ResourceSlot> second_plane;  // An external texture's other texture,
  std::optional<ResourceSlot> parameters;    // and its uniform buffer.
};

// Positions in EntryPointReflection::bindings.
struct TextureSamplerPair {
  uint32_t texture = 0;
  uint32_t sampler = 0;

  friend bool operator==(TextureSamplerPair, TextureSamplerPair) = default;
};

// Data that the application supplies without a descriptor.
struct DataBlock {
  std::string name;
  TypeIndex type = 0;
  uint32_t size = 0;  // In bytes.
};

// Something that the application must bind for MSL output.
struct MslArgument {
  enum class Kind : uint8_t {
    kResource,
    kImmediate,  // The immediate data, and the embedder's constants if they have no slot.
    kSizes,      // Words that hold the sizes of other buffers, in bytes.
    kVertexBuffer,
  };

  Kind kind = Kind::kResource;
  std::string name;
  std::optional<ResourceSlot> slot = {};  // Of a resource, after any binding map.
  MslTable table = MslTable::kBuffer;
  uint32_t index = 0;
  uint32_t count = 1;                // Of indices that it takes.
  bool is_descriptor_table = false;  // It is an array of resources, which a buffer lists.
  // The index of the argument buffer that holds it. `index` is then its entry there.
  std::optional<uint32_t> argument_buffer = {};
  std::optional<uint32_t> size_word = {};  // Which of the sizes is this buffer's.
};

// A block or a uniform of GLSL output, which the application must bind or set.
struct GlslUniform {
  enum class Kind : uint8_t {
    kUniformBlock,
    kStorageBlock,
    kImage,
    kSampler,    // A texture with one of its samplers, or with none.
    kCount,      // A `uint`: how many levels a texture has, or samples if it is multisampled.
    kImmediate,  // An array of `uint`: the immediate data, and the embedder's constants.
  };
  // Which of a resource's slots it is for.
  enum class Part : uint8_t { kWhole, kSecondPlane, kParameters, kCounter };

  Kind kind = Kind::kUniformBlock;
  std::string name;                 // What the program's interface knows it by.
  std::optional<uint32_t> binding;  // The first binding point, image unit or texture unit.
  uint32_t count = 1;               // Of an array's elements.
  // Positions in EntryPointReflection::bindings. The embedder's constants have no resource.
  std::optional<uint32_t> resource;
  std::optional<uint32_t> sampler;
  Part part = Part::kWhole;
};

// What is known before overrides have values.
struct EntryPointSummary {
  std::string name;
  ShaderStage stage = ShaderStage::kCompute;
  std::vector<PipelineConstant> overrides;  // Those that it depends on.
};

struct EntryPointReflection : EntryPointSummary {
  std::vector<StageVariable> inputs;
  std::vector<StageVariable> outputs;
  std::vector<PipelineConstant> specialization_constants;
  std::vector<ResourceBinding> bindings;  // In order of slot, before any binding map.
  std::vector<TextureSamplerPair> texture_sampler_pairs;
  std::optional<DataBlock> immediate_data;  // Push constants.
  std::vector<DataBlock> shader_records;
  std::optional<Workgroup> workgroup;
  std::string output_name;                 // What the generated code calls it.
  std::vector<GlslUniform> glsl_uniforms;  // Only for GLSL.
  std::vector<MslArgument> msl_arguments;  // Only for MSL, as the next is.
  bool msl_invariant = false;              // It must be compiled with `preserveInvariance`.
};

struct Reflection {
  std::vector<EntryPointReflection> entry_points;  // One, unless it is an HLSL library.
  std::vector<DataType> types;                     // Each comes after its parts.
};

struct ReflectResult {
  Status status = Status::kOk;
  Reflection reflection;  // Empty unless `status` is kOk.
  std::vector<Diagnostic> diagnostics;
};

// What a WGSL entry point uses statically, even in code that cannot be reached. It has no
// `workgroup`, and its bindings have no `second_plane` or `parameters`.
struct StaticEntryPoint : EntryPointReflection {
  bool uses_fine_derivatives = false;
  // Positions in `bindings`, in order.
  std::vector<uint32_t> loaded_textures;           // Those given to `textureLoad`.
  std::vector<uint32_t> textures_without_sampler;  // To any function that takes no sampler.
  std::vector<uint32_t> counted_textures;          // To `textureNumLevels` or `textureNumSamples`.
};

struct ModuleReflection {
  std::vector<StaticEntryPoint> entry_points;  // In source order.
  std::vector<PipelineConstant> overrides;     // Even those that no entry point uses.
  std::vector<DataType> types;                 // Each comes after its parts.
};

struct ReflectModuleResult {
  Status status = Status::kOk;
  ModuleReflection reflection;  // Empty unless `status` is kOk.
  std::vector<Diagnostic> diagnostics;
};

}  // namespace umber

#endif  // UMBER_REFLECTION_H_
