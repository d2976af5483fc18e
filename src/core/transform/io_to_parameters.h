// Gives an entry point a flat signature, for a target that passes its stage's values so: a
// parameter for each input, and a struct with a member for each output. The entry point's lists of
// inputs and outputs then describe that signature.
//
// A function in IoForm::kParameters is wrapped, in the order and with the built-ins that the
// target's policy asks for.
//
//   fn @main(%in: $In) -> vec4<f32>   =>   fn @main(%uv, %position) -> $Outputs
//                                            %color = Call @main.1, (Construct %position, %uv)
//                                            Return (Construct %color)
//
// One in IoForm::kGlobals is rewritten, and has the signature that its source declared.
//
//   fn @main()                        =>   fn @main(%uv) -> $Outputs
//     %color = Call @main.1, (Load @uv)      %color = Call @main.1, %uv
//     Store @color, %color                   Return (Construct %color)
#ifndef UMBER_CORE_TRANSFORM_IO_TO_PARAMETERS_H_
#define UMBER_CORE_TRANSFORM_IO_TO_PARAMETERS_H_

#include <cstdint>
#include <vector>

#include "core/pass/pass_context.h"
#include "core/transform/stage_values.h"

namespace umber::core {

// The signature that is being built.
class FlatSignature {
 public:
  // Adds a built-in input, unless it has that one.
  void Need(Builtin builtin, TypeId type);
  // Absent if it has no such input.
  Value Parameter(Builtin builtin) const;

  void AddOutput(StageValue output, Value value);

 private:
  friend class ParameterIo;

  explicit FlatSignature(Module& module) : module_(module) {}

  Module& module_;
  std::vector<StageValue> inputs_;
  std::vector<StageValue> outputs_;
  Parts results_;
};

// What differs between such targets.
class ParameterIoPolicy {
 public:
  // Inputs are sorted by this, as outputs are. No two have the same.
  virtual uint64_t PlaceOf(const IoAttributes& attributes) const = 0;
  virtual bool Has(Builtin input) const = 0;
  // Asks for the inputs that it needs besides the shader's own.
  virtual void AddNeeds(FlatSignature& signature) = 0;
  // The value that the shader gets. `parameter` is absent for a built-in that the target lacks.
  virtual Value Input(Builder& b, const FlatSignature& signature, const StageValue& input,
                      Value parameter) = 0;
  // Adds any number of outputs for one of the shader's.
  virtual void Output(Builder& b, FlatSignature& signature, const StageValue& output,
                      Value result) = 0;

 protected:
  ~ParameterIoPolicy() = default;
};

// The stage must be vertex, fragment or compute.
void IoToParameters(PassContext& context, EntryPoint& entry_point, ParameterIoPolicy& policy);

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_IO_TO_PARAMETERS_H_
