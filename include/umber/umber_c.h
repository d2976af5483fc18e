// Umber's C interface. It mirrors the C++ one, whose headers say what each option and field means.
//
// A program compiled against one release links with later ones: options are set by number, and only
// the library makes structs, so it can add fields at their ends. Never copy one or take its size.
// Text is UTF-8 and ends with a zero byte. No pointer may be null unless a comment says so.
#ifndef UMBER_UMBER_C_H_
#define UMBER_UMBER_C_H_

// NOLINTBEGIN: this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The release, as `major.minor.patch`.
const char* umber_version(void);

typedef uint32_t umber_status;
enum { UMBER_OK, UMBER_BAD_INPUT, UMBER_INTERNAL_ERROR };

// ---- Options ----

// Settings for reading and for generating. Threads may share one while none changes it.
typedef struct umber_options umber_options;

enum {
  UMBER_FORMAT_SPIRV,
  UMBER_FORMAT_HLSL,
  UMBER_FORMAT_HLSL_FXC,
  UMBER_FORMAT_WGSL,
  UMBER_FORMAT_MSL,
  UMBER_FORMAT_GLSL
};
enum { UMBER_DEMOTE_AUTO, UMBER_DEMOTE_ALWAYS, UMBER_DEMOTE_NEVER };
enum { UMBER_OPTIMIZE_AUTO, UMBER_OPTIMIZE_ALWAYS, UMBER_OPTIMIZE_NEVER };
enum { UMBER_DENORMALS_ANY, UMBER_DENORMALS_PRESERVE, UMBER_DENORMALS_FLUSH_TO_ZERO };
enum { UMBER_MSL_2_2, UMBER_MSL_2_3, UMBER_MSL_2_4, UMBER_MSL_3_0, UMBER_MSL_3_1, UMBER_MSL_3_2 };
enum { UMBER_GLSL_ES_310, UMBER_GLSL_450 };
enum { UMBER_LAYOUT_RELAXED, UMBER_LAYOUT_OPENGL, UMBER_LAYOUT_DIRECTX, UMBER_LAYOUT_SCALAR };

// For umber_options_set_number. Each is 0 or 1 unless its comment says otherwise. HLSL is read for
// one target, so its format and its SPIRV and VULKAN options count when it is read.
enum {
  UMBER_OPTION_FORMAT = 1,  // An UMBER_FORMAT.
  UMBER_OPTION_ROBUSTNESS = 2,
  UMBER_OPTION_ZERO_WORKGROUP_MEMORY = 3,
  UMBER_OPTION_RENAME_ALL = 4,
  UMBER_OPTION_DEMOTE_TO_HELPER = 5,  // An UMBER_DEMOTE.
  UMBER_OPTION_VALIDATE_IR = 6,
  UMBER_OPTION_DEBUG_TEXT = 7,
  UMBER_OPTION_DEBUG_LINES = 8,
  UMBER_OPTION_DEBUG_VARIABLES = 9,
  // The device has only what UMBER_OPTION_WGSL_ADD_EXTENSION, or _ADD_LANGUAGE_FEATURE, adds.
  UMBER_OPTION_WGSL_LIMIT_EXTENSIONS = 10,
  UMBER_OPTION_WGSL_LIMIT_LANGUAGE_FEATURES = 11,
  UMBER_OPTION_OPTIMIZATION = 12,  // An UMBER_OPTIMIZE.
  UMBER_OPTION_WGSL_BINDING_ARRAYS = 13,
  UMBER_OPTION_WGSL_WARN_OF_UNREACHABLE_CODE = 14,
  UMBER_OPTION_HDR_VIDEO = 15,

  UMBER_OPTION_GUARD_RUNTIME_ARRAYS = 20,
  UMBER_OPTION_GUARD_TEXTURES = 21,
  UMBER_OPTION_GUARD_LOOPS = 22,
  UMBER_OPTION_GUARD_INTEGER_DIVISION = 23,
  UMBER_OPTION_GUARD_RANGE_ANALYSIS = 24,

