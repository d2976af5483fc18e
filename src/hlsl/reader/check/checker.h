// Walks the syntax tree and builds the program. Each check_*.cc holds one group of the methods. It
// leaves names to NameLookup, templates to Templates and overloads to OverloadResolver.
//
// What has an error gets the error type, and nothing more is said about it.
//
// The walk recurses as deeply as the source nests. What is `noinline` here would otherwise add its
// locals to every level of that recursion.
#ifndef UMBER_HLSL_READER_CHECK_CHECKER_H_
#define UMBER_HLSL_READER_CHECK_CHECKER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/compiler.h"
#include "hlsl/reader/check/name_lookup.h"
#include "hlsl/reader/check/overload_resolver.h"
#include "hlsl/reader/check/site.h"
#include "hlsl/reader/inert_definition.h"
#include "hlsl/reader/program/literals.h"

namespace umber::hlsl::reader {

// Fills in the program. The definitions that the parser skipped count towards the limit on work. Of
// `inert`, it keeps those that are inert to check too.
void Check(Decls declarations, std::span<const PackMatrix> pragmas, size_t token_count,
           std::span<const InertDefinition> skipped, Program& program, Folder fold,
           std::vector<InertDefinition>& inert);

// What a term turned out to be: a value, or else a type or a template's stand-in.
struct TypeOrValue {
  QualifiedType type;
  const Expr* value = nullptr;
};

class Checker : CheckerPart {
 public:
  Checker(CheckState& state, std::span<const PackMatrix> pragmas, Folder fold);

  void CheckProgram(Decls declarations);

  // What its parts ask of it.
  std::optional<Entity> MakeBuiltin(std::string_view name);
  QualifiedType ResolveType(const Term& term);
  UMBER_NOINLINE TypeOrValue ResolveTerm(const Term& term);
  const Type* NumericInstance(bool is_matrix, TemplateArguments arguments, TokenId token);
  const Type* ObjectInstance(Object object, TemplateArguments given, TokenId token);
  bool RequireComplete(const Type* type, TokenId token);
  void NoteAliasAttributes(const Decl& decl, const Type* type);
  RecordInfo* NewRecord(Symbol name, TokenId token);
  VariableInfo* NewLazyVariable(Source source);
  void CheckStaticMemberDefinition(const Decl& decl);
  FunctionInfo* NewFunction(Source source, Scope* owner);
  bool ResolveSignature(FunctionInfo& function);
  bool ResolveSignature(FunctionInfo& function, const Decl& decl);
  void Define(FunctionInfo& function, Source definition);
  const Expr* Concrete(const Expr* expression);
  Expr* NewNumber(Number number, TokenId token);
  // It wraps if it does not fit.
  Expr* NewInteger(Basic basic, int64_t value, TokenId token) {
    return NewNumber({basic, ConvertNumber({Basic::kInt64, static_cast<uint64_t>(value)}, basic)},
                     token);
  }
  std::optional<int64_t> ConstantInteger(const Expr* expression, std::string_view what);

 private:
  struct Hints {
    core::Flags hint = 0;
    uint32_t unroll_count = 0;
  };

  struct Footprint {
    uint32_t effects;
    int64_t probes_left;
  };

  struct Faults {
    uint32_t errors;
    uint32_t bad_indices;
  };

  struct SpecializedSize {
    core::Value value;  // A constant or an override.
    uint64_t by_default;
  };

  // checker.cc
  Footprint TakeFootprint() const;
  uint64_t InertProbes(Footprint before, uint64_t probes = 1) const;
  Modifiers WithMatrixOrder(const Type* type, Modifiers modifiers, TokenId token) const;

  Expr* NewExpr(ExprKind kind, const Type* type, TokenId token) {
    return arena_.New(Expr{.kind = kind, .token = token, .type = type});
  }
  template <size_t kCount>
  Expr* NewExpr(ExprKind kind, const Type* type, TokenId token,
                const Expr* const (&operands)[kCount]) {
    const Exprs kept = *arena_.New(std::to_array(operands));
    return arena_.New(Expr{.kind = kind, .token = token, .type = type, .operands = kept});
  }
  // A copy of an expression, for another place in the source.
  Expr* CopyAt(const Expr& expression, TokenId token) {
    Expr* copy = arena_.New(expression);
    copy->token = token;
    return copy;
  }
  // A part of the first operand, which is a place if that is.
  template <size_t kCount>
  Expr* NewPart(ExprKind kind, const Type* type, TokenId token,
                const Expr* const (&operands)[kCount]) {
    Expr* part = NewExpr(kind, type, token, operands);
    part->is_place = operands[0]->is_place;
    part->writable = operands[0]->writable;
    return part;
  }

