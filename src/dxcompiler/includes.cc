#include "dxcompiler/includes.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "dxcompiler/blob.h"
#include "dxcompiler/text.h"

namespace umber::dxcompiler {
namespace {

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

}  // namespace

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

}  // namespace umber::dxcompiler
