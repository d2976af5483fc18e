#include "dxcompiler/compilation.h"

#include <algorithm>
#include <cfenv>
#include <filesystem>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "base/concat.h"
#include "dxc/compile.h"
#include "dxc/hand_over.h"
#include "dxcompiler/blob.h"
#include "dxcompiler/text.h"

namespace umber::dxcompiler {
namespace {

// Engines flush denormals to zero and trap on NaNs, and constants must not fold by such rules.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
    std::fesetround(FE_TONEAREST);  // MinGW does not reset the rounding of SSE with the rest.
  }
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  ~DefaultFloatEnvironment() { std::fesetenv(&callers_); }

 private:
  std::fenv_t callers_;
};

CodePage FindEncoding(std::string name) {
  absl::AsciiStrToLower(&name);
  if (name == "utf8") return kUtf8;
  if (name == "wide" || name == (kWide == kUtf16 ? "utf16" : "utf32")) return kWide;
  return std::nullopt;
}

// Handlers look names up in tables, or cut off their first two characters, so they need DXC's very
// form: a relative path starts with `./`, and separators are single, and are the system's own.
std::string NameForHandler(std::string path) {
  const bool has_drive = path.size() >= 3 && path[1] == ':' && path[2] == '/';
  if (!has_drive && !path.starts_with('/') && !path.starts_with("./")) path.insert(0, "./");
  const auto is_repeat = [](char a, char b) { return a == '/' && b == '/'; };
  // A network path starts with two.
  const auto first = path.begin() + (path.starts_with("//") ? 1 : 0);
  path.erase(std::unique(first, path.end(), is_repeat), path.end());
  std::ranges::replace(path, '/', static_cast<char>(std::filesystem::path::preferred_separator));
  return path;
}

// With a null handler, no include is found. `code_page` is that of a file that names none.
dxc::Result CompileWithHandler(std::string source, dxc::Request& request,
                               IDxcIncludeHandler* handler, uint32_t code_page) {
  std::set<std::string> missing;
  std::string undecodable;
  request.hlsl.includes_as_spelled = true;
  request.hlsl.load_include = [&](const std::string& path) -> std::optional<std::string> {
    const std::string name = NameForHandler(path);
    const std::optional<std::wstring> wide_name = ToWide(name);
    if (handler == nullptr || !wide_name || missing.contains(name)) return std::nullopt;
    // A handler says that it has no such file by failing, or by giving null.
    IDxcBlob* given = nullptr;
    if (Failed(handler->LoadSource(wide_name->c_str(), &given)) || given == nullptr) {
      missing.insert(name);
      return std::nullopt;
    }
    std::optional<std::string> text = DecodeText(BufferOf(*Ref<IDxcBlob>(given)), code_page);
    if (!text) undecodable = path;
    return std::move(text).value_or("");
  };
  dxc::Result result = dxc::Compile(std::move(source), request);
  if (undecodable.empty()) return result;
  result = {};
  result.Fail(Status::kBadInput, undecodable, "the file is not valid in its encoding");
  return result;
}

// As `-H` lists them.
std::string DescribeIncludes(const std::vector<std::string>& paths) {
  std::string text;
  for (size_t i = 0; i < paths.size(); ++i) {
    text += Concat("Opening file [", paths[i], "], stack top [", i, "]\n");
  }
  return text;
}

Ref<Result> Pack(dxc::Result compiled, const dxc::Request& request, uint32_t code_page) {
  const OutputKind primary = request.only_dependencies ? OutputKind::kText
                             : request.preprocess_only ? OutputKind::kHlsl
                                                       : OutputKind::kObject;
  Ref<Result> result(new Result(compiled.ok() ? kOk : kFailed, primary, code_page));
  // After a failure the primary output is there too, and is empty.
  result->Add(primary, {}, request.output);
  for (dxc::Blob& blob : compiled.blobs) {
    const bool is_assembly = blob.kind == dxc::Blob::kAssembly;
    result->Add(is_assembly ? OutputKind::kDisassembly : primary, std::move(blob.bytes), blob.name);
  }
  result->Add(OutputKind::kErrors, request.Format(compiled.diagnostics), request.diagnostics);
  result->Add(OutputKind::kRemarks,
              request.list_includes ? DescribeIncludes(compiled.includes) : "");
  return result;
}

}  // namespace

Compilation::Compilation(std::span<const wchar_t* const> words) {
  for (const wchar_t* word : words) {
    std::optional<std::string> text = ToUtf8(word);
    if (!text) {
      problem_ = "an argument is not valid Unicode";
    } else if (!words_.empty() && (words_.back() == "-encoding" || words_.back() == "/encoding")) {
      words_.pop_back();
      const CodePage named = FindEncoding(*text);
      if (!named) problem_ = Concat("invalid value '", *text, "' for '-encoding utf8|wide'");
      code_page_ = named.value_or(kUtf8);
    } else {
      words_.push_back(std::move(*text));
    }
  }
}

bool Compilation::asks_for_spirv() const { return std::ranges::any_of(words_, dxc::IsSpirvOption); }

Ref<Result> Compilation::Run(const DxcBuffer& source, IDxcIncludeHandler* includes,
                             std::shared_ptr<HlslCache> cache) const {
  const DefaultFloatEnvironment environment;
  dxc::Request request;
  request.hlsl.file_name = "hlsl.hlsl";
  request.earlier_inputs.emplace();  // As in DXC's library, the last input wins.
  std::string problem =
      problem_.empty() ? dxc::ParseRequest(options::PointersTo(words_), request) : problem_;
  if (!problem.empty()) {
    // An option that only DXIL has is no help as the reason.
    if (!asks_for_spirv() && problem != dxc::kWritesNoDxil) {
      problem += Concat("; ", dxc::kWritesNoDxil);
    }
    return Result::Refusal(kInvalidArgument, problem, code_page_);
  }
  // DXC's library writes no files, and makes nothing else when it makes a Make rule.
  request.header.clear();
  request.only_dependencies |= request.wants_dependencies || !request.dependencies.empty();

  std::optional<std::string> text = DecodeText(source, code_page_);
  if (!text) {
    return Result::Refusal(kBadEncoding, "the source is not valid in its encoding", code_page_);
  }
  request.hlsl.cache = std::move(cache);
  return Pack(CompileWithHandler(std::move(*text), request, includes, code_page_), request,
              code_page_);
}

}  // namespace umber::dxcompiler
