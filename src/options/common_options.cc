// The options that apply to both source languages.
#include <algorithm>
#include <cmath>

#include "absl/strings/charconv.h"
#include "base/id.h"
#include "base/split.h"
#include "options/settings.h"
#include "umber/umber_c.h"

namespace umber::options {
namespace {

static_assert(UMBER_FORMAT_GLSL == Index(Format::kGlsl));
static_assert(UMBER_GLSL_450 == Index(GlslVersion::k450));
static_assert(UMBER_OPTIMIZE_NEVER == Index(Optimization::kOff));
static_assert(UMBER_DEMOTE_NEVER == Index(DemoteToHelper::kNever));

bool SetFormat(Settings& settings, Value value) {
  Set(settings.generate.format, value.number);
  return Set(settings.hlsl.for_spirv, !IsHlsl(settings.generate.format));
}

bool SetFileName(Settings& settings, Value value) {
  return Set(settings.wgsl.file_name, value.text) && Set(settings.hlsl.file_name, value.text);
}

bool SetEntryPoint(Settings& settings, Value value) {
  settings.hlsl.entry_point = value.text.empty() ? HlslReadOptions().entry_point : value.text;
  return Set(settings.generate.entry_point, value.text);
}

bool SetValidation(Settings& settings, Value value) {
  settings.wgsl.validate_ir = settings.hlsl.validate_ir = value.number != 0;
  return Set(settings.generate.validate_ir, value.number);
}

bool AddOverride(Settings& settings, Value value) {
  const std::string_view key = TakeUntil(value.text, '=');
  double number = value.text == "true" ? 1 : 0;
  if (value.text != "true" && value.text != "false") {
    const char* end = value.text.data() + value.text.size();
    const absl::from_chars_result parsed = absl::from_chars(value.text.data(), end, number);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(number)) return false;
  }
  settings.generate.overrides.push_back({std::string(key), number});
  return !key.empty();
}

bool AskForAllDebugging(Settings& settings, Value) {
  DebugOptions& debug = settings.generate.debug;
  debug.text = debug.lines = debug.variables = true;
  return true;
}

bool AddStorageFormat(Settings& settings, Value value) {
  const std::string_view texture = TakeUntil(value.text, '=');
  if (texture.empty() || value.text.empty()) return false;
  settings.generate.wgsl.storage_formats.push_back({std::string(texture), std::string(value.text)});
  return true;
}

template <auto kField>
bool SetReadLimit(Settings& settings, Value value) {
  settings.wgsl.limits.*kField = settings.hlsl.limits.*kField = value.number;
  return true;
}

// These are named by `--limits`.
constexpr Setting kLimits[] = {
    {{"source_bytes"},
     SetReadLimit<&ReadLimits::source_bytes>,
     CNumber(UMBER_OPTION_MAX_SOURCE_BYTES)},
    {{"nesting"}, SetReadLimit<&ReadLimits::nesting>, CNumber(UMBER_OPTION_MAX_NESTING)},
    {{"tokens"}, SetReadLimit<&ReadLimits::tokens>, CNumber(UMBER_OPTION_MAX_TOKENS)},
    {{"type_bytes"}, SetReadLimit<&ReadLimits::type_bytes>, CNumber(UMBER_OPTION_MAX_TYPE_BYTES)},
    {{"include_depth"},
     SetReadLimit<&ReadLimits::include_depth>,
     CNumber(UMBER_OPTION_MAX_INCLUDE_DEPTH)},
    {{"macro_tokens"},
     SetReadLimit<&ReadLimits::macro_tokens>,
     CNumber(UMBER_OPTION_MAX_MACRO_TOKENS)},
    {{"instantiation_steps"},
     SetReadLimit<&ReadLimits::instantiation_steps>,
     CNumber(UMBER_OPTION_MAX_INSTANTIATION_STEPS)},
    {{"added_instructions"},
     SetNumber<&GenerateLimits::added_instructions>,
     CNumber(UMBER_OPTION_MAX_ADDED_INSTRUCTIONS)},
    {{"output_bytes"},
     SetNumber<&GenerateLimits::output_bytes>,
     CNumber(UMBER_OPTION_MAX_OUTPUT_BYTES)},
};

bool SetLimit(Settings& settings, Value value) {
  const Setting* limit = std::ranges::find(kLimits, TakeUntil(value.text, '='),
                                           [](const Setting& row) { return row.flag.name; });
  return limit != std::end(kLimits) && FromDecimal(value) && limit->apply(settings, value);
}

constexpr Setting kCommonOptions[] = {
    {{"--entry-point", "NAME", "Translate this entry point, instead of each one", Scope::kAnywhere,
      "-ep"},
     SetEntryPoint,
     CText(UMBER_OPTION_ENTRY_POINT)},
    {{"--new-entry-point-name", "NAME", "Give the entry point this name in the output"},
     SetText<&GenerateOptions::new_entry_point_name>,
     CText(UMBER_OPTION_NEW_ENTRY_POINT_NAME)},
    {{"--overrides", "NAME=NUMBER,...", "Set overrides, by name or by @id"}, AddOverride},
    {{"--optimize", "", "Run the optimizer, which is on by default only for SPIR-V from HLSL"},
     SetNumber<&GenerateOptions::optimization>,
     CNumber(UMBER_OPTION_OPTIMIZATION, UMBER_OPTIMIZE_NEVER),
     Means<Optimization::kOn>},
    {{"--debug", "", "Write source text, lines and variables, for a debugger"}, AskForAllDebugging},
    {{"--spirv-version", "1.3|1.4|1.5|1.6",
      "The version of SPIR-V; by default 1.3, for Vulkan 1.1"},
     SetSpirv<&SpirvOptions::version>,
     CNumber(UMBER_OPTION_SPIRV_MINOR_VERSION, Index(SpirvVersion::k1_6)),
     [](Value& v) { return Set(v.number, Index(SpirvVersion::k1_3) + v.number); }},
    {{"--hlsl-shader-model", "6.0|6.1|6.2|6.3|6.4|6.5|6.6|6.7|6.8|6.9",
      "The shader model of HLSL output; by default that of -T, or else 6.6"},
     [](Settings& s, Value v) {
       return Set(s.generate.hlsl.shader_model, v.number) && Set(s.names_shader_model, true);
     },
     CNumber(UMBER_OPTION_DIRECT3D_MINOR_SHADER_MODEL, Index(HlslShaderModel::k6_9))},
    {{"--glsl-version", "310es|450", "The version of GLSL output; by default 310es"},
     SetNumber<&GlslOptions::version>,
     CNumber(UMBER_OPTION_GLSL_VERSION, UMBER_GLSL_450)},
    {{"--glsl-no-flip-y", "", "Leave a position's y as the shader gives it"},
     SetNumber<&GlslOptions::flip_y>,
     CSwitch(UMBER_OPTION_GLSL_FLIP_Y),
     Means<false>},
    {{"--glsl-no-remap-z", "", "Leave a position's z in the range from 0 to w"},
     SetNumber<&GlslOptions::remap_z>,
     CSwitch(UMBER_OPTION_GLSL_REMAP_Z),
     Means<false>},
    {{"--glsl-bgra-locations", "NUMBER,...", "Swap red and blue in these vertex inputs"},
     AddNumber<&GlslOptions::bgra_locations>,
     CNumber(UMBER_OPTION_GLSL_ADD_BGRA_LOCATION),
     FromDecimal},
    {{"--hlsl-direct3d11", "", "Write shader model 5.0 for FXC, and not 5.1"},
     SetNumber<&HlslOptions::direct3d11>,
     CSwitch(UMBER_OPTION_DIRECT3D_11)},
    {{"--hlsl-2018", "", "Write HLSL 2018 for DXC, and not 2021"},
     SetNumber<&HlslOptions::hlsl_2018>,
     CSwitch(UMBER_OPTION_DIRECT3D_HLSL_2018)},
    {{"--disable-robustness", "", "Neither clamp indices nor bound loops"},
     SetNumber<&GenerateOptions::robustness>,
     CSwitch(UMBER_OPTION_ROBUSTNESS),
     Means<false>},
    {{"--disable-workgroup-init", "", "Leave workgroup variables uninitialized"},
     SetNumber<&GenerateOptions::zero_workgroup_memory>,
     CSwitch(UMBER_OPTION_ZERO_WORKGROUP_MEMORY),
     Means<false>},
    {{"--demote-to-helper", "auto|always|never",
      "When to rewrite 'discard' instead of using the target's demote"},
     SetNumber<&GenerateOptions::demote_to_helper>,
     CNumber(UMBER_OPTION_DEMOTE_TO_HELPER, UMBER_DEMOTE_NEVER)},
    {{"--disable-demote-to-helper", "", "The same as --demote-to-helper never"},
     SetNumber<&GenerateOptions::demote_to_helper>,
     {},
     Means<DemoteToHelper::kNever>},
    {{"--rename-all", "", "Leave out every name but the entry point's"},
     SetNumber<&GenerateOptions::rename_all>,
     CSwitch(UMBER_OPTION_RENAME_ALL)},
    {{"--minify", "", "Write WGSL with short names and no needless spaces"},
     SetNumber<&WgslOutputOptions::minify>,
     CSwitch(UMBER_OPTION_WEBGPU_MINIFY)},
    {{"--all-entry-points", "", "Write one WGSL module that has every entry point"},
     SetNumber<&WgslOutputOptions::all_entry_points>,
     CSwitch(UMBER_OPTION_WEBGPU_ALL_ENTRY_POINTS)},
    {{"--storage-formats", "NAME=FORMAT,...",
      "The texel formats of HLSL's writable textures in WGSL"},
     AddStorageFormat,
     CText(UMBER_OPTION_WEBGPU_ADD_STORAGE_FORMAT)},
    {{"--move-colliding-bindings", "",
      "In WGSL, give a free binding to a resource whose own is taken"},
     SetNumber<&WgslOutputOptions::move_colliding_bindings>,
     CSwitch(UMBER_OPTION_WEBGPU_MOVE_COLLIDING_BINDINGS)},
    {{"--limits", "NAME=NUMBER,...", "Change limits, such as source_bytes"}, SetLimit},
    {{"--validate", "", "Check the IR after each pass, and the output", Scope::kCommandLine},
     SetValidation,
     CSwitch(UMBER_OPTION_VALIDATE_IR)},

    // A command line reaches these through options that do more.
    {{}, SetFormat, CNumber(UMBER_OPTION_FORMAT, UMBER_FORMAT_GLSL)},
    {{}, SetFileName, CText(UMBER_OPTION_FILE_NAME)},
    {{}, SetNumber<&DebugOptions::text>, CSwitch(UMBER_OPTION_DEBUG_TEXT)},
    {{}, SetNumber<&DebugOptions::lines>, CSwitch(UMBER_OPTION_DEBUG_LINES)},
    {{}, SetNumber<&DebugOptions::variables>, CSwitch(UMBER_OPTION_DEBUG_VARIABLES)},
};

}  // namespace

std::span<const Setting> CommonOptions() { return kCommonOptions; }

bool SetFromC(Settings& settings, CKey::Kind kind, uint32_t id, Value value) {
  const std::span<const Setting> tables[] = {kCommonOptions, kLimits, WgslOptions(),
                                             HlslInputOptions(), MslOutputOptions()};
  for (const std::span<const Setting> table : tables) {
    for (const Setting& row : table) {
      if (row.c.kind != kind || row.c.id != id) continue;
      return (kind != CKey::kNumber || value.number <= row.c.greatest) &&
             row.apply(settings, value);
    }
  }
  return false;
}

}  // namespace umber::options
