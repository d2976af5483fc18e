#include "core/ir/function.h"

#include <algorithm>
#include <utility>

namespace umber::core {

Body::Body(const Body& other) {
  PrepareToCopy(other, 0);
  CopyFrom(other, other.size_);
}

Body& Body::operator=(Body other) noexcept {
  size_ = other.size_;
  pool_size_ = other.pool_size_;
  code_ = std::move(other.code_);
  origins_ = std::move(other.origins_);
  pool_ = std::move(other.pool_);
  return *this;
}

void Body::Grow(size_t capacity) {
  code_.Grow(capacity, size_);
  origins_.Grow(capacity, size_);
}

void Body::PrepareToCopy(const Body& other, uint32_t spare) {
  size_ = pool_size_ = 0;
  Reserve(other.size_ + spare, other.pool_size_ + spare);
  std::copy_n(other.pool_.data(), other.pool_size_, pool_.data());
  pool_size_ = other.pool_size_;
}

void Body::CopyFrom(const Body& other, uint32_t end) {
  MakeRoom(end - size_);
  std::copy_n(other.code_.data() + size_, end - size_, code_.data() + size_);
  std::copy_n(other.origins_.data() + size_, end - size_, origins_.data() + size_);
  size_ = end;
}

}  // namespace umber::core
