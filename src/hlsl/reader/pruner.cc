#include "hlsl/reader/pruner.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/hash/hash.h"
#include "base/intern_index.h"
#include "base/room.h"

namespace umber::hlsl::reader {
namespace {

// Of all that parsing and checking depend on besides the tokens. The stage is not among it: the
// checker counts a look at that as an effect.
uint64_t HashSettings(const HlslReadOptions& options, std::span<const PackMatrix> pragmas) {
  const std::string_view model =
      std::string_view{options.profile}.substr(options.profile.find('_'));
  uint64_t hash =
      absl::HashOf(model, options.version, options.enable_16bit_types, options.row_major_matrices,
                   options.finite_math_only, options.for_spirv, options.vulkan.layout,
                   options.limits.nesting, options.limits.type_bytes);
  for (const PackMatrix& pragma : pragmas) hash = absl::HashOf(hash, pragma.from, pragma.order);
  return hash;
}

}  // namespace

Pruner::Pruner(const HlslReadOptions& options, std::span<const Token> tokens,
               std::span<const PackMatrix> pragmas, Symbols& symbols)
    : options_(options), tokens_(tokens), symbols_(symbols) {
  // Symbols' numbers differ between reads, so it is their texts that count.
  const Room<uint64_t> texts(symbols.size());
  for (uint32_t i = 0; i < symbols.size(); ++i) {
    const std::string_view text = symbols[Symbol{i}];
    texts[i] = absl::HashOf(absl::string_view(text.data(), text.size()));
  }
  const auto add = [texts = texts.data()](uint64_t hash, const Token& token) {
    return HashMix(hash, texts[Index(token.symbol)] + Index(token.kind));
  };
  uint64_t hash = HashSettings(options, pragmas);
  const auto last_brace =
      std::ranges::find(tokens.rbegin(), tokens.rend(), TokenKind::kCloseBrace, &Token::kind);
  for (const Token *token = tokens.data(), *end = token + (tokens.rend() - last_brace);
       token != end;) {
    while (token->kind != TokenKind::kCloseBrace) hash = add(hash, *token++);
    hash = add(hash, *token++);
    const auto next = static_cast<uint32_t>(token - tokens.data());
    prefixes_.push_back({TokenId{next}, hash});
    if (token->kind == TokenKind::kSemicolon)
      prefixes_.push_back({TokenId{next + 1}, add(hash, *token)});
  }
}

std::vector<InertDefinition> Pruner::FindUnnamed() const {
  std::vector<InertDefinition> definitions = options_.cache->FindDefinitions(prefixes_);
  if (definitions.empty()) return {};
  const Symbol entry_point = symbols_.Intern(options_.entry_point);

  // For each name, a list of its definitions, by their positions from 1. It is emptied once it is
  // met.
  std::vector<uint32_t> first(symbols_.size());
  std::vector<uint32_t> next(definitions.size());
  const auto first_of = [&](const InertDefinition& definition) -> uint32_t& {
    return first[Index(tokens_[Index(definition.name)].symbol)];
  };
  std::vector<std::pair<TokenId, TokenId>> unsearched;
  TokenId gap{0};
  for (uint32_t i = 0; i < definitions.size(); ++i) {
    next[i] = std::exchange(first_of(definitions[i]), i + 1);
    unsearched.emplace_back(std::exchange(gap, definitions[i].end), definitions[i].begin);
  }
  unsearched.emplace_back(gap, TokenId{static_cast<uint32_t>(tokens_.size())});

  const auto meet = [&](Symbol name) {
    for (uint32_t i = std::exchange(first[Index(name)], 0); i != 0; i = next[i - 1])
      unsearched.emplace_back(definitions[i - 1].begin, definitions[i - 1].end);
  };
  meet(entry_point);
  while (!unsearched.empty()) {
    const auto [begin, end] = unsearched.back();
    unsearched.pop_back();
    for (const Token& token : tokens_.first(Index(end)).subspan(Index(begin))) {
      if (first[Index(token.symbol)] != 0) meet(token.symbol);
    }
  }
  std::erase_if(definitions,
                [&](const InertDefinition& definition) { return first_of(definition) == 0; });
  return definitions;
}

}  // namespace umber::hlsl::reader
