// `umber [OPTION]... [INPUT]`
#include <utility>

#include "base/concat.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/hand_over.h"
#include "cli/includes.h"
#include "cli/json.h"
#include "cli/output_files.h"
#include "cli/translation.h"
#include "cli/word_lists.h"
#include "dxc/hand_over.h"

namespace umber::cli {
namespace {

// `out/a.spv` and `main` give `out/a.main.spv`.
std::string PathForEntryPoint(std::string_view path, std::string_view entry_point) {
  const size_t dot = FindExtension(path);
  return Concat(path.substr(0, dot), ".", entry_point, path.substr(dot));
}

constexpr char kBatchHasNoDxil[] = "a batch hands no line to the real DXC: add '-spirv'";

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
  // The batch is null for a command that stands alone.
  explicit TranslateCommand(BatchContext* batch = nullptr) : batch_(batch) {}

  // What belongs on standard error.
  const std::string& report() const { return report_; }

  Status Run(std::span<const char* const> words) {
    const bool is_understood = Understand(words);
    if (is_understood && (arguments_.help || arguments_.version)) {
      Add(std::string(kStandardStream),
          arguments_.help ? HelpText() : Concat("umber ", Version(), "\n"));
    } else if (is_understood) {
      Translate();
    }
    Finish(/*has_diagnostics_file=*/is_understood && !arguments_.diagnostics.empty());
    return result_.status;
  }

 private:
  bool Understand(std::span<const char* const> given) {
    for (const char* word : given) {
      if (word[0] == '@') inputs_.Add(word + 1);
    }
    std::vector<std::string> expanded;
    if (!Check(ExpandResponseFiles(given, expanded))) return false;
    const std::vector<const char*> words = options::PointersTo(expanded);

    std::string problem = ParseArguments(words, Origin::kCommandLine, arguments_);
    // An option that Umber does not know may be one of DXIL's.
    if ((arguments_.input_is_hlsl || !problem.empty()) && MayAskForDxil(words)) {
      if (IsRealDxcNamed()) {
        return Check(CommandError(batch_ == nullptr ? BecomeRealDxc(given) : kBatchHasNoDxil));
      }
      if (!problem.empty() && arguments_.input_is_hlsl) problem += Concat("; ", dxc::kWritesNoDxil);
    }
    dxc::RecordCommandLine(words, arguments_);
    if (problem.empty() && batch_ != nullptr) problem = CheckForBatch(arguments_);
    const bool is_query = arguments_.help || arguments_.version;
    if (problem.empty() && !is_query) problem = CompleteArguments(arguments_);
    return problem.empty() || Check(UsageError(problem));
  }

  // Fails the run if there is an error, and returns whether there is none.
  bool Check(std::optional<Diagnostic> error) {
    return !error || result_.Add(Status::kBadInput, {std::move(*error)});
  }

  void Fail(std::string message) {
    result_.Fail(Status::kBadInput, arguments_.file_name(), std::move(message));
  }

  bool Stage(const std::string& path, std::string bytes) {
    if (batch_ != nullptr && path == kStandardStream) {
      return Check(CommandError("a line of a batch cannot write to standard output: name a file"));
    }
    return Check(outputs_.Add(path, std::move(bytes)));
  }

  void Add(const std::string& path, std::string bytes) {
    if (result_.ok()) Stage(path, std::move(bytes));
  }

  // After a success, the file of diagnostics is one of the outputs, so that none is replaced unless
  // all are. After a failure, it is written alone.
  void Finish(bool has_diagnostics_file) {
    const auto stage_diagnostics = [this] {
      return Stage(arguments_.diagnostics, ShowDiagnostics());
    };
    if (result_.ok() && has_diagnostics_file) has_diagnostics_file = stage_diagnostics();
    if (!result_.ok() || !Check(outputs_.Commit())) {
      outputs_.Discard();
      has_diagnostics_file =
          has_diagnostics_file && stage_diagnostics() && Check(outputs_.Commit());
      outputs_.Discard();
    }
    if (!has_diagnostics_file)
      report_ += ShowDiagnostics(!result_.diagnostics.empty() && ShowsColor());
  }

  std::string ShowDiagnostics(bool color = false) const {
    return arguments_.json_diagnostics ? DiagnosticsToJson(result_.diagnostics)
                                       : arguments_.Format(result_.diagnostics, color);
  }

