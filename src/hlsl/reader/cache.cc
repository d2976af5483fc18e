#include "hlsl/reader/cache.h"

#include <algorithm>

#include "absl/hash/hash.h"

namespace umber {
namespace {

// Of an entry in a table, with the table's spare room and the allocator's own.
constexpr size_t kBytesForEntry = 128;

}  // namespace

bool HlslCache::MakeRoom(size_t bytes) {
  if (bytes > max_bytes_) return false;
  if (bytes_ + bytes > max_bytes_) {
    files_ = {};
    definitions_ = {};
    bytes_ = 0;
  }
  bytes_ += bytes;
  return true;
}

std::shared_ptr<const HlslCache::ScannedFile> HlslCache::Scan(const SourceFile& source) {
  // At worst, each byte is a token and a word.
  constexpr size_t kMostBytesForEach = 1 + sizeof(hlsl::reader::Token) + sizeof(uint32_t);
  if (source.text.size() > max_bytes_ / kMostBytesForEach) return nullptr;
  const uint64_t key = absl::HashOf(source.text);
  std::unique_lock lock(mutex_);
  const auto entry = files_.find(key);
  if (entry == files_.end()) {
    if (MakeRoom(kBytesForEntry)) files_[key];
    return nullptr;
  }
  std::shared_ptr<const ScannedFile> scanned = entry->second;
  lock.unlock();
  if (scanned != nullptr && scanned->text() == source.text) return scanned;

  scanned = std::make_shared<const ScannedFile>(source.text);
  lock.lock();
  if (MakeRoom(kBytesForEntry + scanned->bytes())) files_[key] = scanned;
  return scanned;
}

std::vector<HlslCache::InertDefinition> HlslCache::FindDefinitions(
    std::span<const Prefix> prefixes) {
  std::vector<InertDefinition> found;
  const std::lock_guard lock(mutex_);
  for (const Prefix& prefix : prefixes) {
    const auto entry = definitions_.find(prefix.hash);
    if (entry == definitions_.end() || entry->second.back().context_end > prefix.end) continue;
    found.insert(found.end(), entry->second.begin(), entry->second.end());
  }
  return found;
}

void HlslCache::AddDefinitions(std::span<const Prefix> prefixes,
                               std::span<const InertDefinition> definitions) {
  const std::lock_guard lock(mutex_);
  for (const Prefix& prefix : prefixes) {
    const auto beyond = std::ranges::find_if(definitions, [&](const InertDefinition& definition) {
      return definition.context_end > prefix.end;
    });
    const std::span<const InertDefinition> within(definitions.begin(), beyond);
    definitions = definitions.subspan(within.size());
    if (within.empty() || definitions_.contains(prefix.hash) ||
        !MakeRoom(kBytesForEntry + within.size_bytes())) {
      continue;
    }
    definitions_[prefix.hash].assign(within.begin(), within.end());
  }
}

}  // namespace umber