  // Each is a number of bytes. Setting any asks for the block of the embedder's constants.
  UMBER_OPTION_CONSTANTS_SIZE = 30,
  UMBER_OPTION_CONSTANTS_IMMEDIATE_DATA = 31,
  UMBER_OPTION_CONSTANTS_FIRST_VERTEX = 32,
  UMBER_OPTION_CONSTANTS_FIRST_INSTANCE = 33,
  UMBER_OPTION_CONSTANTS_WORKGROUP_COUNT = 34,
  UMBER_OPTION_CONSTANTS_DEPTH_RANGE = 35,

  UMBER_OPTION_SPIRV_MINOR_VERSION = 100,  // 3 is SPIR-V 1.3.
  UMBER_OPTION_SPIRV_UNIVERSAL = 101,
  UMBER_OPTION_SPIRV_MAX_ID = 102,  // Any number.
  UMBER_OPTION_SPIRV_VULKAN_MEMORY_MODEL = 103,
  UMBER_OPTION_SPIRV_MAXIMAL_RECONVERGENCE = 104,
  UMBER_OPTION_SPIRV_STRICT_FLOATS = 105,
  UMBER_OPTION_SPIRV_DENORMALS = 106,  // An UMBER_DENORMALS.
  UMBER_OPTION_SPIRV_IO_16BIT = 107,
  UMBER_OPTION_SPIRV_INTEGER_DOT_PRODUCT = 108,
  UMBER_OPTION_SPIRV_WORKGROUP_INITIALIZERS = 109,
  UMBER_OPTION_SPIRV_RELAXED_UNIFORM_LAYOUT = 110,
  UMBER_OPTION_SPIRV_POINT_SIZE = 111,
  UMBER_OPTION_SPIRV_DEPTH_RANGE_OFFSET = 112,  // Any number. UINT32_MAX stands for none.
  UMBER_OPTION_SPIRV_OPEN_OVERRIDES = 113,
  UMBER_OPTION_SPIRV_SPELL_OUT_ZEROS = 114,
  UMBER_OPTION_SPIRV_UNIFORM_16BIT = 115,
  UMBER_OPTION_SPIRV_IMMEDIATE_16BIT = 116,
  UMBER_OPTION_SPIRV_SUBGROUP_UNIFORM_CONTROL_FLOW = 117,

  UMBER_OPTION_DIRECT3D_MINOR_SHADER_MODEL = 200,   // 6 is shader model 6.6.
  UMBER_OPTION_DIRECT3D_ROOT_CONSTANT_SPACE = 201,  // Any number.
  UMBER_OPTION_DIRECT3D_OFFSET_DRAW_INDICES = 202,
  // The fragment stage reads only the locations that the next option adds, one with each call.
  UMBER_OPTION_DIRECT3D_LIMIT_FRAGMENT_LOCATIONS = 203,
  UMBER_OPTION_DIRECT3D_ADD_FRAGMENT_LOCATION = 204,
  UMBER_OPTION_DIRECT3D_ADD_SNORM10_LOCATION = 205,
  UMBER_OPTION_DIRECT3D_11 = 206,
  UMBER_OPTION_DIRECT3D_HLSL_2018 = 207,

  UMBER_OPTION_HLSL_VERSION = 300,  // Such as 2021.
  UMBER_OPTION_HLSL_ENABLE_16BIT_TYPES = 301,
  UMBER_OPTION_HLSL_ROW_MAJOR_MATRICES = 302,
  UMBER_OPTION_HLSL_DEFAULT_SPACE = 303,  // Any number.
  UMBER_OPTION_HLSL_FINITE_MATH_ONLY = 304,
  UMBER_OPTION_HLSL_KEEP_UNUSED_CODE = 305,
  UMBER_OPTION_HLSL_WARNINGS = 306,
  UMBER_OPTION_HLSL_WARNINGS_ARE_ERRORS = 307,
  UMBER_OPTION_HLSL_LEGACY_MACRO_EXPANSION = 308,
  UMBER_OPTION_HLSL_IGNORE_LINE_DIRECTIVES = 309,
  // Any number. It gives the options a new cache of that size, which later copies share, or none.
  UMBER_OPTION_HLSL_CACHE_BYTES = 310,

