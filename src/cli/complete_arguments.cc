// What follows from the options taken together, and which of them cannot go together.
#include <unistd.h>

#include <cstdio>

#include "base/concat.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/destinations.h"
#include "cli/files.h"
#include "cli/validation.h"
#include "dxc/hand_over.h"

namespace umber::cli {
namespace {

void PrintIr(std::string_view stage, std::string_view text_ir) {
  PrintToStandardError(Concat("// ==== After ", stage, " ====\n", text_ir, "\n"));
}

void PrintNeed(std::string_view, std::string_view what_asked) {
  PrintToStandardError(Concat("  asked for by ", what_asked, "\n"));
}

void PrintTime(std::string_view stage, uint64_t nanoseconds) {
  std::fprintf(stderr, "%10.1f us  %.*s\n", static_cast<double>(nanoseconds) / 1000,
               static_cast<int>(stage.size()), stage.data());
}

// Names the Make rule's file and its target, where the options leave them out.
void CompleteDependencies(Arguments& arguments) {
  std::string& path = arguments.dependencies;
  if (path.empty() && arguments.only_dependencies) path = kStandardStream;
  if (path.empty() && arguments.wants_dependencies) {
    path = arguments.input.substr(0, FindExtension(arguments.input)) + ".d";
  }
  if (!path.empty() && (arguments.output.empty() || IsStream(arguments.output))) {
    arguments.rule_target = arguments.header.empty() ? arguments.file_name() : arguments.header;
  }
}

std::string CompleteHlslArguments(Arguments& arguments) {
  CompleteDependencies(arguments);
  if (arguments.only_preprocesses()) return {};

  if (std::string problem = dxc::Settle(arguments); !problem.empty()) return problem;

  const bool has_side_output = !arguments.assembly.empty() || !arguments.header.empty();
  if (arguments.format == nullptr && !arguments.output_is_object) {
    arguments.format = FindFormatOfPath(arguments.output);
  }
  if (arguments.format == nullptr) {
    if (!arguments.hlsl.for_spirv) {
      return Concat(dxc::kWritesNoDxil, "; '--format hlsl' writes HLSL that DXC can compile");
    }
    if (arguments.output.empty() && has_side_output) arguments.output = kNullDevice;
    const bool is_shown = arguments.output.empty() ||
                          (arguments.output == kStandardStream && !arguments.output_is_object);
    arguments.format = FindFormat(is_shown ? "spvasm" : "spirv");
  }
  if (has_side_output && arguments.format->name != "spirv") {
    return "'-Fc' and '-Fh' need the format 'spirv'";
  }
  return {};
}

bool HasMainOutput(const Arguments& arguments) {
  const OutputFormat* format = arguments.format;
  if (arguments.only_dependencies) return false;
  return format == nullptr || format->writer || format->print_module != nullptr;
}

// OutputFiles keeps a run's outputs apart, but after a failure it sees only the diagnostics' file.
std::string CheckDiagnosticsPath(const Arguments& arguments) {
  if (arguments.diagnostics.empty()) return {};
  OutputPlaces places;
  for (const std::string* path :
       {&arguments.output, &arguments.assembly, &arguments.header, &arguments.dependencies,
        &arguments.reflection, &arguments.diagnostics}) {
    if (path->empty() || (path == &arguments.output && !HasMainOutput(arguments))) continue;
    const Destination destination = Destination::Of(*path);
    if (destination.is_stream()) continue;
    if (std::string problem = places.Claim(*path, destination); !problem.empty()) return problem;
  }
  return {};
}

}  // namespace

std::string CompleteArguments(Arguments& arguments) {
  if (arguments.input.empty()) {
    if (isatty(STDIN_FILENO)) return "no input file";
    arguments.input = kStandardStream;
  }
  arguments.wgsl.file_name = arguments.hlsl.file_name =
      arguments.input == kStandardStream ? "<stdin>" : arguments.input;
  arguments.input_is_hlsl |= arguments.input.ends_with(".hlsl");
  if (arguments.input_is_hlsl) {
    if (std::string problem = CompleteHlslArguments(arguments); !problem.empty()) return problem;
  }
  if (arguments.output.empty()) arguments.output = kStandardStream;
  const bool to_standard_output = arguments.output == kStandardStream;
  if (std::string problem = CheckDiagnosticsPath(arguments); !problem.empty()) return problem;
  if (arguments.only_preprocesses()) {
    return arguments.reflection.empty() ? "" : "'--reflect' cannot go with '-P' or '-M'";
  }

  if (arguments.format == nullptr) arguments.format = FindFormatOfPath(arguments.output);
  if (arguments.format == nullptr) {
    if (!IsStream(arguments.output)) {
      return Concat("the name '", arguments.output, "' does not tell the format: add --format");
    }
    arguments.format = FindFormat("spvasm");
  }
  if (HasMainOutput(arguments) && arguments.reflection == arguments.output &&
      arguments.output != kNullDevice) {
    return "'--reflect' names the output: add '-o FILE', or '--format none'";
  }
  if (arguments.format->is_binary() && to_standard_output && isatty(STDOUT_FILENO)) {
    return "binary output would go to the terminal: add -o FILE";
  }

  if (arguments.judges.any() && !arguments.generate.validate_ir) {
    return "'--spirv-val', '--glslang', '--xcrun', '--dxc' and '--fxc' need '--validate'";
  }
  if (std::string problem = arguments.judges.Check(); !problem.empty()) return problem;

  if (arguments.generate.validate_ir) arguments.find_fault = FindFault;
  if (arguments.dump_ir) arguments.generate.observer.on_ir = PrintIr;
  if (arguments.time_passes) arguments.generate.observer.on_time = PrintTime;
  if (arguments.time_passes) arguments.generate.observer.on_need = PrintNeed;
  arguments.wgsl.observer = arguments.hlsl.observer = arguments.generate.observer;
  return {};
}

}  // namespace umber::cli
