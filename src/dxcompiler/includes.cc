#include "dxcompiler/includes.h"

#include <algorithm>
#include <filesystem>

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

std::optional<std::string> IncludeSource::Load(const std::string& path) {
  const std::string name = NameForHandler(path);
  const std::optional<std::wstring> wide_name = ToWide(name);
  if (handler_ == nullptr || !wide_name || missing_.contains(name)) return std::nullopt;
  // A handler says that it has no such file by failing, or by giving null.
  IDxcBlob* given = nullptr;
  if (Failed(handler_->LoadSource(wide_name->c_str(), &given)) || given == nullptr) {
    missing_.insert(name);
    return std::nullopt;
  }
  const Ref<IDxcBlob> blob(given);
  std::optional<std::string> text = DecodeText(BufferOf(*blob), code_page_);
  if (text) return text;
  undecodable_ = path;
  return "";
}

}  // namespace umber::dxcompiler