  UMBER_OPTION_VULKAN_LAYOUT = 400,  // An UMBER_LAYOUT.
  UMBER_OPTION_VULKAN_LEGACY_BUFFER_MATRIX_ORDER = 401,
  UMBER_OPTION_VULKAN_UNKNOWN_IMAGE_FORMATS = 402,
  UMBER_OPTION_VULKAN_SHIFT_UNREGISTERED = 403,
  UMBER_OPTION_VULKAN_FLATTEN_RESOURCE_ARRAYS = 404,
  UMBER_OPTION_VULKAN_PRESERVE_BINDINGS = 405,
  UMBER_OPTION_VULKAN_PRESERVE_INTERFACE = 406,
  UMBER_OPTION_VULKAN_ALPHABETICAL_LOCATIONS = 407,
  UMBER_OPTION_VULKAN_PACK_LOCATIONS = 408,
  UMBER_OPTION_VULKAN_INVERT_Y = 409,
  UMBER_OPTION_VULKAN_RECIPROCAL_POSITION_W = 410,
  UMBER_OPTION_VULKAN_SUBTRACT_BASE_VERTEX = 411,
  UMBER_OPTION_VULKAN_SUBTRACT_BASE_INSTANCE = 412,
  UMBER_OPTION_VULKAN_REFLECT = 413,

  // Each is any number.
  UMBER_OPTION_MAX_SOURCE_BYTES = 500,
  UMBER_OPTION_MAX_NESTING = 501,
  UMBER_OPTION_MAX_TYPE_BYTES = 502,
  UMBER_OPTION_MAX_INCLUDE_DEPTH = 503,
  UMBER_OPTION_MAX_MACRO_TOKENS = 504,
  UMBER_OPTION_MAX_INSTANTIATION_STEPS = 505,
  UMBER_OPTION_MAX_ADDED_INSTRUCTIONS = 506,
  UMBER_OPTION_MAX_OUTPUT_BYTES = 507,
  UMBER_OPTION_MAX_TOKENS = 508,

  UMBER_OPTION_MSL_VERSION = 700,           // From UMBER_MSL_2_2 to UMBER_MSL_3_2.
  UMBER_OPTION_MSL_IMMEDIATE_BUFFER = 701,  // Any number, as the next two take.
  UMBER_OPTION_MSL_SIZES_BUFFER = 702,
  UMBER_OPTION_MSL_SAMPLE_MASK = 703,
  UMBER_OPTION_MSL_POINT_SIZE = 704,

  UMBER_OPTION_GLSL_VERSION = 800,  // UMBER_GLSL_ES_310 or UMBER_GLSL_450.
  UMBER_OPTION_GLSL_FLIP_Y = 801,
  UMBER_OPTION_GLSL_REMAP_Z = 802,
  UMBER_OPTION_GLSL_ADD_BGRA_LOCATION = 803,  // Any number. Each call adds one.

  UMBER_OPTION_WEBGPU_ALL_ENTRY_POINTS = 600,
  UMBER_OPTION_WEBGPU_MINIFY = 601,
  UMBER_OPTION_WEBGPU_MOVE_COLLIDING_BINDINGS = 602,
};

