// `umber [OPTION]... [INPUT]`
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/strings.h"
#include "cli/translation.h"

namespace umber::cli {
namespace {

constexpr std::string_view kNullDevice = "/dev/null";

void PrintIr(std::string_view stage, std::string_view text_ir) {
  PrintToStandardError(Join({"// ==== After ", stage, " ====\n", text_ir, "\n"}));
}

void PrintTime(std::string_view stage, uint64_t nanoseconds) {
  std::fprintf(stderr, "%10.1f us  %.*s\n", static_cast<double>(nanoseconds) / 1000,
               static_cast<int>(stage.size()), stage.data());
}

// Fills in what the user left out. Returns what is wrong with the arguments, or an empty string.
std::string CompleteArguments(Arguments& arguments) {
  if (arguments.input.empty()) {
    if (isatty(STDIN_FILENO)) return "no input file";
    arguments.input = kStandardStream;
  }
  if (arguments.output.empty()) arguments.output = kStandardStream;
  const bool to_standard_output = arguments.output == kStandardStream;
  if (!to_standard_output && IsSameRegularFile(arguments.output, arguments.input)) {
    return Join({"'", arguments.input, "' is both the input and the output"});
  }

  if (arguments.preprocess_only) return {};
  if (arguments.input_is_hlsl || arguments.input.ends_with(".hlsl")) {
    return "compiling HLSL is not implemented, though -P preprocesses it";
  }

  if (arguments.format == nullptr) arguments.format = FindFormatOfPath(arguments.output);
  if (arguments.format == nullptr) {
    if (!IsStream(arguments.output)) {
      return Join({"the name '", arguments.output, "' does not tell the format: add --format"});
    }
    arguments.format = FindFormat("spvasm");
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
  return {};
}

// `out/a.spv` and `main` give `out/a.main.spv`.
std::string PathForEntryPoint(std::string_view path, std::string_view entry_point) {
  const size_t name = path.rfind('/') + 1;
  size_t dot = path.rfind('.');
  if (dot == std::string_view::npos || dot <= name) dot = path.size();
  return Join({path.substr(0, dot), ".", entry_point, path.substr(dot)});
}

class TranslateCommand {
 public:
  int Run(std::span<const char* const> words) {
    std::string problem = ParseArguments(words, Origin::kCommandLine, arguments_);
    const bool is_query = arguments_.help || arguments_.version;
    if (problem.empty() && !is_query) problem = CompleteArguments(arguments_);

    if (!problem.empty()) {
      Fail(CommandError(problem + "; see 'umber --help'"));
    } else if (is_query) {
      files_.push_back({std::string(kStandardStream),
                        arguments_.help ? HelpText() : Join({"umber ", Version(), "\n"})});
    } else {
      Translate();
    }

    if (translation_.status == Status::kOk) {
      if (std::optional<Diagnostic> error = WriteFiles(files_)) Fail(std::move(*error));
    }
    if (arguments_.json_diagnostics) {
      PrintToStandardError(DiagnosticsToJson(translation_.diagnostics));
    } else {
      PrintDiagnostics(translation_.diagnostics);
    }
    return ExitStatus(translation_.status);
  }

 private:
  void Fail(Diagnostic error) { translation_.Fail(Status::kBadInput, std::move(error)); }

  void Translate() {
    std::string source;
    if (std::optional<Diagnostic> error = ReadFile(arguments_.input, source)) {
      return Fail(std::move(*error));
    }
    std::string file_name = arguments_.input == kStandardStream ? "<stdin>" : arguments_.input;
    if (arguments_.preprocess_only) return Preprocess(std::move(source), std::move(file_name));

    const ReadOptions options = {
        .file_name = std::move(file_name),
        .validate_ir = arguments_.validate,
        .observer = arguments_.generate.observer,
    };
    ReadResult read = Shader::ReadWgsl(std::move(source), options);
    translation_.status = read.status;
    translation_.diagnostics = std::move(read.diagnostics);
    if (!read.shader) return;
    shader_ = std::move(read.shader);

    if (arguments_.format->writer) {
      TranslateEachEntryPoint(options.file_name);
    } else {
      CheckAndPrintModule(options.file_name);
    }
  }

  void Preprocess(std::string source, std::string file_name) {
    arguments_.hlsl.file_name = std::move(file_name);
    arguments_.hlsl.load_include = [this](const std::string& path) -> std::optional<std::string> {
      if (!IsRegularFile(path)) return std::nullopt;
      std::string bytes;
      // With this prefix, no name can mean standard input.
      if (std::optional<Diagnostic> error =
              ReadFile(path == kStandardStream ? "./-" : path, bytes)) {
        Fail(std::move(*error));
      }
      return bytes;
    };
    Output output = PreprocessHlsl(std::move(source), arguments_.hlsl);
    if (translation_.status != Status::kOk) return;
    translation_.status = output.status;
    translation_.diagnostics = std::move(output.diagnostics);
    files_.push_back({arguments_.output, std::move(output.bytes)});
  }

  void CheckAndPrintModule(std::string_view file_name) {
    // Pipeline-creation errors are found by generating code.
    if (!arguments_.generate.entry_point.empty() || !arguments_.generate.overrides.empty()) {
      TranslateEntryPoints(*shader_, file_name, *FindFormat("spirv"), arguments_, translation_);
      if (translation_.status == Status::kOk && translation_.outputs.empty()) {
        return Fail(
            FileError(file_name, "the shader has no entry point for --overrides to apply to"));
      }
    }
    if (arguments_.format->print_module != nullptr) {
      files_.push_back({arguments_.output, arguments_.format->print_module(*shader_)});
    }
  }

  void TranslateEachEntryPoint(std::string_view file_name) {
    const OutputFormat& format = *arguments_.format;
    TranslateEntryPoints(*shader_, file_name, format, arguments_, translation_);
    if (translation_.status != Status::kOk) return;

    std::vector<EntryPointOutput>& outputs = translation_.outputs;
    const std::string& path = arguments_.output;
    if (outputs.empty()) {
      Fail(FileError(file_name, "the shader has no entry point; --format none only checks it"));
    } else if (outputs.size() == 1) {
      files_.push_back({path, std::move(outputs.front().bytes)});
    } else if (!IsStream(path)) {
      for (EntryPointOutput& output : outputs) {
        files_.push_back({PathForEntryPoint(path, output.entry_point), std::move(output.bytes)});
      }
    } else if (!format.comment.empty()) {
      files_.push_back({path, LabelAndJoin(outputs, format)});
    } else if (path != kNullDevice) {
      Fail(FileError(file_name,
                     "the shader has several entry points, whose binaries cannot share a stream: "
                     "add --entry-point NAME or -o FILE"));
    }
  }

  Arguments arguments_;
  std::optional<Shader> shader_;
  Translation translation_;
  std::vector<File> files_;
};

}  // namespace

int RunTranslateCommand(std::span<const char* const> words) {
  // Never destroyed: the process is about to end, and freeing a module takes time.
  static TranslateCommand* command = new TranslateCommand;
  return command->Run(words);
}

}  // namespace umber::cli
