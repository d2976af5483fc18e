// One call of a built-in function or method, with its arguments evaluated, and the functions that
// lower each group of Actions.
#ifndef UMBER_HLSL_READER_LOWER_INTRINSICS_CALL_H_
#define UMBER_HLSL_READER_LOWER_INTRINSICS_CALL_H_

#include <cstdint>
#include <optional>
#include <span>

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
  Value operator[](uint32_t position) const { return values_[position]; }
  std::span<const Value> values() const { return values_; }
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
  void Write(uint32_t position, Value value) const {
    f.StoreConverted(PlaceOf(position), value, parameter(position).type);
  }

  // An integer argument's value. Reports one that is not constant.
  std::optional<int64_t> Constant(uint32_t position) const;

  // Reports that the function, whose name starts the message, is misused. Gives a result to go on
  // with.
  UMBER_COLD Value Refuse(std::string_view reason) const;

  FunctionLowering& f;
  FoldingBuilder& b;
  const Expr& expression;
  const IntrinsicRow& row;
  const TypeId type;  // Of the result.
  Value object;       // Of a method. A ray query's is a pointer.

 private:
  absl::InlinedVector<Value, IntrinsicRow::kMaxParameters> values_;
  absl::InlinedVector<Place, 3> places_;
};

// Joins with `op` what `map` makes of each of a matrix's rows. Any other value is one row.
Value FoldRows(FoldingBuilder& b, Op op, Value value, absl::FunctionRef<Value(Value row)> map);

// Calls `component` for each scalar of `type`, with those scalars of up to two operands of its
// shape.
using ComponentFunction = absl::FunctionRef<Value(Value first, Value second)>;
Value ByComponents(FoldingBuilder& b, TypeId type, Value first, Value second,
                   ComponentFunction component);

Value LowerMath(const BuiltinCall& call);
Value LowerLinearAlgebra(const BuiltinCall& call);
Value LowerBits(const BuiltinCall& call);
Value LowerWave(const BuiltinCall& call);
Value LowerSynchronization(const BuiltinCall& call);
Value LowerTextureMethod(const BuiltinCall& call);
Value LowerBufferMethod(const BuiltinCall& call);
Value LowerByteAccess(const BuiltinCall& call);
Value LowerRay(const BuiltinCall& call);
Value LowerVulkan(const BuiltinCall& call);
Value LowerTessellationFactors(const BuiltinCall& call);
// In interface/stages/, since they write a stage's outputs.
Value LowerStreamMethod(const BuiltinCall& call);
Value LowerSetMeshOutputCounts(const BuiltinCall& call);
Value LowerDispatchMesh(const BuiltinCall& call);

// A subscript means the first level or sample.
core::TextureOperands OperandsOfTexel(FoldingBuilder& b, const Place& texel);
// A structured buffer's element.
Place ElementOf(FunctionLowering& f, Value buffer, const Type* buffer_type, Value index);
// What `Get` or `vk::RawBufferLoad` reads.
Place LocateInDeviceMemory(const BuiltinCall& call);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTRINSICS_CALL_H_
