// How tests find, read and write files.
#ifndef UMBER_TEST_SUPPORT_PATHS_H_
#define UMBER_TEST_SUPPORT_PATHS_H_

#include <string>
#include <string_view>
#include <vector>

namespace umber::test {

// `relative` is from the root of the checkout.
std::string SourcePath(std::string_view relative);

// A program that was built beside the test binary.
std::string ProgramPath(std::string_view name);

// The files anywhere under `folder` whose names end in `suffix`, sorted. `folder` and the results
// are relative to the root of the checkout.
std::vector<std::string> ListSourceFiles(std::string_view folder, std::string_view suffix);

// Both throw on failure, which fails the test.
std::string ReadWholeFile(const std::string& path);
void WriteWholeFile(const std::string& path, std::string_view bytes);

}  // namespace umber::test

#endif  // UMBER_TEST_SUPPORT_PATHS_H_