  // builtin_names.cc
  const Type* MakeBuiltinRecord(std::string_view name);
  Basic Available(Basic basic) const;

  // check_type.cc
  TypeOrValue ResolveIndexed(const Term& term, bool is_type);
  QualifiedType ResolveElaborated(const Term& name);
  QualifiedType ResolveDecltype(const Term& operand);
  const Type* ResolveUnsigned(const Term& term);
  const Type* ArrayOf(const Type* element, const Term& dimension, bool may_specialize);
  bool CheckObjectElement(Object object, const Type* element, TokenId token);
  bool RequireShallow(const Type* part, TokenId token);
  bool RequireValueType(const Type* type, TokenId token);

  // check_specialized_size.cc
  std::optional<SpecializedSize> Specialize(const Expr& size);
  const Type* SpecializedArrayOf(const Type* element, SpecializedSize size, TokenId token);
  const Expr* RefuseWholeSpecializedArray(const Expr* value, const Term& term);
  const Expr* UnlessWholeSpecializedArray(const Expr* value, const Term& term) {
    return value->type->specialized() ? RefuseWholeSpecializedArray(value, term) : value;
  }

  // check_attribute.cc
  std::span<const Attribute> CheckAttributes(AttributeList list, Site site) {
    return list.empty() ? std::span<const Attribute>() : CheckSomeAttributes(list, site);
  }
  std::span<const Attribute> CheckSomeAttributes(AttributeList list, Site site);
  std::optional<Attribute> CheckBracketed(const AttributeSyntax& syntax, Site site);
  std::optional<AttributeArgument> CheckAttributeArgument(const Term& term, ArgumentKind kind);
  std::optional<Attribute> CheckRegister(const AttributeSyntax& syntax, bool& names_stage);
  std::optional<Attribute> CheckPackOffset(const AttributeSyntax& syntax);

  // check_modifiers.cc
  void CheckModifiers(const Decl& decl, Site site, const Type* type) {
    if (decl.modifiers != 0) CheckSomeModifiers(decl, site, type);
  }
  void CheckSomeModifiers(const Decl& decl, Site site, const Type* type);

  // check_declaration.cc
  UMBER_NOINLINE void CheckDeclaration(const Decl& decl);
  void CheckNamespace(const Decl& decl);
  void CheckUsing(const Decl& decl);
  void CheckAlias(const Decl& decl);
  void CheckEnum(const Decl& decl);
  void CheckAssertion(const Decl& decl);

  // check_record.cc
  void CheckRecord(const Decl& decl);
  void DefineRecord(RecordInfo& record);
  void AddBase(const Term& base);
  void AddInherited(const Declaration& declaration, bool is_base, bool is_dependent);
  Field* AddField(Field field);
  void CheckField(const Decl& decl, QualifiedType type);
  void CheckBufferBlock(const Decl& decl);

  // check_variable.cc
  void CheckVariable(const Decl& decl);
  void CheckGlobalVariable(const Decl& decl);
  bool Prepare(VariableInfo& variable, TokenId use);
  void SetType(VariableInfo& variable, const Decl& decl, QualifiedType type);
  void Initialize(VariableInfo& variable, const Decl& decl);
  void CheckGlobal(const VariableInfo& variable);
  void AddGlobal(VariableInfo& variable);
  void DeclareVariable(VariableInfo& variable, TokenId token);

  // check_function.cc
  void CheckFunction(const Decl& decl);
  FunctionInfo* FindRedeclared(const FunctionInfo& function, Scope& owner);
  void List(FunctionInfo& function);
  void Request(FunctionInfo& function, TokenId use);
  void CheckBody(FunctionInfo& function);
  void CheckBodies(std::vector<FunctionInfo*>& functions);
  Faults CountFaults() const;
  bool CheckFlow(const Stmt* body, const Expr* initializer, Faults before);

