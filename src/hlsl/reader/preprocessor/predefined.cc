#include "hlsl/reader/preprocessor/predefined.h"

#include <algorithm>
#include <string_view>

#include "base/concat.h"

namespace umber::hlsl {
namespace {

// The date and time are unknown on purpose, so that output depends only on input.
constexpr std::string_view kAlways = R"(#define __hlsl_dx_compiler 1
#define __DXC_VERSION_MAJOR 1
#define __DXC_VERSION_MINOR 9
#define __DXC_VERSION_RELEASE 0
#define __DXC_VERSION_COMMITS 0
#define __clang__ 1
#define __clang_major__ 3
#define __clang_minor__ 7
#define __clang_patchlevel__ 0
#define __llvm__ 1
#define __GNUC__ 4
#define __LITTLE_ENDIAN__ 1
#define __FLT_MAX__ 3.40282347e+38F
#define __FLT_MIN__ 1.17549435e-38F
#define __FLT_EPSILON__ 1.19209290e-7F
#define __DATE__ "??? ?? ????"
#define __TIME__ "??:??:??"
#define __has_feature(name) 0
#define __has_extension(name) 0
#define __has_builtin(name) 0
#define __has_attribute(name) 0
#define __has_cpp_attribute(name) 0
#define __has_warning(name) 0
)";

struct StageMacro {
  std::string_view prefix;  // Of a profile.
  std::string_view name;
  int number;
};

constexpr StageMacro kStages[] = {
    {"ps", "PIXEL", 0},    {"vs", "VERTEX", 1}, {"gs", "GEOMETRY", 2},
    {"hs", "HULL", 3},     {"ds", "DOMAIN", 4}, {"cs", "COMPUTE", 5},
    {"lib", "LIBRARY", 6}, {"ms", "MESH", 13},  {"as", "AMPLIFICATION", 14},
};

// A profile is `stage_major_minor`.
bool DefineProfile(std::string_view profile, std::string& text) {
  const std::string_view prefix = profile.substr(0, profile.find('_'));
  const std::string_view model = profile.substr(prefix.size());
  const auto* stage = std::ranges::find(kStages, prefix, &StageMacro::prefix);
  if (stage == std::end(kStages) || model.size() != 4 || model[1] < '4' || model[1] > '6' ||
      model[2] != '_' || model[3] < '0' || model[3] > '9') {
    return false;
  }
  // DXC takes any model before 6.0 as 6.0.
  text +=
      Concat("#define __SHADER_TARGET_STAGE ", stage->number, "\n#define __SHADER_TARGET_MAJOR 6\n",
             "#define __SHADER_TARGET_MINOR ", model[1] == '6' ? model.substr(3) : "0", "\n");
  return true;
}

}  // namespace

std::string PredefinedMacros(const HlslReadOptions& options, Diagnostics& diagnostics) {
  std::string text(kAlways);
  for (const StageMacro& stage : kStages) {
    text += Concat("#define __SHADER_STAGE_", stage.name, " ", stage.number, "\n");
  }
  if (!options.profile.empty() && !DefineProfile(options.profile, text)) {
    diagnostics.Error({}, Concat("'", options.profile, "' is not a profile, such as 'ps_6_0'"));
  }
  if (std::ranges::find(kHlslVersions, options.version) == std::end(kHlslVersions)) {
    diagnostics.Error({}, "the HLSL version must be 2016, 2017, 2018 or 2021");
  }
  text += Concat("#define __HLSL_VERSION ", options.version, "\n");
  if (options.enable_16bit_types) text += "#define __HLSL_ENABLE_16_BIT 1\n";
  if (options.for_spirv) text += "#define __spirv__ 1\n";

  for (const std::string_view define : options.defines) {
    if (define.find_first_of("\r\n") != std::string_view::npos) {
      diagnostics.Error({}, "a macro's definition must not hold a line break");
    }
    const size_t equal = std::min(define.find('='), define.size());
    // The empty line keeps a final backslash from joining two definitions.
    text += Concat("#define ", define.substr(0, equal), " ",
                   equal < define.size() ? define.substr(equal + 1) : "1", "\n\n");
  }
  return text;
}

}  // namespace umber::hlsl
