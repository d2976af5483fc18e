// Gets included files from the caller's handler.
#ifndef UMBER_DXCOMPILER_INCLUDES_H_
#define UMBER_DXCOMPILER_INCLUDES_H_

#include <optional>
#include <set>
#include <string>

#include "dxcompiler/abi.h"

namespace umber::dxcompiler {

// It serves one compilation.
class IncludeSource {
 public:
  // With a null handler, nothing is found. `code_page` is that of a file that names none.
  IncludeSource(IDxcIncludeHandler* handler, uint32_t code_page)
      : handler_(handler), code_page_(code_page) {}

  // The file's text in UTF-8, or nothing if the handler has no such file.
  std::optional<std::string> Load(const std::string& path);

  // A file that was found, but could not be decoded. It fails the compilation.
  const std::string& undecodable() const { return undecodable_; }

 private:
  IDxcIncludeHandler* const handler_;
  const uint32_t code_page_;
  std::set<std::string> missing_;
  std::string undecodable_;
};

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_INCLUDES_H_
