#include "test/support/paths.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace umber::test {

namespace fs = std::filesystem;

std::string SourcePath(std::string_view relative) { return fs::path(UMBER_SOURCE_DIR) / relative; }

std::string ProgramPath(std::string_view name) {
  return fs::read_symlink("/proc/self/exe").replace_filename(name);
}

std::vector<std::string> ListSourceFiles(std::string_view folder, std::string_view suffix) {
  std::vector<std::string> files;
  std::error_code no_folder;
  for (const auto& entry : fs::recursive_directory_iterator(SourcePath(folder), no_folder)) {
    if (entry.is_regular_file() && entry.path().native().ends_with(suffix)) {
      files.push_back(entry.path().lexically_relative(UMBER_SOURCE_DIR));
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string ReadWholeFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

void WriteWholeFile(const std::string& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + path);
}

}  // namespace umber::test
