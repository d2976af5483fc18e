#include "base/symbols.h"

#include <cstring>
#include <span>

namespace umber {
namespace {

template <typename Word>
uint64_t Read(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof(word));
  return word;
}

// Together with the size, this word determines a text of one to eight bytes.
uint64_t PackShort(const char* bytes, size_t size) {
  if (size >= 4) return Read<uint32_t>(bytes) | Read<uint32_t>(bytes + size - 4) << 32;
  return Read<uint8_t>(bytes) | Read<uint8_t>(bytes + size / 2) << 8 |
         Read<uint8_t>(bytes + size - 1) << 16;
}

}  // namespace

Symbols::Symbols(const Symbols* frozen)
    : texts_(frozen != nullptr ? &frozen->texts_ : nullptr),
      index_(frozen != nullptr ? &frozen->index_ : nullptr) {
  if (frozen == nullptr) texts_.Add({});
}

Symbol Symbols::Intern(std::string_view text) {
  if (text.empty()) return Symbol::kNone;
  const uint32_t known = size();
  const Symbol symbol = InternStable(text);
  if (Index(symbol) >= known) {
    const std::span<const char> copy = arena_.Copy<char>(text);
    texts_.Edit(Index(symbol)) = {copy.data(), copy.size()};
  }
  return symbol;
}

UMBER_FLATTEN Symbol Symbols::InternStable(std::string_view text) {
  const size_t size = text.size();
  const uint32_t next = texts_.size();
  uint64_t hash = index_.seed() + size;
  uint32_t id = 0;
  if (size <= 8) {
    const uint64_t word = PackShort(text.data(), size);
    const auto matches = [&](uint32_t other) {
      return texts_[other].size() == size && PackShort(texts_[other].data(), size) == word;
    };
    id = index_.FindOrInsert(HashMix(hash, word), matches, next);
  } else {
    for (size_t at = 0; at + 8 < size; at += 8) hash = HashMix(hash, Read<uint64_t>(&text[at]));
    const auto matches = [&](uint32_t other) { return texts_[other] == text; };
    id = index_.FindOrInsert(HashMix(hash, Read<uint64_t>(&text[size - 8])), matches, next);
  }
  if (id == next) texts_.Add(text);
  return Symbol{id};
}

void Symbols::Reserve(uint32_t count) {
  texts_.Reserve(count);
  index_.Reserve(count);
}

}  // namespace umber