  void Translate() {
    std::string source;
    inputs_.Add(arguments_.input);
    if (!Check(ReadFile(arguments_.input, source))) return;
    if (arguments_.input_is_hlsl) {
      CompileHlslInput(std::move(source));
    } else {
      CompileWgslInput(std::move(source));
    }
    if (!result_.ok() || !shader_ || arguments_.format->writer) return;
    CheckAndPrintModule();
    Reflect();
  }

  void CompileHlslInput(std::string source) {
    result_ = TranslateHlslWithFiles(std::move(source),
                                     arguments_.only_preprocesses() ? nullptr : arguments_.format,
                                     arguments_, batch_ != nullptr ? &batch_->includes : nullptr);
    for (std::string& path : result_.includes) {
      if (arguments_.list_includes) report_ += path + "\n";
      inputs_.Add(std::move(path));
    }
    for (dxc::Blob& blob : result_.blobs) Add(blob.name, std::move(blob.bytes));
    if (result_.reflection) Add(arguments_.reflection, ReflectionToJson(*result_.reflection));
  }

  void CompileWgslInput(std::string source) {
    result_ = ReadWgsl(std::move(source), arguments_);
    if (!shader_ || !arguments_.format->writer) return;

    const OutputFormat& format = *arguments_.format;
    const std::string& path = arguments_.output;
    const size_t count = ChooseEntryPoints(*shader_, arguments_, *format.writer).size();
    const bool shares_stream = count > 1 && IsStream(path);
    if (count == 0) return Fail("the shader has no entry point; --format none only checks it");
    if (shares_stream && format.is_binary() && path != kNullDevice) {
      return Fail(
          "the shader has several entry points, whose binaries cannot share a stream: "
          "add --entry-point NAME or -o FILE");
    }
    bool is_first = true;
    const auto add_output = [&](const std::string& name, std::string bytes) {
      if (shares_stream) Add(path, EntryPointLabel(name, format, std::exchange(is_first, false)));
      Add(count == 1 || shares_stream ? path : PathForEntryPoint(path, name), std::move(bytes));
    };
    bool& is_one_module = arguments_.generate.wgsl.all_entry_points;
    TranslateEntryPoints(*shader_, format, arguments_, result_, add_output,
                         is_one_module ? nullptr : ReflectionSink());
    // Each entry point is still reflected by itself, which need not write the whole module again.
    if (std::exchange(is_one_module, false)) Reflect();
  }

  void CheckAndPrintModule() {
    // Pipeline-creation errors are found by generating code.
    if (!arguments_.generate.entry_point.empty() || !arguments_.generate.overrides.empty()) {
      if (ChooseEntryPoints(*shader_, arguments_).empty()) {
        return Fail("the shader has no entry point for --overrides to apply to");
      }
      TranslateEntryPoints(*shader_, *FindFormat("spirv"), arguments_, result_,
                           [](const std::string&, const std::string&) {});
    }
    if (arguments_.format->print_module != nullptr) {
      Add(arguments_.output, arguments_.format->print_module(*shader_));
    }
  }

  // Null unless reflection is asked for. Several entry points get a file each, as their outputs do,
  // or follow each other on a stream.
  OutputSink ReflectionSink() {
    const std::string& path = arguments_.reflection;
    if (path.empty()) return nullptr;
    const bool has_one_destination =
        ChooseEntryPoints(*shader_, arguments_).size() <= 1 || IsStream(path);
    return [this, &path, has_one_destination](const std::string& name, std::string json) {
      Add(has_one_destination ? path : PathForEntryPoint(path, name), std::move(json));
    };
  }

  void Reflect() {
    const OutputSink sink = ReflectionSink();
    if (sink && result_.ok()) ReflectEntryPoints(*shader_, arguments_, result_, sink);
  }

  BatchContext* const batch_;
  std::string report_;
  Arguments arguments_;
  dxc::Result result_;
  const std::optional<Shader>& shader_ = result_.shader;
  InputFiles own_inputs_;
  InputFiles& inputs_ = batch_ != nullptr ? batch_->inputs : own_inputs_;
  OutputFiles outputs_{inputs_};
};

}  // namespace

int RunTranslateCommand(std::span<const char* const> words) {
  // Never destroyed: the process is about to end, and freeing a module takes time.
  static TranslateCommand* command = new TranslateCommand;
  const Status status = command->Run(words);
  PrintToStandardError(command->report());
  return ExitStatus(status);
}

Status TranslateInBatch(std::span<const char* const> words, BatchContext& batch,
                        std::string& report) {
  TranslateCommand command(&batch);
  const Status status = command.Run(words);
  report = command.report();
  return status;
}

}  // namespace umber::cli
