// Turns a checked program into core IR, for what its entry points reach.
#ifndef UMBER_HLSL_READER_LOWER_LOWER_H_
#define UMBER_HLSL_READER_LOWER_LOWER_H_

#include <memory>
#include <optional>

#include "hlsl/reader/program/program.h"

namespace umber::hlsl::reader {

class ModuleLowering;

class Lowerer {
 public:
  explicit Lowerer(Program& program);
  ~Lowerer();

  // The value of a constant expression, or nothing if it is not one. The checker calls this while
  // the program is still growing. It reports nothing, and adds no function or global.
  std::optional<core::ConstId> Fold(const Expr& expression);

  // The program must be whole, and have no errors. This may report more.
  void LowerEntryPoints();

 private:
  std::unique_ptr<ModuleLowering> lowering_;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_LOWER_H_
