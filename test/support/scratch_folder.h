// A temporary folder in which tests run the built programs.
#ifndef UMBER_TEST_SUPPORT_SCRATCH_FOLDER_H_
#define UMBER_TEST_SUPPORT_SCRATCH_FOLDER_H_

#include <string>
#include <string_view>
#include <vector>

namespace umber::test {

struct ShellResult {
  int status = -1;
  std::string out;
  std::string err;
};

// Names are relative to the folder, which is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  // Makes the folders that `name` needs.
  void Write(std::string_view name, std::string_view bytes) const;
  std::string Read(std::string_view name) const;
  // Every file, hidden ones too, sorted.
  std::vector<std::string> List() const;

  // Runs a shell command in the folder, with no input and with the built programs on its PATH.
  ShellResult Run(std::string_view command) const;

 private:
  std::string root_;  // Holds the folder, and the captured output beside it.
  std::string folder_;
};

}  // namespace umber::test

#endif  // UMBER_TEST_SUPPORT_SCRATCH_FOLDER_H_
