// One call of a built-in function or method, with its arguments evaluated, and the functions that
// lower each group of Actions.
#ifndef UMBER_HLSL_READER_LOWER_INTRINSICS_CALL_H_
#define UMBER_HLSL_READER_LOWER_INTRINSICS_CALL_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "absl/container/inlined_vector.h"
#include "base/compiler.h"
#include "hlsl/reader/intrinsics/row.h"
#include "hlsl/reader/lower/function_lowering.h"

namespace umber::hlsl::reader {

class BuiltinCall {
 public:
  // Evaluates the object and the arguments in order. One that is written to is only located.
  BuiltinCall(FunctionLowering& f, const Expr& expression);

  uint32_t count() const { return static_cast<uint32_t>(values_.size()); }
  core::Value operator[](uint32_t position) const { return values_[position]; }
  std::span<const core::Value> values() const { return values_; }
  const Expr& argument(uint32_t position) const {
    return *expression.operands.last(count())[position];
  }
  const IntrinsicParameter& parameter(uint32_t position) const {
    return expression.intrinsic->parameters[position];
  }
  const Type* object_type() const { return expression.operand(0).type; }

  // Of an argument that is not passed in.
  const Place& PlaceOf(uint32_t position) const { return places_[values_[position].literal()]; }
  // Gives an `out` argument a value of its parameter's type.
  void Write(uint32_t position, core::Value value) const {
    f.StoreConverted(PlaceOf(position), value, parameter(position).type);
  }

  // An integer argument's value. Reports one that is not constant.
  std::optional<int64_t> Constant(uint32_t position) const;

  // Reports that the function, whose name starts the message, is misused. Gives a result to go on
  // with.
  UMBER_COLD core::Value Refuse(std::string_view reason) const;
  UMBER_COLD core::Value NotImplemented() const;

  FunctionLowering& f;
  FoldingBuilder& b;
  const Expr& expression;
  const IntrinsicRow& row;
  const core::TypeId type;  // Of the result.
  core::Value object;       // Of a method. A ray query's is a pointer.

 private:
  absl::InlinedVector<core::Value, IntrinsicRow::kMaxParameters> values_;
  absl::InlinedVector<Place, 3> places_;
};

// The row's operation, or `op`, on the arguments.
core::Value ApplyByRows(const BuiltinCall& call, core::Op op);

// Calls `component` for each scalar of `type`, with those scalars of up to two operands of its
// shape.
using ComponentFunction = absl::FunctionRef<core::Value(core::Value first, core::Value second)>;
core::Value ByComponents(FoldingBuilder& b, core::TypeId type, core::Value first,
                         core::Value second, ComponentFunction component);

// A vector's component, a matrix's row, or a scalar itself.
core::Value PartOf(FoldingBuilder& b, core::Value value, uint32_t index);

core::Value LowerMath(const BuiltinCall& call);
core::Value LowerLinearAlgebra(const BuiltinCall& call);
core::Value LowerBits(const BuiltinCall& call);
core::Value LowerWave(const BuiltinCall& call);
core::Value LowerSynchronization(const BuiltinCall& call);
core::Value LowerTextureMethod(const BuiltinCall& call);
core::Value LowerBufferMethod(const BuiltinCall& call);
core::Value LowerByteAccess(const BuiltinCall& call);
core::Value LowerRay(const BuiltinCall& call);
core::Value LowerVulkan(const BuiltinCall& call);
core::Value LowerTessellationFactors(const BuiltinCall& call);

// A structured buffer's element.
Place ElementOf(FunctionLowering& f, core::Value buffer, const Type* buffer_type,
                core::Value index);
// What `Get` or `vk::RawBufferLoad` reads.
Place LocateInDeviceMemory(const BuiltinCall& call);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTRINSICS_CALL_H_
