// What the library needs that differs between Windows and other systems.
#ifndef UMBER_DXCOMPILER_SYSTEM_SYSTEM_H_
#define UMBER_DXCOMPILER_SYSTEM_SYSTEM_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace umber::dxcompiler {

// CoTaskMemAlloc and CoTaskMemFree, which are `malloc` and `free` outside Windows.
void* AllocateForCaller(size_t size);
void FreeForCaller(void* memory);

// For a code page that is not Unicode's. Returns nothing if the text is not valid in it.
std::optional<std::string> LocalTextToUtf8(std::string_view bytes, uint32_t code_page);

// Empty if the variable is not set.
std::filesystem::path PathFromEnvironment(const char* name);

// Loads a library for good, and returns one of its functions. If that is null, `problem` says why.
void* LoadFunction(const std::filesystem::path& library, const char* name, std::string& problem);

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_SYSTEM_SYSTEM_H_
