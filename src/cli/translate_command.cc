// `umber [OPTION]... [INPUT]`
#include <algorithm>
#include <utility>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/hlsl_files.h"
#include "cli/json_reflection.h"
#include "cli/strings.h"
#include "cli/translation.h"

namespace umber::cli {
namespace {

// `out/a.spv` and `main` give `out/a.main.spv`.
std::string PathForEntryPoint(std::string_view path, std::string_view entry_point) {
  const size_t dot = FindExtension(path);
  return Join({path.substr(0, dot), ".", entry_point, path.substr(dot)});
}

// A batch's lines run at once, so they cannot share the standard streams.
std::string CheckForBatch(const Arguments& arguments) {
  if (arguments.help || arguments.version || arguments.dump_ir || arguments.time_passes) {
    return "a batch takes no '--help', '--version', '--dump-ir' or '--time-passes'";
  }
  const bool lacks_input = arguments.input.empty() || arguments.input == kStandardStream;
  return lacks_input ? "each line of a batch needs an input file" : "";
}

class TranslateCommand {
 public:
  // Only the lines of a batch have a cache.
  explicit TranslateCommand(IncludeCache* cache = nullptr) : cache_(cache) {}

  // What belongs on standard error.
  const std::string& report() const { return report_; }

  Status Run(std::vector<const char*> words) {
    std::list<std::string> response_words;
    std::string problem = ExpandResponseFiles(words, response_words);
    if (problem.empty()) problem = ParseArguments(words, Origin::kCommandLine, arguments_);
    if (arguments_.generate.debug.any() || arguments_.wants_usual_debugging) {
      for (const char* word : words) {
        std::string& line = arguments_.generate.debug.command_line;
        line.append(line.empty() ? "" : " ").append(word);
      }
    }
    if (problem.empty() && in_batch()) problem = CheckForBatch(arguments_);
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
      if (std::optional<Diagnostic> error = Write(files_)) Fail(std::move(*error));
    }
    ReportDiagnostics(/*may_write_file=*/problem.empty());
    return translation_.status;
  }

 private:
  void Fail(Diagnostic error) { translation_.Fail(Status::kBadInput, std::move(error)); }

  bool in_batch() const { return cache_ != nullptr; }

  std::optional<Diagnostic> Write(std::span<const File> files) const {
    if (in_batch() && std::ranges::count(files, kStandardStream, &File::path) != 0) {
      return CommandError("a line of a batch cannot write to standard output: name a file");
    }
    return WriteFiles(files);
  }

  void ReportDiagnostics(bool may_write_file) {
    const std::vector<Diagnostic>& diagnostics = translation_.diagnostics;
    if (may_write_file && !arguments_.side.diagnostics.empty()) {
      const File file = {arguments_.side.diagnostics, arguments_.json_diagnostics
                                                          ? DiagnosticsToJson(diagnostics)
                                                          : FormatDiagnostics(diagnostics)};
      std::optional<Diagnostic> error = Write({&file, 1});
      if (!error) return;
      Fail(std::move(*error));
    }
    report_ += arguments_.json_diagnostics ? DiagnosticsToJson(diagnostics)
                                           : FormatForConsole(diagnostics);
  }

  void Translate() {
    std::string source;
    if (std::optional<Diagnostic> error = ReadFile(arguments_.input, source)) {
      return Fail(std::move(*error));
    }
    const std::string file_name =
        arguments_.input == kStandardStream ? "<stdin>" : arguments_.input;
    if (arguments_.input_is_hlsl) return TranslateHlsl(std::move(source), file_name);
    ReadOptions& options = arguments_.wgsl;
    options.file_name = file_name;
    options.validate_ir = arguments_.validate;
    options.observer = arguments_.generate.observer;
    Generate(Shader::ReadWgsl(std::move(source), options), file_name);
  }

  void Generate(ReadResult read, std::string_view file_name) {
    translation_.status = read.status;
    translation_.diagnostics = std::move(read.diagnostics);
    if (!read.shader) return;
    shader_ = std::move(read.shader);
    if (arguments_.format->writer) {
      TranslateEachEntryPoint(file_name);
    } else {
      CheckAndPrintModule(file_name);
    }
    if (translation_.status == Status::kOk && !arguments_.reflection.empty()) Reflect();
  }

