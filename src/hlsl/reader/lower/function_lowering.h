// Turns expressions and statements into the IR of one function.
#ifndef UMBER_HLSL_READER_LOWER_FUNCTION_LOWERING_H_
#define UMBER_HLSL_READER_LOWER_FUNCTION_LOWERING_H_

#include <cstdint>
#include <span>
#include <vector>

#include "hlsl/reader/lower/folding_builder.h"
#include "hlsl/reader/lower/module_lowering.h"
#include "hlsl/reader/lower/place.h"

namespace umber::hlsl {

class FunctionLowering {
 public:
  // `function` must stay where it is, so it is not yet in the module.
  FunctionLowering(ModuleLowering& module, core::Function& function);

  ModuleLowering& module() const { return module_; }
  Program& program() const { return module_.program(); }
  FoldingBuilder& builder() { return builder_; }

  // The IR type of an HLSL type's values.
  core::TypeId TypeOf(const Type* type) const { return module_.TypeOf(type); }

  // Whether this is the checker's constant evaluator. If so, nothing may be reported or added to
  // the module, and an intrinsic is lowered only if it has arguments, all numeric and `in`.
  bool folding() const { return folding_; }

  // Something of this type to go on with, after an error or where the value is undefined.
  core::Value Unknown(core::TypeId type);

  // The value, which is absent if the type is void or string. An object's is its handle.
  core::Value Evaluate(const Expr& expression);
  core::Value EvaluateAs(const Expr& expression, const Type* type) {
    return Convert(Evaluate(expression), expression.type, type);
  }

  // What kCast does.
  core::Value Convert(core::Value value, const Type* from, const Type* to);
  // What kUnary and kBinary do. `type` is the operands'.
  core::Value Operate(Operator op, const Type* type, core::Value operand);
  core::Value Operate(Operator op, const Type* type, core::Value lhs, core::Value rhs);

  // Evaluates what an expression needs to be found, such as its indices. One that names no storage
  // is evaluated, and gives a place that holds its value.
  Place Locate(const Expr& expression);
  // Each of these narrows a place to one of its parts.
  void SelectField(Place& place, const Field& field);
  // An array's element, a vector's lane or a matrix's row.
  void SelectElement(Place& place, core::Value index);

  // The value has the type `TypeOf(place.type)`, whatever the memory's layout.
  core::Value Load(const Place& place);
  void Store(const Place& place, core::Value value);
  // For an `out` argument, which is located before the operation and written after it.
  void StoreConverted(const Place& place, core::Value value, const Type* from) {
    Store(place, Convert(value, from, place.type));
  }
  // Absent unless the place is whole and in memory.
  core::Value PointerTo(const Place& place);
  // Whether the place is a texel, or one lane of one, and so what an atomic needs of it is its
  // `root`, `texture` and `coordinates`.
  static bool IsTexel(const Place& place) { return place.kind == Place::Kind::kTexel; }

  // Between a value type and a laid-out type with the same tree of indices, either way.
  core::Value ChangeLayout(core::Value value, core::TypeId to);

  // Says that an index differs between invocations, and gives the value to use for it. Whatever is
  // computed from that and then picks a resource gets core::kNonUniform.
  core::Value MarkNonUniform(core::Value index);
  // Says that the arithmetic behind a value is `precise`.
  void MarkPrecise(core::Value value);

  // For an entry point's wrapper, after ModuleLowering::Reach: runs the initializers, in order.
  void InitializeStatics();
  // Calls a function that is not a method. An argument is a value of its parameter's type, or, if
  // PassesByPointer, a pointer to a whole variable of that type.
  core::Value Call(const Function& function, std::span<const core::Value> arguments, TokenId token);

 private:
  ModuleLowering& module_;
  FoldingBuilder builder_;
  bool folding_ = false;
};

// Whether the parameter is `out`, `inout`, `vk::ext_reference`, or of a type that cannot be copied.
bool PassesByPointer(const Variable& parameter);

}  // namespace umber::hlsl

#endif  // UMBER_HLSL_READER_LOWER_FUNCTION_LOWERING_H_
