// What follows from the options taken together, and which of them cannot go together.
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/strings.h"

namespace umber::cli {
namespace {

void PrintIr(std::string_view stage, std::string_view text_ir) {
  PrintToStandardError(Join({"// ==== After ", stage, " ====\n", text_ir, "\n"}));
}

void PrintNeed(std::string_view, std::string_view what_asked) {
  PrintToStandardError(Join({"  asked for by ", what_asked, "\n"}));
}

void PrintTime(std::string_view stage, uint64_t nanoseconds) {
  std::fprintf(stderr, "%10.1f us  %.*s\n", static_cast<double>(nanoseconds) / 1000,
               static_cast<int>(stage.size()), stage.data());
}

std::string CompleteHlslArguments(Arguments& arguments) {
  SideOutputs& side = arguments.side;
  HlslReadOptions& hlsl = arguments.hlsl;
  if (side.dependencies.empty() && side.only_dependencies) side.dependencies = kStandardStream;
  if (side.dependencies.empty() && side.wants_dependencies) {
    side.dependencies = arguments.input.substr(0, FindExtension(arguments.input)) + ".d";
  }
  if (arguments.preprocess_only || side.only_dependencies) return {};

  if (hlsl.profile.empty()) return "HLSL needs a profile, such as '-T ps_6_0'";
  if (std::string problem = SettleHlslOptions(arguments); !problem.empty()) return problem;

  if (arguments.format == nullptr && !arguments.output_is_object) {
    arguments.format = FindFormatOfPath(arguments.output);
  }
  if (arguments.format == nullptr) {
    if (!hlsl.for_spirv) {
      return "Umber does not write DXIL: add '-spirv' for Vulkan, or '--format hlsl' for HLSL that "
             "DXC then compiles";
    }
    const bool has_side_output = !side.assembly.empty() || !side.header.empty();
    if (arguments.output.empty() && has_side_output) arguments.output = kNullDevice;
    const bool is_shown = arguments.output.empty() ||
                          (arguments.output == kStandardStream && !arguments.output_is_object);
    arguments.format = FindFormat(is_shown ? "spvasm" : "spirv");
  }
  if (arguments.format->writer) hlsl.for_spirv = arguments.format->writer == Format::kSpirv;
  if ((!side.assembly.empty() || !side.header.empty()) && arguments.format->name != "spirv") {
    return "'-Fc' and '-Fh' need the format 'spirv'";
  }
  return {};
}

bool HasMainOutput(const Arguments& arguments) {
  const OutputFormat* format = arguments.format;
  if (arguments.side.only_dependencies) return false;
  return format == nullptr || format->writer || format->print_module != nullptr;
}

// No output may replace the input, or another output.
std::string CheckOutputPaths(const Arguments& arguments) {
  const SideOutputs& side = arguments.side;
  const std::string* const paths[] = {&arguments.output, &side.assembly,     &side.header,
                                      &side.diagnostics, &side.dependencies, &arguments.reflection};
  for (size_t i = 0; i < std::size(paths); ++i) {
    const std::string& path = *paths[i];
    if (path.empty() || path == kStandardStream) continue;
    if (IsSameRegularFile(path, arguments.input)) {
      return Join({"'", arguments.input, "' is both the input and the output"});
    }
    for (size_t earlier = HasMainOutput(arguments) ? 0 : 1; earlier < i; ++earlier) {
      if (!paths[earlier]->empty() && AreOneDestination(*paths[earlier], path)) {
        return Join({"two outputs are one file: '", *paths[earlier], "' and '", path, "'"});
      }
    }
  }
  return {};
}

}  // namespace

std::string SettleHlslOptions(Arguments& arguments) {
  HlslReadOptions& hlsl = arguments.hlsl;
  if (!arguments.wgsl_option.empty()) return Join({"'", arguments.wgsl_option, "' is for WGSL"});
  DebugOptions& debug = arguments.generate.debug;
  if (arguments.wants_usual_debugging && !debug.any()) debug.text = debug.lines = debug.tool = true;
  hlsl.keep_unused_code =
      debug.variables || arguments.keeps_unused_inputs || arguments.optimization_disabled;
  const std::vector<std::string>& flags = arguments.optimizer_flags;
  if (!flags.empty() && !AreOptimizerFlags(flags)) return "'-Oconfig' names an unknown pass";
  hlsl.spirv.spell_out_zeros = !flags.empty() && !arguments.optimization_disabled;
  hlsl.vulkan.preserve_interface |= arguments.keeps_unused_inputs ||
                                    arguments.optimization_disabled ||
                                    (hlsl.spirv.strict_floats && flags.empty());
  if (!arguments.generate.entry_point.empty()) {
    hlsl.entry_point = std::exchange(arguments.generate.entry_point, {});
  }
  return {};
}

std::string CompleteArguments(Arguments& arguments) {
  if (arguments.input.empty()) {
    if (isatty(STDIN_FILENO)) return "no input file";
    arguments.input = kStandardStream;
  }
  arguments.input_is_hlsl |= arguments.input.ends_with(".hlsl");
  if (arguments.input_is_hlsl) {
    if (std::string problem = CompleteHlslArguments(arguments); !problem.empty()) return problem;
  }
  if (arguments.output.empty()) arguments.output = kStandardStream;
  const bool to_standard_output = arguments.output == kStandardStream;
  const SideOutputs& side = arguments.side;
  if (std::string problem = CheckOutputPaths(arguments); !problem.empty()) return problem;
  if (arguments.preprocess_only || side.only_dependencies) {
    return arguments.reflection.empty() ? "" : "'--reflect' cannot go with '-P' or '-M'";
  }

  if (arguments.format == nullptr) arguments.format = FindFormatOfPath(arguments.output);
  if (arguments.format == nullptr) {
    if (!IsStream(arguments.output)) {
      return Join({"the name '", arguments.output, "' does not tell the format: add --format"});
    }
    arguments.format = FindFormat("spvasm");
  }
  if (HasMainOutput(arguments) && arguments.reflection == arguments.output &&
      arguments.output != kNullDevice) {
    return "'--reflect' names the output: add '-o FILE', or '--format none'";
  }
  const bool is_binary = arguments.format->writer && arguments.format->comment.empty();
  if (is_binary && to_standard_output && isatty(STDOUT_FILENO)) {
    return "binary output would go to the terminal: add -o FILE";
  }

  for (const std::string* program : {&arguments.compilers.dxc, &arguments.compilers.fxc}) {
    if (program->empty()) continue;
    if (!arguments.validate) return "'--dxc' and '--fxc' need '--validate'";
    if (access(program->c_str(), X_OK) != 0) return Join({"cannot run '", *program, "'"});
  }

  if (arguments.dump_ir) arguments.generate.observer.on_ir = PrintIr;
  if (arguments.time_passes) arguments.generate.observer.on_time = PrintTime;
  if (arguments.time_passes) arguments.generate.observer.on_need = PrintNeed;
  return {};
}

}  // namespace umber::cli
