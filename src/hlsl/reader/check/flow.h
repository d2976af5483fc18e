// Finds what control can reach in a checked body. As in DXC, a constant condition rules a branch
// out, a call always returns, and an enum holds only its enumerators.
#ifndef UMBER_HLSL_READER_CHECK_FLOW_H_
#define UMBER_HLSL_READER_CHECK_FLOW_H_

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "hlsl/reader/check/work.h"
#include "hlsl/reader/program/statement.h"

namespace umber::hlsl::reader {

class Flow {
 public:
  // Gives the value of a constant integer or bool.
  using Fold = absl::FunctionRef<std::optional<int64_t>(const Expr&)>;
  // `is_narrowed` says that a field, swizzle or index is applied to the element.
  using IndexVisitor = absl::FunctionRef<void(const Expr& index, bool is_narrowed)>;

  // `visit`, if there is one, is shown each kIndex that can be evaluated.
  Flow(Work& work, Fold fold, std::optional<IndexVisitor> visit)
      : work_(work), fold_(fold), visit_(visit) {}

  // Whether control can run off the end of the list.
  bool WalkList(const Stmt* first);
  void WalkExpression(const Expr* root);

 private:
  struct Jumps {
    bool breaks = false;
    bool continues = false;
  };

  // Each returns whether control can go on to the next statement.
  bool WalkStatement(const Stmt& statement);
  bool WalkIf(const Stmt& statement);
  bool WalkLoop(const Stmt& loop);
  bool WalkSwitch(const Stmt& statement);

  // Walks a condition, and gives its value if that is always the same.
  std::optional<bool> Test(const Expr* condition);
  std::optional<bool> TruthOf(const Expr& condition);

  Work& work_;
  Fold fold_;
  std::optional<IndexVisitor> visit_;
  Jumps jumps_;  // Those reached so far in the innermost loop or switch.
};

// A quick test that spares most functions the walk: whether the list itself holds a `return`.
inline bool HasReturn(const Stmt* first) {
  while (first != nullptr && first->kind != StmtKind::kReturn) first = first->next;
  return first != nullptr;
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_FLOW_H_