// For umber_options_set_text. Those named ADD add to a list with each call.
enum {
  UMBER_OPTION_FILE_NAME = 1000,
  UMBER_OPTION_ENTRY_POINT = 1001,
  UMBER_OPTION_NEW_ENTRY_POINT_NAME = 1002,
  UMBER_OPTION_ADD_WORKAROUND = 1003,
  UMBER_OPTION_WGSL_ADD_EXTENSION = 1010,
  UMBER_OPTION_WGSL_ADD_LANGUAGE_FEATURE = 1011,
  UMBER_OPTION_SPIRV_ADD_EXTENSION = 1101,
  UMBER_OPTION_HLSL_PROFILE = 1300,
  UMBER_OPTION_HLSL_ADD_DEFINE = 1301,
  UMBER_OPTION_HLSL_ADD_INCLUDE_FOLDER = 1302,
  UMBER_OPTION_HLSL_ADD_DISABLED_WARNING = 1303,
  UMBER_OPTION_HLSL_ADD_ENABLED_WARNING = 1304,
  UMBER_OPTION_WEBGPU_ADD_STORAGE_FORMAT = 1600,  // Such as "output=rgba8unorm".
  // Each call of these three adds one item, as the command spells it.
  UMBER_OPTION_MSL_ADD_BINDING = 1700,           // Such as "0.1=t2".
  UMBER_OPTION_MSL_ADD_ARGUMENT_BUFFER = 1701,   // Such as "0=4".
  UMBER_OPTION_MSL_ADD_VERTEX_ATTRIBUTE = 1702,  // Such as "1=float32x2:29:12:20".
};

// For umber_options_set_binding.
enum {
  UMBER_OPTION_CONSTANTS_SLOT = 2000,
  UMBER_OPTION_GUARD_ADD_BOUNDED_BUFFER = 2001,
  UMBER_OPTION_SPIRV_ADD_STATIC_SAMPLER_TEXTURE = 2100,
  UMBER_OPTION_DIRECT3D_ADD_SIZED_BUFFER = 2200,
  UMBER_OPTION_VULKAN_GLOBALS_BINDING = 2400,
  UMBER_OPTION_VULKAN_RESOURCE_HEAP_BINDING = 2401,
  UMBER_OPTION_VULKAN_SAMPLER_HEAP_BINDING = 2402,
  UMBER_OPTION_VULKAN_COUNTER_HEAP_BINDING = 2403,
};

// For umber_options_add_buffer_constant.
enum { UMBER_OPTION_CONSTANTS_BUFFER_SIZE = 3000, UMBER_OPTION_CONSTANTS_BUFFER_OFFSET = 3001 };

// For umber_options_map_binding. Only an external texture has the middle two, and only reflection
// gives the last.
enum { UMBER_PART_RESOURCE, UMBER_PART_SECOND_PLANE, UMBER_PART_PARAMETERS, UMBER_PART_COUNTER };

// Stands for a number that is absent.
enum { UMBER_NONE = -1 };

// Sets a file's bytes and returns true, or returns false if there is no such file. The bytes must
// last until the next call, or the end of the reading.
typedef bool (*umber_include_loader)(void* context, const char* path, const char** bytes,
                                     size_t* size);

umber_options* umber_options_create(void);
umber_options* umber_options_copy(const umber_options* options);
void umber_options_destroy(umber_options* options);  // It may be null.

// Each of these changes nothing and returns UMBER_BAD_INPUT if this release does not know the
// option or the value. A register's class is one of b, s, t and u.
umber_status umber_options_set_number(umber_options* options, uint32_t option, uint32_t value);
umber_status umber_options_set_text(umber_options* options, uint32_t option, const char* text);
umber_status umber_options_set_binding(umber_options* options, uint32_t option, uint32_t set,
                                       uint32_t binding);
// Says where, among the embedder's constants, a buffer's size or dynamic offset is.
umber_status umber_options_add_buffer_constant(umber_options* options, uint32_t option,
                                               uint32_t group, uint32_t binding, uint32_t offset);
// Adds the workarounds that a device needs. The numbers are those of its Vulkan properties.
void umber_options_add_vulkan_workarounds(umber_options* options, uint32_t vendor_id,
                                          uint32_t device_id, uint32_t driver_id,
                                          uint32_t driver_version);
// With UMBER_NONE as the space, it shifts every space.
umber_status umber_options_shift_registers(umber_options* options, char register_class,
                                           int64_t space, int32_t shift);
umber_status umber_options_bind_register(umber_options* options, char register_class,
                                         uint32_t number, uint32_t space, uint32_t set,
                                         uint32_t binding);
// Moves an UMBER_PART of one of WGSL's resources.
umber_status umber_options_map_binding(umber_options* options, uint32_t part, uint32_t group,
                                       uint32_t binding, uint32_t to_group, uint32_t to_binding);

