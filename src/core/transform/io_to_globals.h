// Gives each input and output of an entry point a global, for a target whose entry points have no
// parameters and no result. It wraps the entry point's function in one that copies them.
//
//   fn @main(%uv) -> vec4<f32>   =>   fn @main()
//                                       %uv = Load @uv
//                                       %color = Call @main.1, %uv
//                                       Store @color, %color
#ifndef UMBER_CORE_TRANSFORM_IO_TO_GLOBALS_H_
#define UMBER_CORE_TRANSFORM_IO_TO_GLOBALS_H_

#include "core/ir/builder.h"

namespace umber::core {

// What differs between such targets. By itself, it lacks only the linear indices.
class GlobalIoPolicy {
 public:
  virtual ~GlobalIoPolicy() = default;

  // Changes a value's type and attributes to its variable's. The type may get another scalar, or
  // become an array of one.
  virtual void Adapt(Builder& /*b*/, StageValue& /*value*/, Space /*space*/) const {}
  // The value of a built-in input that the target lacks. Absent for one that it has.
  virtual Value Compute(Builder& b, Builtin builtin) const;
  // Runs after the shader's own outputs are stored.
  virtual void Finish(Builder& /*b*/) const {}

  // A built-in has only one variable, however often it is loaded.
  Value LoadBuiltin(Builder& b, Builtin builtin, TypeId type) const;
  Value LoadInput(Builder& b, const StageValue& input) const;
  void StoreOutput(Builder& b, const StageValue& output, Value value) const;

 private:
  Value PointerTo(Builder& b, StageValue value, Space space) const;
};

// The live global of a built-in input, or absent.
Value FindInputVariable(const Module& module, Builtin builtin);

// Leaves an entry point that is in IoForm::kGlobals as it is.
void IoToGlobals(Module& module, EntryPoint& entry_point, const GlobalIoPolicy& policy);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_IO_TO_GLOBALS_H_
