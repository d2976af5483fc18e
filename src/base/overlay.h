// Tables that extend a frozen table without changing it, so that threads share the frozen one
// with no lock. The frozen table must outlive its overlays and must not itself be an overlay.
#ifndef UMBER_BASE_OVERLAY_H_
#define UMBER_BASE_OVERLAY_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <utility>
#include <vector>

#include "base/assert.h"
#include "base/id.h"
#include "base/room.h"

namespace umber {

// An append-only table of items that are copied as bytes.
template <typename T>
class OverlayVector {
 public:
  explicit OverlayVector(const OverlayVector* frozen = nullptr) {
    if (frozen == nullptr) return;
    UMBER_ASSERT(frozen->frozen_size_ == 0);
    frozen_ = frozen->own_.data();
    size_ = frozen_size_ = frozen->size_;
  }

  // The reference lasts until the next Add.
  const T& operator[](uint32_t index) const {
    UMBER_ASSERT(index < size_);
    return index < frozen_size_ ? frozen_[index] : own_[index - frozen_size_];
  }

  uint32_t size() const { return size_; }
  void Reserve(uint32_t count) {
    if (count > own_.capacity()) own_.Grow(count, size_ - frozen_size_);
  }

  uint32_t Add(T item) {
    const uint32_t place = size_ - frozen_size_;
    if (place == own_.capacity()) own_.Grow(std::max(size_t{2} * place, kFirstCapacity), place);
    std::construct_at(&own_[place], item);
    return size_++;
  }

  // Only for an item added to this table.
  T& Edit(uint32_t index) {
    UMBER_ASSERT(index >= frozen_size_ && index < size_);
    return own_[index - frozen_size_];
  }

 private:
  static constexpr size_t kFirstCapacity = 16;

  const T* frozen_ = nullptr;
  uint32_t frozen_size_ = 0;
  uint32_t size_ = 0;
  Room<T> own_;
};

// A table whose frozen items are copied when first edited. Items do not move as the table grows.
// Their addresses are in pages, which are shared too, so that an overlay is cheap to start.
template <typename Id, typename T>
class CopyOnWriteTable {
 public:
  explicit CopyOnWriteTable(const CopyOnWriteTable* frozen = nullptr) : frozen_(frozen) {
    if (frozen == nullptr) return;
    size_ = frozen->size_;
    pages_ = frozen->pages_;
  }

  const T& operator[](Id id) const { return *AddressOf(id); }

  uint32_t size() const { return size_; }

  Id Add(T item) {
    if (size_ % kPageItems == 0) pages_.push_back(&owned_pages_.emplace_front());
    const Id id{size_++};
    Own(id, std::move(item));
    return id;
  }

  T& Edit(Id id) { return IsFrozen(id) ? Own(id, *AddressOf(id)) : *AddressOf(id); }

  // Ends earlier references to the item.
  void Replace(Id id, T item) {
    if (IsFrozen(id)) {
      Own(id, std::move(item));
    } else {
      *AddressOf(id) = std::move(item);
    }
  }

 private:
  static constexpr uint32_t kPageItems = 32;
  using Page = std::array<T*, kPageItems>;

  T* AddressOf(Id id) const {
    UMBER_ASSERT(Index(id) < size_);
    return (*pages_[Index(id) / kPageItems])[Index(id) % kPageItems];
  }

  bool IsFrozen(Id id) const {
    return frozen_ != nullptr && Index(id) < frozen_->size_ &&
           AddressOf(id) == frozen_->AddressOf(id);
  }

  template <typename Source>
  T& Own(Id id, Source&& source) {
    const uint32_t number = Index(id) / kPageItems;
    Page*& page = pages_[number];
    if (frozen_ != nullptr && number < frozen_->pages_.size() && page == frozen_->pages_[number]) {
      page = &owned_pages_.emplace_front(*page);
    }
    return *((*page)[Index(id) % kPageItems] = &owned_.emplace_front(std::forward<Source>(source)));
  }

  const CopyOnWriteTable* frozen_;
  uint32_t size_ = 0;
  std::vector<Page*> pages_;
  std::forward_list<Page> owned_pages_;
  std::forward_list<T> owned_;
};

}  // namespace umber

#endif  // UMBER_BASE_OVERLAY_H_