// `key` is the override's name, or its id in decimal.
void umber_options_set_override(umber_options* options, const char* key, double value);
// `loader` and `context` may be null.
void umber_options_set_include_loader(umber_options* options, umber_include_loader loader,
                                      void* context);

// ---- Diagnostics ----

enum { UMBER_SEVERITY_INFO, UMBER_SEVERITY_WARNING, UMBER_SEVERITY_ERROR };

typedef struct umber_diagnostic {
  uint32_t severity;  // A note's is UMBER_SEVERITY_INFO.
  const char* message;
  const char* file;
  uint32_t offset;  // In bytes, as is the length.
  uint32_t length;
  uint32_t line;    // From 1. It is 0 when the message is about the whole file.
  uint32_t column;  // From 1, in code points.
  const struct umber_diagnostic* const* notes;
  size_t note_count;
} umber_diagnostic;

// Gives the position in UTF-16 code units. `source` is the text of the diagnostic's file.
void umber_to_utf16(const char* source, size_t size, const umber_diagnostic* diagnostic,
                    uint32_t* offset, uint32_t* length, uint32_t* column);

// ---- Reflection ----

enum {
  UMBER_STAGE_VERTEX,
  UMBER_STAGE_FRAGMENT,
  UMBER_STAGE_COMPUTE,
  UMBER_STAGE_HULL,
  UMBER_STAGE_DOMAIN,
  UMBER_STAGE_GEOMETRY,
  UMBER_STAGE_AMPLIFICATION,
  UMBER_STAGE_MESH,
  UMBER_STAGE_RAY_GENERATION,
  UMBER_STAGE_INTERSECTION,
  UMBER_STAGE_ANY_HIT,
  UMBER_STAGE_CLOSEST_HIT,
  UMBER_STAGE_MISS,
  UMBER_STAGE_CALLABLE,
};
enum {
  UMBER_NUMBER_NONE,
  UMBER_NUMBER_BOOL,
  UMBER_NUMBER_I16,
  UMBER_NUMBER_I32,
  UMBER_NUMBER_I64,
  UMBER_NUMBER_U16,
  UMBER_NUMBER_U32,
  UMBER_NUMBER_U64,
  UMBER_NUMBER_F16,
  UMBER_NUMBER_F32,
  UMBER_NUMBER_F64,
};
enum {
  UMBER_TYPE_SCALAR,
  UMBER_TYPE_VECTOR,
  UMBER_TYPE_MATRIX,
  UMBER_TYPE_ARRAY,
  UMBER_TYPE_STRUCT,
  UMBER_TYPE_ATOMIC,
  UMBER_TYPE_BYTES,
  UMBER_TYPE_OPAQUE,
};
enum { UMBER_INTERPOLATION_PERSPECTIVE, UMBER_INTERPOLATION_LINEAR, UMBER_INTERPOLATION_FLAT };
enum {
  UMBER_SAMPLING_CENTER,
  UMBER_SAMPLING_CENTROID,
  UMBER_SAMPLING_SAMPLE,
  UMBER_SAMPLING_FIRST,
  UMBER_SAMPLING_EITHER,
};
enum {
  UMBER_RESOURCE_UNIFORM_BUFFER,
  UMBER_RESOURCE_STORAGE_BUFFER,
  UMBER_RESOURCE_SAMPLER,
  UMBER_RESOURCE_COMPARISON_SAMPLER,
  UMBER_RESOURCE_TEXTURE,
  UMBER_RESOURCE_STORAGE_TEXTURE,
  UMBER_RESOURCE_EXTERNAL_TEXTURE,
  UMBER_RESOURCE_COMBINED_TEXTURE,
  UMBER_RESOURCE_TEXEL_BUFFER,
  UMBER_RESOURCE_STORAGE_TEXEL_BUFFER,
  UMBER_RESOURCE_INPUT_ATTACHMENT,
  UMBER_RESOURCE_ACCELERATION_STRUCTURE,
  UMBER_RESOURCE_OPAQUE,
};
enum {
  UMBER_BUFFER_NONE,
  UMBER_BUFFER_CONSTANT,
  UMBER_BUFFER_TEXTURE,
  UMBER_BUFFER_STRUCTURED,
  UMBER_BUFFER_BYTE_ADDRESS,
  UMBER_BUFFER_APPEND,
  UMBER_BUFFER_CONSUME,
};
enum { UMBER_ACCESS_READ, UMBER_ACCESS_WRITE, UMBER_ACCESS_READ_WRITE };
enum {
  UMBER_DIMENSION_1D,
  UMBER_DIMENSION_1D_ARRAY,
  UMBER_DIMENSION_2D,
  UMBER_DIMENSION_2D_ARRAY,
  UMBER_DIMENSION_3D,
  UMBER_DIMENSION_CUBE,
  UMBER_DIMENSION_CUBE_ARRAY,
};
enum { UMBER_SAMPLE_FLOAT, UMBER_SAMPLE_SINT, UMBER_SAMPLE_UINT, UMBER_SAMPLE_DEPTH };
enum { UMBER_MSL_RESOURCE, UMBER_MSL_IMMEDIATE, UMBER_MSL_SIZES, UMBER_MSL_VERTEX_BUFFER };
enum { UMBER_MSL_BUFFER, UMBER_MSL_TEXTURE, UMBER_MSL_SAMPLER };
enum {
  UMBER_GLSL_UNIFORM_BLOCK,
  UMBER_GLSL_STORAGE_BLOCK,
  UMBER_GLSL_IMAGE,
  UMBER_GLSL_SAMPLER,
  UMBER_GLSL_COUNT,
  UMBER_GLSL_IMMEDIATE,
};

