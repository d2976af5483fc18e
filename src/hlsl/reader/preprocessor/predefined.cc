// The macros that DXC defines, and those from the command line.
#include <algorithm>
#include <string_view>

#include "base/concat.h"
#include "base/id.h"
#include "hlsl/reader/preprocessor/macros.h"
#include "hlsl/reader/profile.h"

namespace umber::hlsl::reader {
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
#define __has_feature(name) __second(__feature_##name,0,)
#define __second(...) __second_of(__VA_ARGS__)
#define __second_of(a,b,...) b
#define __has_extension(name) 0
#define __has_builtin(name) 0
#define __has_attribute(name) 0
#define __has_cpp_attribute(name) 0
#define __has_warning(name) 0
)";

}  // namespace

std::string PredefinedMacros(const HlslReadOptions& options, Diagnostics& diagnostics) {
  std::string text(kAlways);
  for (const ProfileStage& stage : kProfileStages) {
    text += Concat("#define __SHADER_STAGE_", stage.macro, " ", Index(stage.kind), "\n");
  }
  if (const std::optional<Profile> profile = ParseProfile(options.profile)) {
    text += Concat("#define __SHADER_TARGET_STAGE ", Index(profile->kind),
                   "\n#define __SHADER_TARGET_MAJOR 6\n#define __SHADER_TARGET_MINOR ",
                   profile->minor, "\n");
  } else if (!options.profile.empty()) {
    diagnostics.Error({}, Concat("'", options.profile, "' is not a profile, such as 'ps_6_0'"));
  }
  if (std::ranges::find(kHlslVersions, options.version) == std::end(kHlslVersions)) {
    diagnostics.Error({}, "the HLSL version must be 2016, 2017, 2018, 2021 or 202x");
  }
  text += Concat("#define __HLSL_VERSION ", options.version, "\n");
  if (options.enable_16bit_types) text += "#define __HLSL_ENABLE_16_BIT 1\n";
  if (options.for_spirv) {
    text += "#define __feature_hlsl_vk_buffer_pointer ,1\n";
    text += Concat("#define __spirv__ 1\n#define __SPIRV_MAJOR_VERSION__ 1\n",
                   "#define __SPIRV_MINOR_VERSION__ ", Index(options.spirv.version), "\n");
  }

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

}  // namespace umber::hlsl::reader
