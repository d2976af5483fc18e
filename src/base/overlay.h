// Tables that extend a frozen table without changing it, so that threads share the frozen one
// with no lock. The frozen table must outlive its overlays and must not itself be an overlay.
#ifndef UMBER_BASE_OVERLAY_H_
#define UMBER_BASE_OVERLAY_H_

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "base/assert.h"
#include "base/id.h"

namespace umber {

// An append-only table.
template <typename T>
class OverlayVector {
 public:
  explicit OverlayVector(const OverlayVector* frozen = nullptr) {
    if (frozen == nullptr) return;
    UMBER_ASSERT(frozen->frozen_size_ == 0);
    frozen_ = frozen->own_.data();
    frozen_size_ = frozen->size();
  }

  // The reference lasts until the next Add.
  const T& operator[](uint32_t index) const {
    UMBER_ASSERT(index < size());
    return index < frozen_size_ ? frozen_[index] : own_[index - frozen_size_];
  }

  uint32_t size() const { return frozen_size_ + static_cast<uint32_t>(own_.size()); }
  void Reserve(uint32_t count) { own_.reserve(count); }

  uint32_t Add(const T& item) {
    const uint32_t index = size();
    if (own_.capacity() == 0) own_.reserve(kFirstCapacity);
    own_.push_back(item);
    return index;
  }

  // Only for an item added to this table.
  T& Edit(uint32_t index) {
    UMBER_ASSERT(index >= frozen_size_);
    return own_[index - frozen_size_];
  }

 private:
  static constexpr uint32_t kFirstCapacity = 16;

  const T* frozen_ = nullptr;
  uint32_t frozen_size_ = 0;
  std::vector<T> own_;
};

// A table whose frozen items are copied when first edited. Items do not move as the table grows.
template <typename Id, typename T>
class CopyOnWriteTable {
 public:
  explicit CopyOnWriteTable(const CopyOnWriteTable* frozen = nullptr) : frozen_(frozen) {
    constexpr size_t kRoomForAdded = 16;
    items_.reserve((frozen != nullptr ? frozen->size() : 0) + kRoomForAdded);
    owned_.reserve(kRoomForAdded);
    if (frozen != nullptr) items_.assign(frozen->items_.begin(), frozen->items_.end());
  }

  const T& operator[](Id id) const { return *items_[Index(id)]; }

  uint32_t size() const { return static_cast<uint32_t>(items_.size()); }

  Id Add(T item) {
    items_.push_back(Own(std::move(item)));
    return Id{size() - 1};
  }

  T& Edit(Id id) {
    T*& item = items_[Index(id)];
    if (IsFrozen(id)) item = Own(*item);
    return *item;
  }

  // Ends earlier references to the item.
  void Replace(Id id, T item) {
    if (IsFrozen(id)) {
      items_[Index(id)] = Own(std::move(item));
    } else {
      *items_[Index(id)] = std::move(item);
    }
  }

 private:
  bool IsFrozen(Id id) const {
    return frozen_ != nullptr && Index(id) < frozen_->size() &&
           items_[Index(id)] == frozen_->items_[Index(id)];
  }

  template <typename Source>
  T* Own(Source&& source) {
    return owned_.emplace_back(std::make_unique<T>(std::forward<Source>(source))).get();
  }

  const CopyOnWriteTable* frozen_;
  std::vector<T*> items_;
  std::vector<std::unique_ptr<T>> owned_;
};

}  // namespace umber

#endif  // UMBER_BASE_OVERLAY_H_