  // check_statement.cc
  Stmt* AddStmt(StmtKind kind, TokenId token, const Expr* expression = nullptr);
  const Stmt* CheckBranch(const Statement* statement);
  void CheckStatement(const Statement& statement);
  void CheckItems(const Statement& block) {
    for (const Statement* item = block.body; item != nullptr; item = item->next)
      CheckStatement(*item);
  }
  void OpenLocalScope() { context_.scope = scopes_.New(ScopeKind::kLocal, context_.scope); }
  void CheckBlock(const Statement& block);
  UMBER_NOINLINE void CheckIf(const Statement& statement, core::Flags hint);
  UMBER_NOINLINE void CheckLoop(const Statement& statement, Hints hints);
  UMBER_NOINLINE void CheckSwitch(const Statement& statement, core::Flags hint);
  UMBER_NOINLINE void FinishSwitch(OpenSwitch& open, StmtList& body);
  bool HasEveryLabel(const Stmt* first, const EnumInfo& enumeration);
  UMBER_NOINLINE void CheckCase(const Statement& statement);
  UMBER_NOINLINE void CheckReturn(const Statement& statement);
  UMBER_NOINLINE Hints CheckHints(const Statement& statement);

  // check_usage.cc
  void WarnOfChangedLiteral(const Expr& literal, const Type* to);
  void WarnOfUnusedResult(const Expr& discarded);
  void WarnOfUnsetVariables(const FunctionInfo& function, size_t first_unset);

  // check_expression.cc
  const Expr* CheckExpression(const Term& term);
  UMBER_NOINLINE const Expr* CheckCondition(const Term& term);
  const Expr* CheckNumber(const Term& term);
  UMBER_NOINLINE const Expr* ReadNumber(const Term& term);
  UMBER_NOINLINE const Expr* CheckCharacter(const Term& term);
  UMBER_NOINLINE const Expr* CheckSizeOf(const Term& term);
  UMBER_NOINLINE const Expr* ValueOf(const Entity& entity, const Term& name);
  const Expr* UseVariable(VariableInfo& variable, TokenId token);
  const Expr* ImplicitObject(const Type* owner, const Term& name);
  std::optional<int64_t> FoldInteger(const Expr* expression);

  // check_access.cc
  UMBER_NOINLINE const Expr* MemberOf(const Expr* object, const Term& name);
  const Expr* FieldOf(const Expr* object, const Field& field, TokenId token);
  const Expr* Swizzle(const Expr* object, std::string_view letters, TokenId token);
  const Expr* CheckIndex(const Term& term);
  const Expr* IndexInto(const Expr* base, const Term& term);
  UMBER_NOINLINE const Expr* BuildIndex(const Term& term, const Expr* base, const Expr* index);
  std::optional<int64_t> IndexOutside(const Type* whole, const Expr* index);
  void ReportArrayIndex(const Expr& element, bool is_narrowed);
  UMBER_NOINLINE const Expr* LoadFromLevel(const Expr* texture, const Term& term, bool is_sample);
  const Expr* Contents(const Expr* object);
  UMBER_NOINLINE bool RequireWritable(const Expr* place, bool updates = false);
  bool RequireAssignable(const Expr* place, bool updates);

  // check_operator.cc
  UMBER_NOINLINE const Expr* BuildUnary(const Term& term, const Expr* operand);
  const Expr* CheckIncrement(const Term& term, const Expr* place);
  UMBER_NOINLINE const Expr* CheckBinary(const Term& term);
  const Expr* CheckAssignment(const Term& term, const Expr* place);
  UMBER_NOINLINE const Expr* BuildUpdate(const Term& term, const Expr* place, const Expr* value);
  UMBER_NOINLINE const Expr* Combine(const Term& term, const Expr* left, const Expr* right);
  const Expr* FoldLiterals(core::Op op, const Expr* left, const Expr* right);
  const Expr* CombineLogical(const Term& term, const Expr* left, const Expr* right);
  const Expr* Unscoped(const Expr* value);
  const Type* OperandType(const Term& term, core::Op op, const Expr* left, const Expr* right);
  const Expr* CheckConditional(const Term& term);
  UMBER_NOINLINE const Expr* BuildConditional(const Term& term, const Expr* condition,
                                              const Expr* a, const Expr* b);

