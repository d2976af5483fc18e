// What reads of HLSL learn for later ones. Any number of threads may use it at once.
#ifndef UMBER_HLSL_READER_CACHE_H_
#define UMBER_HLSL_READER_CACHE_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hlsl/reader/inert_definition.h"
#include "hlsl/reader/preprocessor/scanned_file.h"

namespace umber {

class HlslCache {
 public:
  using InertDefinition = hlsl::reader::InertDefinition;
  using ScannedFile = hlsl::reader::ScannedFile;

  // The tokens before `end`, and the options that they are read with.
  struct Prefix {
    hlsl::reader::TokenId end;
    uint64_t hash;
  };

  explicit HlslCache(size_t max_bytes) : max_bytes_(max_bytes) {}

  // Null the first time that a file is seen, since most that are read only once would not repay it.
  std::shared_ptr<const ScannedFile> Scan(const SourceFile& source);

  // The definitions whose contexts are these prefixes, in order.
  std::vector<InertDefinition> FindDefinitions(std::span<const Prefix> prefixes);
  // Both lists are in order. Each definition is kept under the shortest prefix that has its
  // context.
  void AddDefinitions(std::span<const Prefix> prefixes,
                      std::span<const InertDefinition> definitions);

 private:
  // Returns whether that much can be kept. If the cache is full, it forgets everything first.
  bool MakeRoom(size_t bytes);

  const size_t max_bytes_;
  std::mutex mutex_;  // Guards what follows.
  size_t bytes_ = 0;
  // By a fingerprint of the text, which is compared too.
  absl::flat_hash_map<uint64_t, std::shared_ptr<const ScannedFile>> files_;
  absl::flat_hash_map<uint64_t, std::vector<InertDefinition>> definitions_;
};

}  // namespace umber

#endif  // UMBER_HLSL_READER_CACHE_H_
