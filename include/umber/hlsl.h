// Reading HLSL. Only the preprocessor is implemented.
#ifndef UMBER_HLSL_H_
#define UMBER_HLSL_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "umber/umber.h"

namespace umber {

inline constexpr uint32_t kHlsl202x = 2029;  // The draft after 2021, as DXC numbers it.
inline constexpr uint32_t kHlslVersions[] = {2016, 2017, 2018, 2021, kHlsl202x};

// Start from the defaults and set fields by name: later releases add fields.
struct HlslReadOptions {
  std::string file_name = "<input>";  // Shown in diagnostics, and where includes start from.

  std::vector<std::string> defines;  // Each is `NAME`, `NAME=TEXT` or `NAME(a,b)=TEXT`.
  std::vector<std::string> include_folders;
  // Returns a file's bytes, or nothing if there is no such file. It is asked once for each path,
  // which has forward slashes and no needless `.` or `..`. Without it, no include is found.
  std::function<std::optional<std::string>(const std::string& path)> load_include;

  std::string profile;      // Such as `ps_6_0`. It may be empty when only preprocessing.
  uint32_t version = 2021;  // One of kHlslVersions.
  bool enable_16bit_types = false;
  bool for_spirv = false;

  std::string entry_point = "main";  // A library has its own.
  bool row_major_matrices = false;   // Where the source does not say.

  bool warnings = true;
  bool warnings_are_errors = false;
  std::vector<std::string> disabled_warnings;  // Each is what follows `-Wno-`.

  bool validate_ir = false;  // Check the IR that the reader built.
  Observer observer;
};

// The source after preprocessing, with `#line` directives that say where each line came from.
Output PreprocessHlsl(std::string source, const HlslReadOptions& options);

}  // namespace umber

#endif  // UMBER_HLSL_H_
