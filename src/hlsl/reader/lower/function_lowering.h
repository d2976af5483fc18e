// Turns expressions and statements into the IR of one function.
//
// It recurses as deeply as the source nests. What is `noinline` here would otherwise add its locals
// to every level of that recursion.
#ifndef UMBER_HLSL_READER_LOWER_FUNCTION_LOWERING_H_
#define UMBER_HLSL_READER_LOWER_FUNCTION_LOWERING_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/compiler.h"
#include "hlsl/reader/lower/folding_builder.h"
#include "hlsl/reader/lower/module_lowering.h"
#include "hlsl/reader/lower/place.h"

namespace umber::hlsl::reader {

class ConstantFolder;

class FunctionLowering {
 public:
  // `function` must stay where it is, so it is not yet in the module.
  FunctionLowering(ModuleLowering& module, core::Function& function,
                   ConstantFolder* folder = nullptr)
      : module_(module), builder_(module.ir(), function), folder_(folder) {}

  ModuleLowering& module() const { return module_; }
  Program& program() const { return module_.program(); }
  Reporter& reporter() const { return module_.reporter(); }
  FoldingBuilder& builder() { return builder_; }

  // The IR type of an HLSL type's values.
  TypeId TypeOf(const Type* type) const { return module_.TypeOf(type, token_); }

  // Whether this is the checker's constant evaluator. If so, nothing may be reported or added to
  // the module, and an intrinsic is lowered only if it has arguments, all numeric and `in`.
  bool folding() const { return folder_ != nullptr; }

  // Something of this type to go on with, after an error or where the value is undefined.
  UMBER_NOINLINE Value Unknown(TypeId type);

  // The value, which is absent if the type is void or string. An object's is its handle.
  Value Evaluate(const Expr& expression);

  // What kCast does.
  UMBER_NOINLINE Value Convert(Value value, const Type* from, const Type* to);
  // What kUnary and kBinary do. `type` is the operands'.
  UMBER_NOINLINE Value Operate(Op op, const Type* type, Value operand);
  UMBER_NOINLINE Value Operate(Op op, const Type* type, Value lhs, Value rhs);

  // Evaluates what an expression needs to be found, such as its indices. One that names no storage
  // is evaluated, and gives a place that holds its value.
  Place Locate(const Expr& expression);
  // Each of these narrows a place to one of its parts.
  UMBER_NOINLINE void SelectField(Place& place, const Field& field);
  // An array's element, a vector's component or a matrix's row.
  UMBER_NOINLINE void SelectElement(Place& place, Value index);

  // The value has the type `TypeOf(place.type)`, whatever the memory's layout.
  UMBER_NOINLINE Value Load(const Place& place);
  void Store(const Place& place, Value value);
  // For an `out` argument, which is located before the operation and written after it.
  void StoreConverted(const Place& place, Value value, const Type* from) {
    Store(place, Convert(value, from, place.type));
  }
  // Absent unless the place is whole and in memory.
  Value PointerTo(const Place& place);

  // A record from one value for each of its fields, bit-fields too.
  Value BuildRecord(const Type* type, std::span<const Value> fields);

  // Between a value type and a laid-out type with the same tree of indices, either way.
  Value ChangeLayout(Value value, TypeId to);

  // Says that an index differs between invocations, and gives the value to use for it. Whatever
  // resource depends on that gets core::kNonUniform, once all functions are lowered.
  Value MarkNonUniform(Value index);
  // Says that the arithmetic behind a value is `precise`.
  void MarkPrecise(Value value);
  // Marks a result whose type has minimum precision, unless it was computed before
  // `first_position`, and so may be wanted in full.
  Value Relax(const Type* type, Value value, uint32_t first_position);

  // For an entry point's wrapper, after ModuleLowering::Reach: runs the initializers, in order.
  void InitializeStatics();
  // Calls a function that is not a method. An argument is a value of its parameter's type, or, if
  // PassesByPointer, a pointer to a whole variable of that type.
  Value Call(const Function& function, std::span<const Value> arguments, TokenId token);

  // Lowers a function's whole body. `parameters` has the IR types of `this`, if it is a method, and
  // of its parameters. One that returns a ray query has a pointer to that as well.
  void LowerBody(const Function& function, std::span<const TypeId> parameters);

  // Says where the next instructions come from.
  void At(TokenId token) {
    token_ = token;
    if (!folding()) builder_.set_location(program().reporter.Offset(token));
  }
  // Draws on the module's budget for code that grows faster than its source.
  bool Spend(uint64_t units) {
    return module_.Spend(units, folding() ? std::nullopt : std::optional(token_));
  }

 private:
  struct Argument;

  bool HoldsPointer(Value value) const {
    return value.is_local() ? IsPointer(builder_.body().type(value.local())) : value.is_global();
  }

