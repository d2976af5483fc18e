// The variables that an application supplies: resources, $Globals, and push and specialization
// constants. All get their bindings, but each gets IR only when it is first used.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_GLOBALS_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_GLOBALS_H_

#include <memory>

#include "core/ir/builder.h"
#include "hlsl/reader/lower/interface/ir_types.h"

namespace umber::hlsl {

// How code reaches an external variable. It has one of the two.
struct External {
  // To a laid-out type in a buffer space, or to a handle or an array of them in the handle space.
  core::Value pointer = {};
  // Of the variable's value type: a specialization constant, or a struct or flattened array that is
  // built from several resources.
  core::Value value = {};
};

class Globals {
 public:
  Globals(Program& program, IrTypes& types);
  ~Globals();

  // Checks every external variable, and assigns bindings. The program must be whole.
  void Declare();

  // May add instructions, so the result is good only where they are visible.
  External Use(const Variable& variable, core::Builder& b);

  // Gives bindings to the counters that the module's functions need. Call it after lowering them.
  void Finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace umber::hlsl

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_GLOBALS_H_
