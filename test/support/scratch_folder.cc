#include "test/support/scratch_folder.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "test/support/paths.h"

namespace umber::test {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() : root_(fs::temp_directory_path() / "umber-test-XXXXXX") {
  if (mkdtemp(root_.data()) == nullptr) throw std::runtime_error("cannot make " + root_);
  folder_ = root_ + "/files";
  fs::create_directory(folder_);
}

ScratchFolder::~ScratchFolder() { fs::remove_all(root_); }

void ScratchFolder::Write(std::string_view name, std::string_view bytes) const {
  const fs::path path = fs::path(folder_) / name;
  fs::create_directories(path.parent_path());
  WriteWholeFile(path, bytes);
}

std::string ScratchFolder::Read(std::string_view name) const {
  return ReadWholeFile(fs::path(folder_) / name);
}

std::vector<std::string> ScratchFolder::List() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder_)) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder_));
  }
  std::sort(names.begin(), names.end());
  return names;
}

ShellResult ScratchFolder::Run(std::string_view command) const {
  // Paths travel in the environment, where they need no quoting.
  setenv("UMBER_TEST_FOLDER", folder_.c_str(), /*replace=*/1);
  setenv("UMBER_TEST_PROGRAMS", ProgramPath("").c_str(), /*replace=*/1);
  std::string script = R"(cd "$UMBER_TEST_FOLDER" && PATH="$UMBER_TEST_PROGRAMS:$PATH" && ()";
  script.append(command).append("\n) </dev/null >../out 2>../err");
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, Read("../out"), Read("../err")};
}

}  // namespace umber::test
