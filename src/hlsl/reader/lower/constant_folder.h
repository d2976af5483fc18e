// Evaluates constant expressions, by lowering them into a function that is thrown away.
#ifndef UMBER_HLSL_READER_LOWER_CONSTANT_FOLDER_H_
#define UMBER_HLSL_READER_LOWER_CONSTANT_FOLDER_H_

#include <cstdint>
#include <vector>

#include "base/intern_index.h"
#include "hlsl/reader/lower/function_lowering.h"

namespace umber::hlsl::reader {

class ConstantFolder {
 public:
  explicit ConstantFolder(ModuleLowering& module) : lowering_(module, scratch_, this) {}

  // A constant, or absent.
  Value Fold(const Expr& expression);

  // The constant that a variable always holds. If it has not been worked out yet, this is absent,
  // and Fold tries again when it has: a chain of variables may be too long to recurse over.
  Value KnownValue(const Variable& variable);

  // Once the program is whole, a static that nothing writes is as good as `const`.
  void TrustUnwrittenStatics();

 private:
  struct Entry {
    const Variable* variable;
    Value value = {};
    bool started = false;
  };

  Value Try(const Expr& expression);
  void FoldMissing();

  core::Function scratch_;
  FunctionLowering lowering_;
  bool program_is_whole_ = false;
  std::vector<Entry> entries_;
  InternIndex index_;
  std::vector<uint32_t> missing_;  // A stack of entries.
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_CONSTANT_FOLDER_H_
