// Finds the name that a misspelt one most likely stands for.
#ifndef UMBER_BASE_NAME_SUGGESTER_H_
#define UMBER_BASE_NAME_SUGGESTER_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace umber {

class NameSuggester {
 public:
  explicit NameSuggester(std::string_view written);

  // Of two candidates equally near, the first wins. The text must outlive the suggester. After
  // some thousands, the rest are ignored.
  NameSuggester& Consider(std::string_view candidate);
  NameSuggester& Consider(std::span<const std::string_view> candidates);

  // "; did you mean 'name'?", or nothing if no candidate is near.
  std::string Hint() const;

 private:
  std::string_view written_;
  std::string_view best_;
  size_t best_distance_;
  size_t work_ = 0;
};

}  // namespace umber

#endif  // UMBER_BASE_NAME_SUGGESTER_H_
