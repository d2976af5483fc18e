#include "dxc/compile.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/concat.h"
#include "dxc/side_outputs.h"

namespace umber::dxc {
namespace {

void WarnOnce(std::string message, const Request& request, Outcome& outcome) {
  if (request.hlsl.warnings &&
      std::ranges::count(outcome.diagnostics, message, &Diagnostic::message) == 0) {
    outcome.diagnostics.push_back(
        {Severity::kWarning, std::move(message), {.file = request.hlsl.file_name}});
  }
}

class Compilation {
 public:
  explicit Compilation(const Request& request) : request_(request), file_(request.hlsl.file_name) {}

  Result Run(std::string source, const Inspector& inspect) {
    HlslReadOptions options = request_.hlsl;
    if (options.load_include) {
      options.load_include = [this](const std::string& path) {
        std::optional<std::string> bytes = request_.hlsl.load_include(path);
        if (bytes) result_.includes.push_back(path);
        return bytes;
      };
    }
    if (request_.only_preprocesses()) {
      Output output = PreprocessHlsl(std::move(source), options);
      if (Absorb(output) && !request_.only_dependencies) {
        result_.blobs.push_back({Blob::kPreprocessed, request_.output, std::move(output.bytes)});
      }
    } else {
      ReadResult read = Shader::ReadHlsl(std::move(source), options);
      result_.shader = std::move(read.shader);
      if (Absorb(read) && !request_.only_reads) Generate(inspect);
    }
    if (result_.ok()) AddDependencies();
    if (!result_.ok()) result_.blobs.clear();
    return std::move(result_);
  }

 private:
  bool Absorb(auto& step) { return result_.Add(step.status, std::move(step.diagnostics)); }

  void Generate(const Inspector& inspect) {
    const Shader& shader = *result_.shader;
    Output object =
        request_.reflection.empty()
            ? shader.Generate(request_.generate)
            : shader.GenerateAndReflect(request_.generate, result_.reflection.emplace());
    if (Absorb(object) && inspect) inspect(shader, object.bytes, result_);
    if (!result_.ok()) return;
    if (request_.generate.format == Format::kSpirv) {
      if (request_.runs_spirv_opt()) Optimize(object.bytes);
      if (!request_.assembly.empty()) AddAssembly(object.bytes);
      if (!request_.header.empty()) AddHeader(object.bytes);
    }
    result_.blobs.insert(result_.blobs.begin(),
                         {Blob::kObject, request_.output, std::move(object.bytes)});
  }

  void Optimize(std::string& module) {
    const HlslReadOptions& hlsl = request_.hlsl;
    if (hlsl.vulkan.preserve_interface) {
      return Warn("the module is not optimized, since that could remove unused inputs");
    }
    const std::string problem =
        spirv::tools::OptimizeSpirv({.flags = request_.optimizer_flags,
                                     .rules = request_.spirv_rules(),
                                     .max_id = hlsl.spirv.max_id,
                                     .preserve_bindings = hlsl.vulkan.preserve_bindings},
                                    module);
    if (problem.empty() || WarnIfTooNew(module, problem, request_, result_)) return;
    Warn("the module is not optimized; the linked SPIRV-Tools may be too old: " + problem);
  }

  void AddAssembly(std::string module) {
    if (!spirv::tools::DisassembleSpirv(module)) {
      return Fail("the linked SPIRV-Tools is too old to disassemble the module");
    }
    result_.blobs.push_back({Blob::kAssembly, request_.assembly, std::move(module)});
  }

  void AddHeader(std::string_view module) {
    const std::string name = request_.header_variable.empty() ? "g_" + request_.hlsl.entry_point
                                                              : request_.header_variable;
    if (!IsCIdentifier(name)) return Fail(Concat("'", name, "' cannot name an array in C"));
    result_.blobs.push_back({Blob::kHeader, request_.header, ArrayDefinition(name, module)});
  }

  void AddDependencies() {
    const Request& r = request_;
    if (r.dependencies.empty() && !r.wants_dependencies && !r.only_dependencies) return;
    // The target, and then its prerequisites.
    std::vector<std::string_view> paths = {!r.rule_target.empty() ? r.rule_target
                                           : !r.output.empty()    ? r.output
                                                                  : file_};
    if (r.input != "-") paths.push_back(file_);
    paths.insert(paths.end(), result_.includes.begin(), result_.includes.end());
    if (const auto unfit = std::ranges::find_if_not(paths, FitsInRule); unfit != paths.end()) {
      return Fail(Concat("a Make rule cannot hold the path '", *unfit, "'"));
    }
    result_.blobs.push_back({Blob::kDependencies, r.dependencies,
                             DependencyRule(paths[0], std::span(paths).subspan(1))});
  }

  void Fail(std::string message) { result_.Fail(Status::kBadInput, file_, std::move(message)); }

  void Warn(std::string message) { WarnOnce(std::move(message), request_, result_); }

  const Request& request_;
  const std::string& file_;
  Result result_;
};

}  // namespace

bool Outcome::Add(Status step, std::vector<Diagnostic> reports) {
  status = std::max(status, step);
  std::ranges::move(reports, std::back_inserter(diagnostics));
  return ok();
}

bool Outcome::Fail(Status failure, std::string_view file, std::string message) {
  return Add(failure, {{Severity::kError, std::move(message), {.file = std::string(file)}}});
}

Result Compile(std::string source, const Request& request, const Inspector& inspect) {
  return Compilation(request).Run(std::move(source), inspect);
}

bool WarnIfTooNew(std::string_view module, std::string_view problem, const Request& request,
                  Outcome& outcome) {
  if (!spirv::tools::IsTooNew(module, problem)) return false;
  WarnOnce("the linked SPIRV-Tools is too old to read the module, which is written as it is",
           request, outcome);
  return true;
}

}  // namespace umber::dxc