  // check_call.cc
  UMBER_NOINLINE const Expr* CheckCall(const Term& term);
  std::optional<Exprs> CheckArguments(Terms terms, bool opens_blocks = false);
  UMBER_NOINLINE const Expr* CallValue(const Expr* value, Terms terms);
  UMBER_NOINLINE const Expr* CheckMethodCall(const Term& member, Terms terms);
  const Expr* CheckNamedCall(const Term& name, const Entity* found, Scope* qualifier, Terms terms);
  UMBER_NOINLINE const Expr* CallNamed(const CallSite& call, const Entity* found, Scope* qualifier);
  const Expr* CallOperator(std::string_view spelling, TokenId token, const Expr* object,
                           Exprs arguments);
  const Expr* CallConversion(const Expr* object, const Type* to, TokenId token);
  UMBER_NOINLINE const Expr* CallBest(const CallSite& call,
                                      std::span<const Entity* const> overloads);
  const Expr* BuildCall(const CallSite& call, FunctionInfo& function);
  UMBER_NOINLINE const Expr* CallIntrinsic(const CallSite& call,
                                           const IntrinsicRow* first_overload);
  const Expr* BuildIntrinsicCall(const CallSite& call, const IntrinsicCall& intrinsic);
  bool RequireCompleteArguments(const CallSite& call);
  const Expr* WithoutConst(const Expr* argument);
  const Expr* PassPlace(const Expr* argument, const Type* type, bool reads);

  // check_conversion.cc
  const Expr* WithRealType(const Expr* literal, Basic basic);
  const Expr* Retyped(const Expr* literal, Basic basic);
  using LiteralFunction = absl::FunctionRef<std::optional<Number>(Number)>;
  const Expr* MapLiterals(const Expr* literal, LiteralFunction apply);

  UMBER_NOINLINE const Expr* Convert(const Expr* expression, const Type* to);
  UMBER_NOINLINE const Expr* Cast(const Expr* expression, const Type* to, TokenId token);
  const Expr* BuildConversion(const Expr* expression, const Type* to, TokenId token);
  const Expr* CheckInitializer(const Term& term, const Type*& type);
  bool FlattenList(const Term& list, std::vector<const Expr*>& items);
  UMBER_NOINLINE const Expr* Construct(const Type* type, Exprs parts, TokenId token);
  UMBER_NOINLINE const Expr* CheckConstructor(const Type* type, Terms terms, TokenId token);

  Folder fold_;
  std::span<const PackMatrix> pragmas_;
  uint32_t version_;
  const Expr* error_;

  NameLookup names_;
  Templates templates_;
  OverloadResolver overloads_;

  // Bodies wait for the end of the outermost class, and instances' for the end of the source.
  std::vector<FunctionInfo*> pending_methods_;
  std::vector<FunctionInfo*> pending_instances_;
  std::vector<VariableInfo*> uninitialized_members_;

  std::vector<const VariableInfo*> unset_locals_;  // Those with no initializer, in the open bodies.

  const Term* specializable_ = nullptr;  // A type whose sizes may be specialization constants.
  const Term* indexed_ = nullptr;        // What the innermost index is applied to.

  // Recent numbers, by the low bits of their symbols. A source repeats a few of them very often.
  std::array<std::pair<Symbol, const Expr*>, 64> numbers_ = {};

  std::vector<const Term*> chain_;  // A stack of binary operators' terms.
  uint32_t bad_indices_ = 0;        // Constant indices outside arrays, reachable or not.
};

inline bool HasLiteralType(const Expr* expression) { return IsLiteral(expression->type->basic); }
inline bool IsLiteralConstant(const Expr* expression) {
  return expression->kind == ExprKind::kConstant && HasLiteralType(expression);
}
inline Number NumberOf(const Expr* literal) {
  return {literal->type->basic, literal->literal_bits};
}

bool SameParameters(const Function& a, const Function& b);
uint32_t DepthOf(const Type* type);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_CHECKER_H_