// In these structs, what is absent is a null pointer, empty text, or UMBER_NONE in an int64_t.

typedef struct umber_type umber_type;

typedef struct umber_member {
  const char* name;
  const umber_type* type;
  uint32_t offset;
} umber_member;

struct umber_type {
  uint32_t kind;  // An UMBER_TYPE.
  uint32_t size;
  uint32_t number;  // An UMBER_NUMBER.
  uint32_t count;
  uint32_t rows;
  bool row_major;
  uint32_t stride;
  const umber_type* element;
  const char* name;
  const umber_member* const* members;
  size_t member_count;
};

typedef struct umber_variable {
  const char* name;
  const umber_type* type;
  const char* builtin;
  const char* semantic;
  int64_t location;
  uint32_t component;
  int64_t blend_source;
  uint32_t interpolation;  // An UMBER_INTERPOLATION.
  uint32_t sampling;       // An UMBER_SAMPLING.
} umber_variable;

typedef struct umber_constant {
  const char* name;
  int64_t id;
  uint32_t type;  // An UMBER_NUMBER.
  bool has_default;
} umber_constant;

typedef struct umber_texture {
  uint32_t dimension;    // An UMBER_DIMENSION.
  uint32_t sample_type;  // An UMBER_SAMPLE.
  bool multisampled;
  const char* format;
  int64_t input_attachment;
} umber_texture;

typedef struct umber_slot {
  uint32_t group;
  int64_t binding;
} umber_slot;

typedef struct umber_binding {
  const char* name;
  const umber_slot* slot;
  uint32_t kind;    // An UMBER_RESOURCE.
  uint32_t access;  // An UMBER_ACCESS.
  uint32_t count;
  const umber_type* type;
  uint32_t minimum_size;
  uint32_t buffer_class;  // An UMBER_BUFFER.
  bool uses_counter;
  const umber_texture* texture;
  const umber_slot* counter;
  const umber_slot* second_plane;
  const umber_slot* parameters;
} umber_binding;

// Positions among the entry point's bindings.
typedef struct umber_texture_sampler_pair {
  uint32_t texture;
  uint32_t sampler;
} umber_texture_sampler_pair;

typedef struct umber_block {
  const char* name;
  const umber_type* type;
  uint32_t size;
} umber_block;

