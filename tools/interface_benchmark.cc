// Usage: umber_interface_benchmark c++|c|com LIST
// Does what `umber batch --jobs 1 LIST` does for HLSL, as an engine would through one of the
// library's interfaces: with one cache of headers, and reading each include from its file each
// time.
#include <string>
#include <vector>

#include "api/c/options.h"
#include "base/split.h"
#include "cli/console.h"
#include "cli/output_files.h"
#include "cli/word_lists.h"
#include "dxc/request.h"
#include "dxcompiler/object.h"

namespace umber {
namespace {

struct Job {
  std::vector<std::string> words;
  dxc::Request request;  // What the words mean.
  std::string source;
};

// Each interface's Compile returns the module, or nothing after a failure.

class CppInterface {
 public:
  std::string Compile(Job& job) const {
    job.request.hlsl.cache = cache_;
    job.request.hlsl.load_include = [](const std::string& path) {
      std::optional<std::string> bytes(std::in_place);
      if (!cli::IsRegularFile(path) || cli::ReadFile(path, *bytes)) bytes.reset();
      return bytes;
    };
    const ReadResult read = Shader::ReadHlsl(std::move(job.source), job.request.hlsl);
    return read.shader ? read.shader->Generate(job.request.generate).bytes : "";
  }

 private:
  const std::shared_ptr<HlslCache> cache_ = MakeHlslCache();
};

class CInterface {
 public:
  CInterface() { umber_options_set_number(&shared_, UMBER_OPTION_HLSL_CACHE_BYTES, 128 << 20); }

  std::string Compile(Job& job) {
    // This stands for a copy of the shared options, and a call to a setter for each word.
    umber_options options = {job.request};
    options.hlsl.cache = shared_.hlsl.cache;
    umber_options_set_include_loader(&options, Load, &included_);

    umber_shader* shader = nullptr;
    umber_result_destroy(umber_read_hlsl(job.source.data(), job.source.size(), &options, &shader));
    if (shader == nullptr) return {};
    const umber_result* result = umber_generate(shader, &options);
    std::string module(static_cast<const char*>(result->bytes), result->size);
    umber_result_destroy(result);
    umber_shader_destroy(shader);
    return module;
  }

 private:
  static bool Load(void* context, const char* path, const char** bytes, size_t* size) {
    std::string& text = *static_cast<std::string*>(context);
    if (!cli::IsRegularFile(path) || cli::ReadFile(path, text)) return false;
    *bytes = text.data();
    *size = text.size();
    return true;
  }

  umber_options shared_;
  std::string included_;
};

template <typename Interface>
dxcompiler::Ref<Interface> Create(const dxcompiler::Guid& class_id) {
  void* object = nullptr;
  dxcompiler::DxcCreateInstance(&class_id, &Interface::kId, &object);
  return dxcompiler::Ref<Interface>(static_cast<Interface*>(object));
}

class ComInterface {
 public:
  ComInterface() {
    dxcompiler::IDxcIncludeHandler* handler = nullptr;
    Create<dxcompiler::IDxcUtils>(dxcompiler::kUtilsClass)->CreateDefaultIncludeHandler(&handler);
    includes_.reset(handler);
  }

  std::string Compile(const Job& job) const {
    using dxcompiler::IDxcResult;
    const auto arguments = Create<dxcompiler::IDxcCompilerArgs>(dxcompiler::kArgumentsClass);
    arguments->AddArgumentsUTF8(options::PointersTo(job.words).data(), job.words.size());
    const dxcompiler::DxcBuffer source = {job.source.data(), job.source.size(), dxcompiler::kUtf8};
    void* result = nullptr;
    compiler_->Compile(&source, arguments->GetArguments(), arguments->GetCount(), includes_.get(),
                       &IDxcResult::kId, &result);
    dxcompiler::IDxcBlob* object = nullptr;
    dxcompiler::Ref<IDxcResult>(static_cast<IDxcResult*>(result))->GetResult(&object);
    const dxcompiler::Ref<dxcompiler::IDxcBlob> module(object);
    if (module == nullptr || module->GetBufferSize() == 0) return {};
    return {static_cast<const char*>(module->GetBufferPointer()), module->GetBufferSize()};
  }

 private:
  const dxcompiler::Ref<dxcompiler::IDxcCompiler3> compiler_ =
      Create<dxcompiler::IDxcCompiler3>(dxcompiler::kCompilerClass);
  dxcompiler::Ref<dxcompiler::IDxcIncludeHandler> includes_;
};

int CompileAll(auto interface, const std::string& path) {
  std::string list;
  if (const auto error = cli::ReadWordList(path, list)) return cli::ExitWith(*error);
  for (std::string_view lines = list; !lines.empty();) {
    Job job = {cli::SplitWords(TakeUntil(lines, '\n'))};
    const std::string problem = dxc::ParseRequest(options::PointersTo(job.words), job.request);
    if (!problem.empty()) return cli::ExitWith(cli::FileError(path, problem));
    const std::string& input = job.request.input;
    if (const auto error = cli::ReadFile(input, job.source)) return cli::ExitWith(*error);
    std::string module = interface.Compile(job);
    if (module.empty()) return cli::ExitWith(cli::FileError(input, "it does not compile"));
    if (const auto error = cli::WriteFile(job.request.output, std::move(module))) {
      return cli::ExitWith(*error);
    }
  }
  return 0;
}

}  // namespace
}  // namespace umber

int main(int argc, char** argv) {
  const std::string_view interface = argc == 3 ? argv[1] : "";
  if (interface == "c++") return umber::CompileAll(umber::CppInterface(), argv[2]);
  if (interface == "c") return umber::CompileAll(umber::CInterface(), argv[2]);
  if (interface == "com") return umber::CompileAll(umber::ComInterface(), argv[2]);
  return umber::cli::ExitWith(
      umber::cli::CommandError("usage: umber_interface_benchmark c++|c|com LIST"));
}
