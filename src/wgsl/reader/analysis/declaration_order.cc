#include "wgsl/reader/analysis/declaration_order.h"

#include <span>

#include "base/concat.h"

namespace umber::wgsl::reader {
namespace {

struct Visit {
  uint32_t declaration;
  uint32_t next_mention;
};

// Each visit in `cycle` has just followed a mention, and the last leads back to the first.
void ReportCycle(const Syntax& syntax, std::span<const Visit> cycle, const Symbols& symbols,
                 Diagnostics& diagnostics) {
  constexpr size_t kMaxNotes = 8;
  const Declaration& first = syntax.declarations[cycle.front().declaration];
  const bool is_function = first.kind == NodeKind::kFunction;
  diagnostics.Error(first.span, Concat("'", symbols[first.name], "' depends on itself",
                                       is_function ? "; WGSL has no recursion" : ""));
  for (const Visit& visit : cycle.first(std::min(cycle.size(), kMaxNotes))) {
    const Mention& mention = syntax.mentions[visit.next_mention - 1];
    diagnostics.Note(Span::At(mention.location),
                     Concat("'", symbols[syntax.declarations[visit.declaration].name], "' uses '",
                            symbols[mention.name], "' here"));
  }
}

std::vector<uint32_t> IndexByName(const Syntax& syntax, const Symbols& symbols,
                                  Diagnostics& diagnostics) {
  std::vector<uint32_t> by_name(syntax.words.size(), kUndeclared);
  for (uint32_t i = 0; i < syntax.declarations.size(); ++i) {
    const Declaration& declaration = syntax.declarations[i];
    uint32_t& entry = by_name[Index(declaration.name)];
    if (entry == kUndeclared || declaration.name == Symbol::kNone) {
      entry = i;
      continue;
    }
    diagnostics
        .Error(declaration.span, Concat("'", symbols[declaration.name], "' is already declared"))
        .Note(syntax.declarations[entry].span, "it was first declared here");
  }
  return by_name;
}

}  // namespace

DeclarationOrder OrderDeclarations(const Syntax& syntax, const Symbols& symbols,
                                   Diagnostics& diagnostics) {
  const auto count = static_cast<uint32_t>(syntax.declarations.size());
  DeclarationOrder order = {IndexByName(syntax, symbols, diagnostics), {}};
  order.sorted.reserve(count);

  // While a declaration is being visited, its state is its place on the stack.
  constexpr uint32_t kUnvisited = ~uint32_t{0};
  constexpr uint32_t kSorted = kUnvisited - 1;
  std::vector<uint32_t> states(count, kUnvisited);
  std::vector<Visit> stack;
  const auto begin_visit = [&](uint32_t declaration) {
    states[declaration] = static_cast<uint32_t>(stack.size());
    stack.push_back({declaration, syntax.declarations[declaration].first_mention});
  };

  for (uint32_t root = 0; root < count; ++root) {
    if (states[root] == kUnvisited) begin_visit(root);
    while (!stack.empty()) {
      Visit& visit = stack.back();
      if (visit.next_mention == syntax.declarations[visit.declaration].end_mention) {
        states[visit.declaration] = kSorted;
        order.sorted.push_back(visit.declaration);
        stack.pop_back();
        continue;
      }
      const uint32_t used = order.by_name[Index(syntax.mentions[visit.next_mention++].name)];
      if (used == kUndeclared || states[used] == kSorted) continue;
      if (states[used] == kUnvisited) {
        begin_visit(used);
      } else {
        ReportCycle(syntax, std::span(stack).subspan(states[used]), symbols, diagnostics);
      }
    }
  }
  return order;
}

}  // namespace umber::wgsl::reader