typedef struct umber_msl_argument {
  uint32_t kind;  // From UMBER_MSL_RESOURCE to UMBER_MSL_VERTEX_BUFFER.
  const char* name;
  const umber_slot* slot;
  uint32_t table;  // From UMBER_MSL_BUFFER to UMBER_MSL_SAMPLER.
  uint32_t index;
  uint32_t count;
  bool is_descriptor_table;
  int64_t argument_buffer;
  int64_t size_word;
} umber_msl_argument;

typedef struct umber_glsl_uniform {
  uint32_t kind;  // From UMBER_GLSL_UNIFORM_BLOCK to UMBER_GLSL_IMMEDIATE.
  const char* name;
  int64_t binding;
  uint32_t count;
  int64_t resource;
  int64_t sampler;
  uint32_t part;  // An UMBER_PART.
} umber_glsl_uniform;

typedef struct umber_workgroup {
  uint32_t size[3];
  int64_t size_ids[3];
  uint64_t bytes;
  int64_t subgroup_size;
} umber_workgroup;

typedef struct umber_entry_point {
  const char* name;
  uint32_t stage;  // An UMBER_STAGE.
  const umber_constant* const* overrides;
  size_t override_count;

  // Only reflection gives the rest.
  const umber_variable* const* inputs;
  size_t input_count;
  const umber_variable* const* outputs;
  size_t output_count;
  const umber_constant* const* specialization_constants;
  size_t specialization_constant_count;
  const umber_binding* const* bindings;
  size_t binding_count;
  const umber_texture_sampler_pair* const* texture_sampler_pairs;
  size_t texture_sampler_pair_count;
  const umber_block* immediate_data;
  const umber_block* const* shader_records;
  size_t shader_record_count;
  const umber_workgroup* workgroup;
  const char* output_name;
  const umber_glsl_uniform* const* glsl_uniforms;
  size_t glsl_uniform_count;
  const umber_msl_argument* const* msl_arguments;
  size_t msl_argument_count;
  bool msl_invariant;

  // Only umber_reflect_module gives these. The lists hold positions in `bindings`.
  bool uses_fine_derivatives;
  const uint32_t* loaded_textures;
  size_t loaded_texture_count;
  const uint32_t* textures_without_sampler;
  size_t texture_without_sampler_count;
  const uint32_t* counted_textures;
  size_t counted_texture_count;
} umber_entry_point;

// ---- Reading, reflecting and generating ----

// A checked module. It is immutable, so any threads may use it at once.
typedef struct umber_shader umber_shader;

// It owns all that it points to, and outlives the shader and the options that it came from.
typedef struct umber_result {
  umber_status status;
  const umber_diagnostic* const* diagnostics;
  size_t diagnostic_count;
  const char* diagnostics_text;  // As the command prints them.

  const void* bytes;  // Aligned SPIR-V words, or text. A zero byte follows them.
  size_t size;

  const umber_entry_point* const* entry_points;
  size_t entry_point_count;

  const umber_constant* const* overrides;  // From umber_reflect_module: all of the module's.
  size_t override_count;
  const umber_workgroup* workgroup;  // From umber_generate, for a WGSL compute shader. Else null.
} umber_result;

// In each of these, null options are the defaults. None returns null.

// These set `*shader`, to null on failure. The result lists every entry point.
const umber_result* umber_read_wgsl(const char* source, size_t size, const umber_options* options,
                                    umber_shader** shader);
const umber_result* umber_read_hlsl(const char* source, size_t size, const umber_options* options,
                                    umber_shader** shader);

// The result has the entry points of what umber_generate writes for the same options.
const umber_result* umber_reflect(const umber_shader* shader, const umber_options* options);

// The result has all that is known of a WGSL module before its overrides have values.
const umber_result* umber_reflect_module(const umber_shader* shader);

// These results have bytes.
const umber_result* umber_generate(const umber_shader* shader, const umber_options* options);
const umber_result* umber_preprocess_hlsl(const char* source, size_t size,
                                          const umber_options* options);

// These accept null.
void umber_result_destroy(const umber_result* result);
void umber_shader_destroy(umber_shader* shader);

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif  // UMBER_UMBER_C_H_
