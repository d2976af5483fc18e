// A growing run of SPIR-V instructions.
#ifndef UMBER_SPIRV_WRITER_WORDS_H_
#define UMBER_SPIRV_WRITER_WORDS_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <string_view>

#include "base/compiler.h"
#include "base/id.h"

namespace umber::spirv::writer {

using Id = uint32_t;  // 0 is no id.

// An instruction's first word holds its length in 16 bits.
inline constexpr uint32_t kMaxOperands = 0xfffe;

constexpr uint32_t FirstWord(spv::Op op, size_t operands) {
  return static_cast<uint32_t>(operands + 1) << spv::WordCountShift | Index(op);
}

class Words {
 public:
  uint32_t size() const { return static_cast<uint32_t>(end_ - data_.get()); }
  std::span<const uint32_t> view() const { return {data_.get(), end_}; }
  uint32_t& operator[](uint32_t offset) { return data_[offset]; }

  void Reserve(size_t count) {
    if (count > static_cast<size_t>(limit_ - end_)) Grow(count);
  }
  void Truncate(uint32_t size) { end_ = data_.get() + size; }
  void Clear() { Truncate(0); }

  // Starts an instruction and returns its operands, to be filled before anything else is added.
  uint32_t* Begin(spv::Op op, size_t operands) {
    uint32_t* words = Extend(operands + 1);
    words[0] = FirstWord(op, operands);
    return words + 1;
  }

  // Braces evaluate in order, so the operands may be calls that take ids.
  template <size_t N>
  void Add(spv::Op op, const uint32_t (&operands)[N]) {
    uint32_t* words = Begin(op, N);
    UMBER_UNROLL
    for (size_t i = 0; i < N; ++i) words[i] = operands[i];
  }
  void Add(spv::Op op) { Begin(op, 0); }
  void AddSpan(spv::Op op, std::span<const uint32_t> operands);

  // An instruction with a string between its other operands.
  void AddWithText(spv::Op op, std::span<const uint32_t> before, std::string_view text,
                   std::span<const uint32_t> after = {}) {
    const size_t text_words = text.size() / 4 + 1;
    uint32_t* words = Begin(op, before.size() + text_words + after.size());
    for (const uint32_t word : before) *words++ = word;
    words[text_words - 1] = 0;
    std::memcpy(words, text.data(), text.size());
    words += text_words;
    for (const uint32_t word : after) *words++ = word;
  }

  void Append(std::span<const uint32_t> words);
  void Insert(uint32_t offset, std::span<const uint32_t> words);

 private:
  uint32_t* Extend(size_t count) {
    Reserve(count);
    uint32_t* words = end_;
    end_ += count;
    return words;
  }

  void Grow(size_t count);

  std::unique_ptr<uint32_t[]> data_;
  uint32_t* end_ = nullptr;
  uint32_t* limit_ = nullptr;
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_WORDS_H_
