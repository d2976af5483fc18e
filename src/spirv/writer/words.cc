#include "spirv/writer/words.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace umber::spirv::writer {

static_assert(std::endian::native == std::endian::little, "AddWithText copies bytes into words");

void Words::AddSpan(spv::Op op, std::span<const uint32_t> operands) {
  std::copy_n(operands.data(), operands.size(), Begin(op, operands.size()));
}

void Words::Append(std::span<const uint32_t> words) {
  std::copy_n(words.data(), words.size(), Extend(words.size()));
}

void Words::Insert(uint32_t offset, std::span<const uint32_t> words) {
  uint32_t* old_end = Extend(words.size());
  std::copy_backward(data_.get() + offset, old_end, end_);
  std::copy_n(words.data(), words.size(), data_.get() + offset);
}

void Words::Grow(size_t count) {
  constexpr size_t kFirstCapacity = 240;
  const size_t capacity = std::max(2 * size_t{size()} + count, kFirstCapacity);
  auto data = std::make_unique_for_overwrite<uint32_t[]>(capacity);
  end_ = std::copy(data_.get(), end_, data.get());
  data_ = std::move(data);
  limit_ = data_.get() + capacity;
}

}  // namespace umber::spirv::writer
