// What the npm package calls. It takes the words of a command line, so its options are the
// command's. web/package/src has the interface that users see.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <string>
#include <vector>

#include "base/concat.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/files.h"
#include "cli/translation.h"

namespace umber::wasm {
namespace {

using emscripten::val;

val Bytes(const std::string& bytes) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  return val::global("Uint8Array").new_(emscripten::typed_memory_view(bytes.size(), data));
}

class Job {
 public:
  // The fields of `request` are those of Request in web/package/src/umber.d.mts.
  explicit Job(const val& request) : request_(request) {}

  val Run() {
    if (const std::string problem = Configure(); problem.empty()) {
      Translate(request_["source"].as<std::string>());
    } else {
      outcome_.Fail(Status::kBadInput, arguments_.input, problem);
    }
    val result = val::object();
    result.set("status", static_cast<int>(outcome_.status));
    result.set("outputs", outputs_);
    result.set("diagnostics", cli::DiagnosticsToJson(outcome_.diagnostics));
    result.set("log", arguments_.Format(outcome_.diagnostics));
    return result;
  }

 private:
  std::string Configure() {
    const auto texts = emscripten::vecFromJSArray<std::string>(request_["words"]);
    std::vector<const char*> words;
    for (const std::string& text : texts) words.push_back(text.c_str());
    arguments_.input = request_["fileName"].as<std::string>();
    arguments_.hlsl.include_folders =
        emscripten::vecFromJSArray<std::string>(request_["includeFolders"]);
    arguments_.output = cli::kNullDevice;
    const auto format = request_["format"].as<std::string>();
    arguments_.format = cli::FindFormat(format);
    if (arguments_.format == nullptr) return Concat("unknown format '", format, "'");
    std::string problem = cli::ParseArguments(words, cli::Origin::kShader, arguments_);
    dxc::RecordCommandLine(words, arguments_);
    if (problem.empty()) problem = cli::CompleteArguments(arguments_);

    arguments_.hlsl.load_include = [this](const std::string& path) -> std::optional<std::string> {
      const val text = request_["include"](path);
      return text.isUndefined() ? std::nullopt : std::optional(text.as<std::string>());
    };
    if (request_["onIr"].isUndefined()) return problem;
    arguments_.generate.split_sweeps = true;
    arguments_.generate.observer.on_ir = [this](std::string_view stage, std::string_view ir) {
      request_["onIr"](std::string(stage), std::string(ir));
    };
    arguments_.wgsl.observer = arguments_.hlsl.observer = arguments_.generate.observer;
    return problem;
  }

  void Translate(std::string source) {
    const cli::OutputFormat& format = *arguments_.format;
    const bool reflects = request_["reflects"].as<bool>();
    const auto add = [&](const std::string& entry_point, std::string bytes) {
      val output = val::object();
      output.set("entryPoint", entry_point);
      output.set("code", reflects || !format.comment.empty() ? val(bytes) : Bytes(bytes));
      outputs_.call<void>("push", output);
    };
    std::optional<Shader> shader;
    if (arguments_.input_is_hlsl) {
      dxc::Result result = cli::TranslateHlsl(std::move(source), &format, arguments_);
      outcome_ = {result.status, std::move(result.diagnostics)};
      shader = std::move(result.shader);
      if (!reflects && !result.blobs.empty())
        add(arguments_.hlsl.entry_point, result.blobs[0].bytes);
    } else {
      ReadResult read = Shader::ReadWgsl(std::move(source), arguments_.wgsl);
      outcome_ = {read.status, std::move(read.diagnostics)};
      shader = std::move(read.shader);
      if (shader && format.writer && !reflects) {
        if (shader->EntryPointNames().empty()) {
          outcome_.Fail(Status::kBadInput, arguments_.input, "the shader has no entry point");
        }
        cli::TranslateEntryPoints(*shader, format, arguments_, outcome_, add);
      }
    }
    if (!outcome_.ok() || !shader) return;
    if (reflects) {
      cli::ReflectEntryPoints(*shader, arguments_, outcome_, add);
    } else if (format.print_module != nullptr) {
      add("", format.print_module(*shader));
    }
  }

  const val& request_;
  cli::Arguments arguments_;
  dxc::Outcome outcome_;
  val outputs_ = val::array();
};

template <typename Row>
void AddFlags(std::span<const Row> table, val& flags) {
  for (const Row& row : table) {
    if (row.flag.help.empty() || row.flag.scope == options::Scope::kCommandLine) continue;
    val flag = val::object();
    flag.set("name", std::string(row.flag.name));
    flag.set("value", std::string(row.flag.value));
    flag.set("help", std::string(row.flag.help));
    flags.call<void>("push", flag);
  }
}

val Flags() {
  val flags = val::array();
  cli::ForEachOptionTable([&](auto table) { AddFlags(table, flags); });
  return flags;
}

val Formats() {
  val names = val::array();
  for (const cli::OutputFormat& format : cli::OutputFormats()) {
    names.call<void>("push", std::string(format.name));
  }
  return names;
}

}  // namespace

EMSCRIPTEN_BINDINGS(umber) {
  emscripten::function(
      "run", +[](const val& request) { return Job(request).Run(); });
  emscripten::function("flags", Flags);
  emscripten::function("formats", Formats);
  emscripten::function(
      "version", +[] { return std::string(Version()); });
}

}  // namespace umber::wasm
