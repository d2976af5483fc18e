#include "dxc/hand_over.h"

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace umber::dxc {
namespace {

namespace fs = std::filesystem;

#if defined(_WIN32)
constexpr char kLibraryName[] = "dxcompiler.dll";
#elif defined(__APPLE__)
constexpr char kLibraryName[] = "libdxcompiler.dylib";
#else
constexpr char kLibraryName[] = "libdxcompiler.so";
#endif

// A library's name may go on with a version, as in `libdxcompiler.so.3.7`.
Part PartOf(const fs::path& file) {
  const std::u8string utf8 = file.filename().u8string();
  const std::string name = absl::AsciiStrToLower(std::string(utf8.begin(), utf8.end())) + ".";
  const bool is_library =
      absl::StrContains(name, fs::path(kLibraryName).extension().string() + ".");
  return is_library ? Part::kLibrary : Part::kCommand;
}

}  // namespace

fs::path FindRealDxc(const fs::path& named, Part part) {
  std::error_code error;
  const fs::path path = fs::absolute(named, error);
  if (!fs::exists(path, error)) return {};
  const bool is_folder = fs::is_directory(path, error);
  if (!is_folder && PartOf(path) == part) return path;

  const fs::path folder = is_folder ? path : fs::canonical(path, error).parent_path();
  for (const char* relative : {"", "bin", "lib", "../bin", "../lib"}) {
    fs::path file = folder / relative / (part == Part::kLibrary ? kLibraryName : "dxc");
    if (fs::is_regular_file(file, error)) return file;
  }
  return {};
}

}  // namespace umber::dxc
