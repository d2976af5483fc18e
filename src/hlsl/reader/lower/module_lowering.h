// What the lowering of all functions shares: types, globals, constants, and the functions that
// calls have reached.
#ifndef UMBER_HLSL_READER_LOWER_MODULE_LOWERING_H_
#define UMBER_HLSL_READER_LOWER_MODULE_LOWERING_H_

#include <memory>
#include <optional>

#include "core/ir/module.h"
#include "hlsl/reader/program/program.h"

namespace umber::hlsl {

class Globals;
class IrTypes;

class ModuleLowering {
 public:
  explicit ModuleLowering(Program& program);
  ~ModuleLowering();

  Program& program() const { return program_; }
  core::Module& ir() const { return program_.module; }
  Reporter& reporter() const { return program_.reporter; }
  IrTypes& types() const { return *types_; }
  // The external variables. Statics and groupshared variables are not among them.
  Globals& globals() const { return *globals_; }

  // The IR type of an HLSL type's values.
  core::TypeId TypeOf(const Type* type) const;

  // See Lowerer::Fold.
  std::optional<core::ConstId> Fold(const Expr& expression);

  // Lowers a function and all that it reaches, so that the statics which they use are known. An
  // entry point's wrapper does this first. It then builds a core::Function with a FunctionLowering
  // (InitializeStatics, Call), and gives that to `ir().AddFunction`.
  void Reach(const Function& function);

  // After the last entry point: lowers what the wrappers reached, reports recursion, puts the live
  // functions in order, and fills in each entry point's `functions` and adds to its `globals`.
  void Finish();

 private:
  Program& program_;
  std::unique_ptr<IrTypes> types_;
  std::unique_ptr<Globals> globals_;
};

}  // namespace umber::hlsl

#endif  // UMBER_HLSL_READER_LOWER_MODULE_LOWERING_H_
