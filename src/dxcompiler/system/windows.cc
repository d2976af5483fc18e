#include <objbase.h>
#include <windows.h>

#include <cstring>
#include <system_error>

#include "dxcompiler/system/system.h"
#include "dxcompiler/text.h"

namespace umber::dxcompiler {

void* AllocateForCaller(size_t size) { return CoTaskMemAlloc(size); }
void FreeForCaller(void* memory) { CoTaskMemFree(memory); }

std::optional<std::string> LocalTextToUtf8(std::string_view bytes, uint32_t code_page) {
  const int size = static_cast<int>(bytes.size());
  std::wstring text(bytes.size(), 0);
  text.resize(
      MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, bytes.data(), size, text.data(), size));
  if (text.empty() && !bytes.empty()) return std::nullopt;
  return ToUtf8(text);
}

// The caller's C runtime may be another than this library's, with its own copy of the environment.
std::filesystem::path PathFromEnvironment(const char* name) {
  constexpr DWORD kLongestValue = 32768;
  const std::wstring wide_name(name, name + std::strlen(name));
  std::wstring value(kLongestValue, 0);
  value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), kLongestValue));
  return value;
}

void* LoadFunction(const std::filesystem::path& library, const char* name, std::string& problem) {
  const HMODULE handle = LoadLibraryExW(std::filesystem::path(library).make_preferred().c_str(),
                                        nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
  const FARPROC function = handle == nullptr ? nullptr : GetProcAddress(handle, name);
  if (function == nullptr) problem = std::system_category().message(GetLastError());
  return reinterpret_cast<void*>(function);
}

}  // namespace umber::dxcompiler
