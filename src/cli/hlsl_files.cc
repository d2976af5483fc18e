#include "cli/hlsl_files.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "cli/arguments.h"
#include "cli/files.h"
#include "cli/strings.h"

namespace umber::cli {
namespace {

std::string EscapeForMake(std::string_view path) {
  return absl::StrReplaceAll(std::string(path), {{" ", "\\ "}, {"#", "\\#"}, {"$", "$$"}});
}

}  // namespace

void IncludeLoader::AttachTo(HlslReadOptions& options) {
  options.load_include = [this](const std::string& path) -> std::optional<std::string> {
    if (!IsRegularFile(path)) return std::nullopt;
    std::string bytes;
    // With this prefix, no name can mean standard input.
    std::optional<Diagnostic> error = ReadFile(path == kStandardStream ? "./-" : path, bytes);
    if (!error_) error_ = std::move(error);
    paths_.push_back(path);
    return bytes;
  };
}

std::string DependencyRule(std::string_view target, std::string_view input,
                           std::span<const std::string> includes) {
  std::string rule = Join({EscapeForMake(target), ": ", EscapeForMake(input)});
  for (const std::string& path : includes) rule += Join({" \\\n ", EscapeForMake(path)});
  return rule + "\n";
}

std::string ArrayDefinition(std::string_view name, std::string_view bytes) {
  constexpr size_t kBytesInLine = 12;
  std::string text = Join({"const unsigned char ", name, "[] = {"});
  for (size_t i = 0; i < bytes.size(); ++i) {
    absl::StrAppendFormat(&text, "%s0x%02x,", i % kBytesInLine == 0 ? "\n  " : " ",
                          static_cast<unsigned char>(bytes[i]));
  }
  return text + "\n};\n";
}

}  // namespace umber::cli
