// Files that hold command lines: response files, and the lists of `umber batch`.
#ifndef UMBER_CLI_WORD_LISTS_H_
#define UMBER_CLI_WORD_LISTS_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "umber/diagnostic.h"

namespace umber::cli {

// Reads such a file as UTF-8 whose lines end in LF or CRLF. Returns the error, if there is one.
std::optional<Diagnostic> ReadWordList(const std::string& path, std::string& text);

// White space separates words, except in double quotes. A backslash is itself, as paths need, and
// `#` starts a comment.
std::vector<std::string> SplitWords(std::string_view text);

// Copies the words, with those in FILE for each `@FILE`. Returns the error, if there is one.
std::optional<Diagnostic> ExpandResponseFiles(std::span<const char* const> given,
                                              std::vector<std::string>& words);

}  // namespace umber::cli

#endif  // UMBER_CLI_WORD_LISTS_H_
