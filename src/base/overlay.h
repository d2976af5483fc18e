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
  explicit CopyOnWriteTable(const CopyOnWriteTable* frozen = nullptr)
      : frozen_(frozen), own_(frozen != nullptr ? frozen->size() : 0) {}

  const T& operator[](Id id) const {
    const std::unique_ptr<T>& own = own_[Index(id)];
    return own ? *own : *frozen_->own_[Index(id)];
  }

  uint32_t size() const { return static_cast<uint32_t>(own_.size()); }

  Id Add(T item) {
    own_.push_back(std::make_unique<T>(std::move(item)));
    return Id{size() - 1};
  }

  T& Edit(Id id) {
    std::unique_ptr<T>& own = own_[Index(id)];
    if (!own) own = std::make_unique<T>(*frozen_->own_[Index(id)]);
    return *own;
  }

  // Ends earlier references to the item.
  void Replace(Id id, T item) { own_[Index(id)] = std::make_unique<T>(std::move(item)); }

 private:
  const CopyOnWriteTable* frozen_;
  std::vector<std::unique_ptr<T>> own_;
};

}  // namespace umber

#endif  // UMBER_BASE_OVERLAY_H_
