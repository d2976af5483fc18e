// Finds the definitions that a read can skip: those that an earlier read found to be inert, after
// the same tokens and with the same options, and that no code which is read names.
#ifndef UMBER_HLSL_READER_PRUNER_H_
#define UMBER_HLSL_READER_PRUNER_H_

#include <span>
#include <vector>

#include "hlsl/reader/cache.h"
#include "hlsl/reader/syntax/tree.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {

class Pruner {
 public:
  // The options must have a cache, and the tokens end with kEnd.
  Pruner(const HlslReadOptions& options, std::span<const Token> tokens,
         std::span<const PackMatrix> pragmas, Symbols& symbols);

  // In order.
  std::vector<InertDefinition> FindUnnamed() const;

  // After a read with no errors.
  void Remember(std::span<const InertDefinition> definitions) const {
    options_.cache->AddDefinitions(prefixes_, definitions);
  }

 private:
  const HlslReadOptions& options_;
  std::span<const Token> tokens_;
  Symbols& symbols_;
  std::vector<HlslCache::Prefix> prefixes_;  // Wherever a function or a class may end.
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PRUNER_H_
