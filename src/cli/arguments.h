// The command line of a translation.
#ifndef UMBER_CLI_ARGUMENTS_H_
#define UMBER_CLI_ARGUMENTS_H_

#include <list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/formats.h"
#include "cli/hlsl_compilers.h"
#include "cli/spirv_tools.h"
#include "umber/hlsl.h"
#include "umber/options.h"

namespace umber::cli {

// As a path, standard input or standard output.
inline constexpr std::string_view kStandardStream = "-";
inline constexpr std::string_view kNullDevice = "/dev/null";

// The files that DXC's options ask for, besides the object. Each is empty unless it is wanted.
struct SideOutputs {
  std::string assembly;
  std::string header;
  std::string header_variable;
  std::string diagnostics;
  std::string dependencies;
  bool wants_dependencies = false;
  bool only_dependencies = false;
};

struct Arguments {
  std::string input;
  std::string output;
  std::string reflection;                // Where --reflect writes.
  const OutputFormat* format = nullptr;  // Null unless it was named.
  GenerateOptions generate;
  ReadOptions wgsl;
  HlslReadOptions hlsl = {.for_spirv = false};

  bool input_is_hlsl = false;    // Whether an option has said so.
  std::string_view wgsl_option;  // One that was given, and that HLSL has no use for.
  bool names_shader_model = false;
  bool preprocess_only = false;
  bool output_is_object = false;       // -Fo named it, so its extension means nothing.
  bool wants_usual_debugging = false;  // -Zi, which any -fspv-debug overrules.
  bool list_includes = false;
  SideOutputs side;
  // What SPIRV-Tools' optimizer is to run, as spirv-opt spells it.
  std::vector<std::string> optimizer_flags;
  bool optimization_disabled = false;
  bool keeps_unused_inputs = false;  // As DXC does when it is told not to optimize.
  bool validate = false;
  HlslCompilers compilers;
  bool dump_ir = false;
  bool time_passes = false;
  bool json_diagnostics = false;
  bool help = false;
  bool version = false;

  SpirvRules spirv_rules() const {
    const BufferLayout layout = hlsl.vulkan.layout;
    return {.relaxed_layout = input_is_hlsl,
            .scalar_layout = layout == BufferLayout::kDirectX || layout == BufferLayout::kScalar,
            .standard_uniform_layout = generate.spirv.relaxed_uniform_layout,
            .universal = hlsl.spirv.universal};
  }
};

// Where words were written. A shader may set only the options that change its translation.
enum class Origin : uint8_t { kCommandLine, kShader };

// Returns what is wrong with `words`, or an empty string.
std::string ParseArguments(std::span<const char* const> words, Origin origin, Arguments& arguments);

// After parsing, these fill in what the user left out. Each returns what is wrong, or an empty
// string. The first is for a whole command line, and includes the second, which looks at no file.
std::string CompleteArguments(Arguments& arguments);
std::string SettleHlslOptions(Arguments& arguments);

// White space separates words, except in double quotes. A backslash is itself, as paths need, and
// `#` starts a comment.
void SplitWords(std::string_view text, std::list<std::string>& words);

// Replaces each `@FILE` with the words in that file. `storage` keeps their text. Returns what is
// wrong, or an empty string.
std::string ExpandResponseFiles(std::vector<const char*>& words, std::list<std::string>& storage);

std::string HelpText();

}  // namespace umber::cli

#endif  // UMBER_CLI_ARGUMENTS_H_
