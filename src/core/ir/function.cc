#include "core/ir/function.h"

#include <algorithm>
#include <utility>

namespace umber::core {

Body::Body(const Body& other) : pool_(other.pool_) {
  Grow(other.size_);
  CopyFrom(other, other.size_);
}

Body& Body::operator=(Body other) noexcept {
  size_ = other.size_;
  code_ = std::move(other.code_);
  origins_ = std::move(other.origins_);
  pool_ = std::move(other.pool_);
  return *this;
}

void Body::Grow(size_t capacity) {
  code_.Grow(capacity, size_);
  origins_.Grow(capacity, size_);
}

void Body::CopyFrom(const Body& other, uint32_t end) {
  MakeRoom(end - size_);
  std::copy_n(other.code_.data() + size_, end - size_, code_.data() + size_);
  std::copy_n(other.origins_.data() + size_, end - size_, origins_.data() + size_);
  size_ = end;
}

}  // namespace umber::core
