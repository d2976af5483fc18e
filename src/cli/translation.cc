#include "cli/translation.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/concat.h"
#include "cli/json.h"

namespace umber::cli {
namespace {

// Checks and converts one output. A fault here is Umber's.
struct OutputChecks {
  const OutputFormat& format;
  const Arguments& arguments;
  const GenerateOptions& options;

  bool Validate(const Shader& shader, std::string_view bytes, dxc::Outcome& outcome) const {
    if (arguments.find_fault == nullptr) return true;
    const std::string problem = arguments.find_fault(shader, options, bytes, arguments, outcome);
    return problem.empty() || Fail(problem, outcome);
  }

  bool Convert(std::string& bytes, dxc::Outcome& outcome) const {
    return format.convert == nullptr || format.convert(bytes) ||
           Fail(Concat("cannot convert the output to ", format.name), outcome);
  }

  bool Fail(std::string_view problem, dxc::Outcome& outcome) const {
    const std::string& name = options.entry_point;
    const std::string where = name.empty() ? "" : Concat("entry point '", name, "': ");
    return outcome.Fail(Status::kInternalError, arguments.file_name(),
                        Concat("internal error: ", where, problem));
  }
};

}  // namespace

dxc::Result ReadWgsl(std::string source, const Arguments& arguments) {
  ReadResult read = Shader::ReadWgsl(std::move(source), arguments.wgsl);
  return {{read.status, std::move(read.diagnostics)}, {}, {}, std::move(read.shader)};
}

std::vector<std::string> ChooseEntryPoints(const Shader& shader, const Arguments& arguments,
                                           Format format) {
  const std::string& named = arguments.generate.entry_point;
  if (!named.empty() || arguments.input_is_hlsl) return {named};
  std::vector<std::string> names = shader.EntryPointNames();
  // One output then has them all.
  if (format == Format::kWgsl && arguments.generate.wgsl.all_entry_points && !names.empty())
    return {""};
  return names;
}

void TranslateEntryPoints(const Shader& shader, const OutputFormat& format,
                          const Arguments& arguments, dxc::Outcome& outcome, const OutputSink& sink,
                          const OutputSink& reflection_sink) {
  GenerateOptions options = arguments.generate;
  options.format = *format.writer;
  const OutputChecks checks = {format, arguments, options};
  // Entry points that share a function share its problems, which are worth reporting once.
  std::set<std::pair<uint32_t, std::string>> reported;

  for (std::string& name : ChooseEntryPoints(shader, arguments, options.format)) {
    options.entry_point = std::move(name);
    Reflection reflection;
    Output output =
        reflection_sink ? shader.GenerateAndReflect(options, reflection) : shader.Generate(options);
    outcome.status = std::max(outcome.status, output.status);
    for (Diagnostic& diagnostic : output.diagnostics) {
      if (reported.emplace(diagnostic.location.offset, diagnostic.message).second) {
        outcome.diagnostics.push_back(std::move(diagnostic));
      }
    }
    if (output.status == Status::kOk && checks.Validate(shader, output.bytes, outcome) &&
        checks.Convert(output.bytes, outcome)) {
      sink(options.entry_point, std::move(output.bytes));
      if (reflection_sink) reflection_sink(options.entry_point, ReflectionToJson(reflection));
    }
  }
}

void ReflectEntryPoints(const Shader& shader, const Arguments& arguments, dxc::Outcome& outcome,
                        const OutputSink& sink) {
  GenerateOptions options = arguments.generate;
  options.observer = {};
  const bool is_for_direct3d = arguments.input_is_hlsl && !arguments.hlsl.for_spirv;
  options.format =
      arguments.format->writer.value_or(is_for_direct3d ? Format::kHlsl : Format::kSpirv);
  std::vector<std::string> names = ChooseEntryPoints(shader, arguments);
  if (names.empty()) names.emplace_back();
  for (const std::string& name : names) {
    options.entry_point = name;
    ReflectResult result = shader.Reflect(options);
    if (result.status != Status::kOk) {
      outcome.Add(result.status, std::move(result.diagnostics));
      return;
    }
    sink(name, ReflectionToJson(result.reflection));
  }
}

dxc::Result TranslateHlsl(std::string source, const OutputFormat* format, Arguments& arguments) {
  arguments.only_reads = format == nullptr || !format->writer;
  if (arguments.only_reads) return dxc::Compile(std::move(source), arguments);

  arguments.generate.format = *format->writer;
  arguments.hlsl.for_spirv = !IsHlsl(*format->writer);
  const OutputChecks checks = {*format, arguments, arguments.generate};
  dxc::Result result =
      dxc::Compile(std::move(source), arguments,
                   [&](const Shader& shader, const std::string& object, dxc::Outcome& outcome) {
                     checks.Validate(shader, object, outcome);
                   });
  if (result.ok() && !checks.Convert(result.blobs.front().bytes, result)) result.blobs.clear();
  return result;
}

std::string EntryPointLabel(std::string_view entry_point, const OutputFormat& format,
                            bool is_first) {
  return Concat(is_first ? "" : "\n", format.comment, " Entry point: ", entry_point, "\n");
}

}  // namespace umber::cli
