#include "cli/hand_over.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "base/concat.h"
#include "dxc/hand_over.h"

namespace umber::cli {

bool MayAskForDxil(std::span<const char* const> words) {
  return std::ranges::none_of(words, [](std::string_view word) {
    const std::string_view name = word.substr(0, word.find('='));
    return dxc::IsSpirvOption(word) || (word.starts_with("--") && word != "--") || name == "-o" ||
           name == "-f" || name == "-h" || word.ends_with(".wgsl");
  });
}

bool IsRealDxcNamed() {
  const char* named = std::getenv(dxc::kRealDxcVariable);
  return named != nullptr && *named != '\0';
}

std::string BecomeRealDxc(std::span<const char* const> words) {
  const std::string named = std::getenv(dxc::kRealDxcVariable);
  const std::string program = dxc::FindRealDxc(named, dxc::Part::kCommand);
  if (program.empty()) return Concat("UMBER_DXC is '", named, "', where there is no 'dxc' command");

  std::vector<const char*> argv = {program.c_str()};
  argv.insert(argv.end(), words.begin(), words.end());
  argv.push_back(nullptr);
  // If the program is Umber again, it must fail rather than loop.
  unsetenv(dxc::kRealDxcVariable);
  // A signal that is ignored would stay so.
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_DFL);
  execv(argv[0], const_cast<char* const*>(argv.data()));
  return Concat("cannot run '", program, "', which UMBER_DXC names: ", std::strerror(errno));
}

}  // namespace umber::cli
