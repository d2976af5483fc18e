// A table by id, in which every item starts with its default value. Only the pages that are touched
// exist, so a small entry point of a huge module pays for little more than the ids that it uses.
#ifndef UMBER_BASE_ID_TABLE_H_
#define UMBER_BASE_ID_TABLE_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <forward_list>
#include <vector>

#include "base/compiler.h"
#include "base/id.h"

namespace umber {

template <typename Id, typename T>
class IdTable {
 public:
  // Items never move.
  T& operator[](Id id) {
    Page* page = FindPage(id);
    return (page != nullptr ? *page : AddPage(id))[Index(id) % kPageItems];
  }

  T Get(Id id) const {
    const Page* page = FindPage(id);
    return page != nullptr ? (*page)[Index(id) % kPageItems] : T();
  }

 private:
  // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be a pointer.
  static constexpr uint32_t kPageItems = sizeof(T) <= 4 ? 128 : sizeof(T) <= 8 ? 64 : 32;
  static constexpr uint32_t kFirstPages = 4;
  using Page = std::array<T, kPageItems>;

  Page* FindPage(Id id) const {
    const uint32_t number = Index(id) / kPageItems;
    return number < page_count_ ? pages_[number] : nullptr;
  }

  UMBER_NOINLINE Page& AddPage(Id id) {
    const uint32_t number = Index(id) / kPageItems;
    if (number >= page_count_) {
      page_count_ = std::max(number + 1, page_count_ * 2 + kFirstPages);
      pages_.resize(page_count_);
    }
    return *(pages_[number] = &owned_.emplace_front());
  }

  uint32_t page_count_ = 0;  // The size of `pages_`, which each lookup would have to work out.
  std::vector<Page*> pages_;
  std::forward_list<Page> owned_;
};

}  // namespace umber

#endif  // UMBER_BASE_ID_TABLE_H_