  // Several entry points get a file each, as their outputs do, or follow each other on a stream.
  void Reflect() {
    GenerateOptions options = arguments_.generate;
    options.observer = {};
    const bool is_for_direct3d = arguments_.input_is_hlsl && !arguments_.hlsl.for_spirv;
    options.format =
        arguments_.format->writer.value_or(is_for_direct3d ? Format::kHlsl : Format::kSpirv);
    std::vector<std::string> names = shader_->EntryPointNames();
    if (names.empty() || !options.entry_point.empty() || arguments_.input_is_hlsl) {
      names = {options.entry_point};
    }
    const std::string& path = arguments_.reflection;
    for (const std::string& name : names) {
      options.entry_point = name;
      ReflectResult result = shader_->Reflect(options);
      if (result.status != Status::kOk) {
        for (Diagnostic& each : result.diagnostics)
          translation_.Fail(result.status, std::move(each));
        return;
      }
      files_.push_back({names.size() == 1 || IsStream(path) ? path : PathForEntryPoint(path, name),
                        ReflectionToJson(result.reflection)});
    }
  }

  void TranslateHlsl(std::string source, const std::string& file_name) {
    HlslReadOptions& options = arguments_.hlsl;
    options.file_name = file_name;
    options.validate_ir = arguments_.validate;
    options.observer = arguments_.generate.observer;
    IncludeLoader includes;
    includes.AttachTo(options, cache_);

    const SideOutputs& side = arguments_.side;
    if (arguments_.preprocess_only || side.only_dependencies) {
      Output output = PreprocessHlsl(std::move(source), options);
      translation_.status = output.status;
      translation_.diagnostics = std::move(output.diagnostics);
      if (!side.only_dependencies) files_.push_back({arguments_.output, std::move(output.bytes)});
    } else {
      Generate(Shader::ReadHlsl(std::move(source), options), file_name);
      if (translation_.status == Status::kOk) AddOtherForms(file_name);
    }
    if (includes.error()) {
      translation_.diagnostics.clear();
      Fail(*includes.error());
    }

    if (arguments_.list_includes) {
      for (const std::string& path : includes.paths()) report_ += path + "\n";
    }
    if (!side.dependencies.empty()) {
      const std::string& target = !IsStream(arguments_.output) ? arguments_.output
                                  : !side.header.empty()       ? side.header
                                                               : file_name;
      AddFile(side.dependencies, DependencyRule(target, file_name, includes.paths()),
              "a path has a control character, ';', '|' or '\\', which a Make rule cannot hold");
    }
  }

  void AddFile(const std::string& path, std::optional<std::string> text, std::string_view why_not) {
    if (!text) return Fail(CommandError(Join({"cannot write '", path, "': ", why_not})));
    files_.push_back({path, std::move(*text)});
  }

  // The first file is the SPIR-V.
  void AddOtherForms(std::string_view file_name) {
    const SideOutputs& side = arguments_.side;
    if (!side.header.empty()) {
      const std::string name =
          side.header_variable.empty() ? "g_" + arguments_.hlsl.entry_point : side.header_variable;
      AddFile(side.header, ArrayDefinition(name, files_.front().bytes),
              Join({"'", name, "' cannot name an array in C"}));
    }
    if (!side.assembly.empty()) {
      files_.push_back({side.assembly, files_.front().bytes});
      if (!DisassembleSpirv(files_.back().bytes)) {
        Fail(FileError(file_name, "the linked SPIRV-Tools is too old to disassemble the module"));
      }
    }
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

  IncludeCache* const cache_;
  std::string report_;
  Arguments arguments_;
  std::optional<Shader> shader_;
  Translation translation_;
  std::vector<File> files_;
};

}  // namespace

int RunTranslateCommand(std::span<const char* const> words) {
  // Never destroyed: the process is about to end, and freeing a module takes time.
  static TranslateCommand* command = new TranslateCommand;
  const Status status = command->Run({words.begin(), words.end()});
  PrintToStandardError(command->report());
  return ExitStatus(status);
}

Status TranslateInBatch(std::span<const char* const> words, IncludeCache& includes,
                        std::string& report) {
  TranslateCommand command(&includes);
  const Status status = command.Run({words.begin(), words.end()});
  report = command.report();
  return status;
}

}  // namespace umber::cli
