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
  const Room<Packed> code = std::exchange(code_, Room<Packed>(capacity));
  const Room<Origin> origins = std::exchange(origins_, Room<Origin>(capacity));
  std::copy_n(code.data(), size_, code_.data());
  std::copy_n(origins.data(), size_, origins_.data());
}

void Body::CopyFrom(const Body& other, uint32_t end) {
  MakeRoom(end - size_);
  std::copy_n(other.code_.data() + size_, end - size_, code_.data() + size_);
  std::copy_n(other.origins_.data() + size_, end - size_, origins_.data() + size_);
  size_ = end;
}

}  // namespace umber::core