  // lower_expressions.cc
  Value EvaluateChain(const Expr& expression);
  Value ContinueChain(const Expr& link, Value first);
  Value EvaluateOther(const Expr& expression);
  UMBER_NOINLINE Value ShortCircuit(const Expr& expression, Value first);
  UMBER_NOINLINE Value Conditional(const Expr& expression);
  UMBER_NOINLINE Value Select(const Expr& expression);
  UMBER_NOINLINE Value EvaluateThroughPlace(const Expr& expression);
  void Intrinsic(const Expr& call, Place& place);
  // Gives the expression's value, and sets `place` to what it wrote.
  Value Assign(const Expr& expression, Place& place);
  Value AssignTo(const Expr& expression, const Expr& target, Value value, Place& place);
  UMBER_NOINLINE Value Update(const Expr& expression, const Place& place, Value value);
  UMBER_NOINLINE void Discard(const Expr& expression);

  // lower_operators.cc
  bool AffordOperation(const Type* type);
  Value Shift(Op op, Value value, Value count);
  Value Multiply(TypeId type, Value lhs, Value rhs);

  // lower_conversions.cc
  Value ConvertNumbers(Value value, const Type* from, const Type* to);
  Value ConvertObject(Value value, const Type* from, const Type* to);
  Value Fill(Value scalar, const Type* from, const Type* to);
  UMBER_NOINLINE Value Construct(const Expr& expression);

  // lower_places.cc
  void LocateInto(const Expr& expression, Place& place);
  UMBER_NOINLINE void LocateUnknown(const Expr& expression, Place& place);
  UMBER_NOINLINE void LocateVariable(const Variable& variable, Place& place);
  void Initialize(const Variable& variable);
  UMBER_NOINLINE void LocateContents(const Expr& expression, Place& place);
  UMBER_NOINLINE void SelectComponents(Place& place, uint32_t components, const Type* type);
  void PushIndex(Place& place, Value index);
  Value LoadWhole(const Place& place, const Type* type);
  Value LoadAs(Value pointer, TypeId type);
  Value LoadComponents(const Place& place);
  void StoreAt(Value pointer, Value value);
  void StoreComponents(const Place& place, Value value);
  void StoreTexelPart(const Place& place, Value value);

  // lower_calls.cc
  UMBER_NOINLINE Value LowerCall(const Expr& call, Value query = {});
  UMBER_NOINLINE Value FinishCall(const Expr& call, std::span<Argument> arguments, Value query);
  UMBER_NOINLINE Value CallWithoutBody(const Expr& call);
  void PassObject(const Function& function, std::span<Argument> arguments);
  void PassPlace(const Function& function, const Variable& parameter, Argument& argument,
                 std::span<const Argument> all);
  void PassCopy(Argument& argument, const Type* type, bool copy_in, bool copy_out);
  Value RootOf(const Place& place) const;

  // lower_queries.cc
  UMBER_NOINLINE void LocateReturnedQuery(const Expr& call, Place& place);
  UMBER_NOINLINE void BuildQuery(const Expr& source, Value query);
  UMBER_NOINLINE bool DeclareQuery(const Variable& variable);

  // lower_statements.cc
  void LowerList(const Stmt* first);
  void LowerStatement(const Stmt& statement);
  UMBER_NOINLINE void Declare(const Variable& variable);
  void Bind(const Variable& variable, Value value);
  // An absent target stands for the function itself.
  void Annotate(const Declaration& declaration, Value target);
  void InitializeOnce(const Variable& variable);
  UMBER_NOINLINE void LowerIf(const Stmt& statement);
  UMBER_NOINLINE void LowerLoop(const Stmt& statement);
  UMBER_NOINLINE void LowerSwitch(const Stmt& statement);
  UMBER_NOINLINE void HoistVariables(const Stmt* first);
  const Stmt* LowerCaseBody(const Stmt* first, bool through_labels);
  UMBER_NOINLINE void LowerReturn(const Stmt& statement);
  void Jump(Op op);

  ModuleLowering& module_;
  FoldingBuilder builder_;
  ConstantFolder* folder_;
  TokenId token_ = TokenId::kNone;

  const Function* function_ = nullptr;
  // Each is the variable's value if nothing writes it, and otherwise a pointer to it.
  std::vector<Value> locals_;  // By `Variable::index`.
  Value this_;
  Value result_query_;  // Points to the ray query that the function returns.
  bool reachable_ = true;
  bool has_break_ = false;          // Of the innermost loop or switch, so far.
  bool has_continue_ = false;       // Of the innermost loop, so far.
  std::vector<const Expr*> chain_;  // The operators and casts whose first operands are under way.
};

inline bool IsReturnedQuery(const Expr& expression) {
  return expression.kind == ExprKind::kCall && expression.type->Is(Object::kRayQuery);
}

// Whether the parameter is `out`, `inout`, `groupshared` or `vk::ext_reference`, or has a type that
// cannot be copied.
bool PassesByPointer(const Variable& parameter);

// In intrinsics/.
// Each gives the place of the expression's value, so that only the part wanted need be read.
UMBER_NOINLINE void LocateIntrinsic(FunctionLowering& f, const Expr& call, Place& place);
UMBER_NOINLINE void LocateSubscript(FunctionLowering& f, const Expr& subscript, Place& place);

// The whole texel of a Place::Kind::kTexel, as a value of its texture's element type.
Value LoadTexel(FunctionLowering& f, const Place& place);
void StoreTexel(FunctionLowering& f, const Place& place, Value value);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_FUNCTION_LOWERING_H_
