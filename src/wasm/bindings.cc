// What the npm package calls. It takes the words of a command line, so its options are the
// command's. Only strings of bytes cross, in the orders that web/package/src/native.ts gives:
// Embind would take longer over a call than a small shader takes to translate.
#include <emscripten.h>

#include <optional>
#include <string>
#include <vector>

#include "base/concat.h"
#include "cli/arguments.h"
#include "cli/json.h"
#include "cli/translation.h"

// The methods of Host, in umber.d.mts.
EM_JS(double, HostNextSize, (), { return Module.host.nextSize(); })
EM_JS(void, HostTake, (char* to), { Module.host.take(HEAPU8, to); })
EM_JS(void, HostGive, (const char* from, size_t size, bool is_binary),
      { Module.host.give(HEAPU8, from, size, is_binary); })
EM_JS(void, HostInclude, (), { Module.host.include(); })
EM_JS(void, HostShowIr, (), { Module.host.showIr(); })

namespace umber::wasm {
namespace {

// Nothing if the host has no more to give.
std::optional<std::string> Take() {
  const double size = HostNextSize();
  if (size < 0) return std::nullopt;
  std::string bytes(static_cast<size_t>(size), '\0');
  HostTake(bytes.data());
  return bytes;
}

void Give(std::string_view bytes, bool is_binary = false) {
  HostGive(bytes.data(), bytes.size(), is_binary);
}

// Returns what is wrong with the arguments, or an empty string.
std::string TakeArguments(int folder_count, bool shows_ir, cli::Arguments& arguments) {
  arguments.wgsl.file_name = arguments.hlsl.file_name = *Take();
  arguments.format = cli::FindFormat(*Take());
  for (int i = 0; i < folder_count; ++i) arguments.hlsl.include_folders.push_back(*Take());
  std::vector<std::string> texts;
  while (std::optional<std::string> text = Take()) texts.push_back(std::move(*text));
  if (arguments.format == nullptr) return "unknown format";

  arguments.hlsl.load_include = [](const std::string& path) {
    Give(path);
    HostInclude();
    return Take();
  };
  if (shows_ir) {
    arguments.generate.split_sweeps = true;
    arguments.generate.observer.on_ir = [](std::string_view stage, std::string_view ir) {
      Give(stage);
      Give(ir);
      HostShowIr();
    };
    arguments.wgsl.observer = arguments.hlsl.observer = arguments.generate.observer;
  }
  const std::vector<const char*> words = options::PointersTo(texts);
  std::string problem = cli::ParseArguments(words, cli::Origin::kShader, arguments);
  dxc::RecordCommandLine(words, arguments);
  arguments.input_is_hlsl |= arguments.file_name().ends_with(".hlsl");
  return problem.empty() && arguments.input_is_hlsl ? dxc::Settle(arguments) : problem;
}

// Gives each output after its entry point's name.
dxc::Result Translate(std::string source, bool reflects, cli::Arguments& arguments) {
  const cli::OutputFormat& format = *arguments.format;
  const auto give_output = [&](const std::string& entry_point, const std::string& bytes) {
    Give(entry_point);
    Give(bytes, !reflects && format.is_binary());
  };
  dxc::Result result = arguments.input_is_hlsl
                           ? cli::TranslateHlsl(std::move(source), &format, arguments)
                           : cli::ReadWgsl(std::move(source), arguments);
  if (!result.ok()) return result;
  const Shader& shader = *result.shader;
  if (reflects) {
    cli::ReflectEntryPoints(shader, arguments, result, give_output);
  } else if (!format.writer) {
    if (format.print_module != nullptr) give_output("", format.print_module(shader));
  } else if (arguments.input_is_hlsl) {
    give_output(arguments.hlsl.entry_point, result.blobs[0].bytes);
  } else {
    if (shader.EntryPointNames().empty()) {
      result.Fail(Status::kBadInput, arguments.file_name(), "the shader has no entry point");
    }
    cli::TranslateEntryPoints(shader, format, arguments, result, give_output);
  }
  return result;
}

}  // namespace

extern "C" {

// Returns whether it succeeded.
EMSCRIPTEN_KEEPALIVE bool Run(int folder_count, bool reflects, bool shows_ir) {
  std::string source = *Take();
  cli::Arguments arguments;
  dxc::Result result;
  if (std::string problem = TakeArguments(folder_count, shows_ir, arguments); problem.empty()) {
    result = Translate(std::move(source), reflects, arguments);
  } else {
    result.Fail(Status::kBadInput, arguments.file_name(), std::move(problem));
  }
  Give(arguments.input_is_hlsl ? "hlsl" : "");
  Give(result.diagnostics.empty() ? "" : cli::DiagnosticsToJson(result.diagnostics));
  Give(arguments.Format(result.diagnostics));
  return result.ok();
}

EMSCRIPTEN_KEEPALIVE void GiveVersion() { Give(Version()); }

EMSCRIPTEN_KEEPALIVE void GiveFormats() {
  for (const cli::OutputFormat& format : cli::OutputFormats()) Give(format.name);
}

EMSCRIPTEN_KEEPALIVE void GiveFlags() {
  cli::ForEachOptionTable([](auto table) {
    for (const auto& row : table) {
      if (row.flag.help.empty() || row.flag.scope == options::Scope::kCommandLine) continue;
      Give(Concat(row.flag.name, "\t", row.flag.value, "\t", row.flag.help));
    }
  });
}

}  // extern "C"

}  // namespace umber::wasm
