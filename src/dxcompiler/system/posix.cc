#include <dlfcn.h>

#include <cstdlib>

#include "dxcompiler/system/system.h"

namespace umber::dxcompiler {

void* AllocateForCaller(size_t size) { return std::malloc(size); }
void FreeForCaller(void* memory) { std::free(memory); }

// These systems have no code pages, and their text is UTF-8.
std::optional<std::string> LocalTextToUtf8(std::string_view bytes, uint32_t) {
  return std::string(bytes);
}

std::filesystem::path PathFromEnvironment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void* LoadFunction(const std::filesystem::path& library, const char* name, std::string& problem) {
  void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* function = handle == nullptr ? nullptr : dlsym(handle, name);
  if (const char* error = function == nullptr ? dlerror() : nullptr) problem = error;
  return function;
}

}  // namespace umber::dxcompiler
