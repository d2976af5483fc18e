// Files that hold command lines: response files, and the lists of `umber batch`.
#ifndef UMBER_CLI_WORD_LISTS_H_
#define UMBER_CLI_WORD_LISTS_H_

#include <list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "umber/diagnostic.h"

namespace umber::cli {

// Reads such a file as UTF-8 whose lines end in LF or CRLF. Returns the error, if there is one.
std::optional<Diagnostic> ReadWordList(const std::string& path, std::string& text);

// White space separates words, except in double quotes. A backslash is itself, as paths need, and
// `#` starts a comment.
void SplitWords(std::string_view text, std::list<std::string>& words);

// Replaces each `@FILE` with the words in that file. `storage` keeps their text.
std::optional<Diagnostic> ExpandResponseFiles(std::vector<const char*>& words,
                                              std::list<std::string>& storage);

}  // namespace umber::cli

#endif  // UMBER_CLI_WORD_LISTS_H_
