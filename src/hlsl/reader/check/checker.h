// Walks the syntax tree and builds the program. A template is instantiated by walking its tree
// again, in a scope that binds its parameters. Each .cc file holds one group of the methods.
//
// What has an error gets the error type, and nothing more is said about it.
//
// The walk recurses as deeply as the source nests. What is `noinline` here would otherwise add its
// locals to every level of that recursion.
#ifndef UMBER_HLSL_READER_CHECK_CHECKER_H_
#define UMBER_HLSL_READER_CHECK_CHECKER_H_

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/concat.h"
#include "hlsl/reader/check/check.h"
#include "hlsl/reader/check/conversions.h"
#include "hlsl/reader/check/generality.h"
#include "hlsl/reader/check/literals.h"
#include "hlsl/reader/check/scopes.h"
#include "hlsl/reader/program/site.h"

namespace umber::hlsl::reader {

using Exprs = std::span<const Expr* const>;

class Checker {
 public:
  Checker(std::span<const PackMatrix> pragmas, size_t token_count, Program& program,
          Lowerer& lowerer);

  void CheckProgram(Decls declarations);

 private:
  friend class Deduction;

  // A list of statements that is being built.
  class Block {
   public:
    Block() = default;
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;

    void Append(Stmt* stmt) {
      *end_ = stmt;
      end_ = &stmt->next;
    }
    const Stmt* first() const { return first_; }

   private:
    const Stmt* first_ = nullptr;
    const Stmt** end_ = &first_;
  };

  // The fields of the struct or buffer block that is being defined.
  struct OpenRecord {
    RecordInfo& record;
    std::span<Field> room;
    const Expr* block = nullptr;  // A buffer block's contents.
  };

  struct OpenSwitch {
    const Type* selector;
    std::vector<Stmt*> stmts = {};
  };

  struct Context {
    Scope* scope = nullptr;
    const Instantiation* instantiation = nullptr;
    FunctionInfo* function = nullptr;
    Block* block = nullptr;  // Where statements go.
    OpenRecord* record = nullptr;
    OpenSwitch* labels = nullptr;  // Where a label may stand.
    bool in_loop = false;
    bool in_switch = false;
    bool unevaluated = false;   // In `sizeof` or `decltype`.
    bool substituting = false;  // An error only rules out a template, and is not reported.
  };

  // Puts the context back when it ends.
  class ContextChange {
   public:
    explicit ContextChange(Checker& checker) : checker_(checker), outer_(checker.context_) {}
    ContextChange(Checker& checker, const Context& context) : ContextChange(checker) {
      checker.context_ = context;
    }
    ~ContextChange() { checker_.context_ = outer_; }
    ContextChange(const ContextChange&) = delete;
    ContextChange& operator=(const ContextChange&) = delete;

   private:
    Checker& checker_;
    Context outer_;
  };

  // One step of recursion. It is false, after an error, once depth or work passes its limit.
  class Step {
   public:
    Step(Checker& checker, TokenId token, uint32_t levels = 1)
        : checker_(checker), levels_(levels) {
      checker.depth_ += levels;
      checker.deepest_ = std::max(checker.deepest_, checker.depth_);
      checker.work_.CountSteps(1);
      if (checker.depth_ > kMaxCheckDepth || checker.work_.exhausted()) checker.GiveUp(token);
    }
    ~Step() { checker_.depth_ -= levels_; }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;

    explicit operator bool() const { return !checker_.gave_up_; }

   private:
    Checker& checker_;
    uint32_t levels_;
  };

  // What a term turned out to be: a value, or else a type or a template's stand-in.
  struct TypeOrValue {
    QualifiedType type;
    const Expr* value = nullptr;
  };

  struct Call {
    const Term& name;
    TemplateArguments template_arguments;
    const Expr* object;  // Before the dot, if there is one.
    Exprs arguments;
  };

  struct Hints {
    Hint hint = Hint::kNone;
    uint32_t unroll_count = 0;
  };

  struct Faults {
    uint32_t errors;
    uint32_t bad_indices;
  };

  struct Candidate {
    FunctionInfo* function = nullptr;
    Cost cost = 0;
    Holes holes = {};
  };

  struct Specialization {
    Source source;
    Holes holes;
  };

  struct Choice {
    FunctionInfo* best = nullptr;
    const FunctionInfo* rival = nullptr;  // One that is as good.
  };

  // checker.cc
  [[gnu::cold]] const Expr* Error(TokenId token, std::string message);
  [[gnu::cold]] void Note(TokenId token, std::string message);
  [[gnu::cold]] void Warning(TokenId token, std::string_view name, std::string_view message);
  [[gnu::cold]] void GiveUp(TokenId token);
  bool RequireWorkLeft(TokenId token);
  [[gnu::cold]] std::string Quoted(const Type* type) const;
  [[gnu::cold]] std::string Quoted(Symbol name) const;
  Context InstanceContext(Scope* scope, TokenId token, Symbol name, TemplateArguments arguments);
  Context SubstitutionContext(Scope* scope) const;
  Modifiers WithMatrixOrder(const Type* type, Modifiers modifiers, TokenId token) const;
  Expr* NewExpr(ExprKind kind, const Type* type, TokenId token,
                std::initializer_list<const Expr*> operands = {});
  Expr* NewPart(ExprKind kind, const Type* type, TokenId token,
                std::initializer_list<const Expr*> operands);

  // names.cc
  Entity* Declare(Entity entity);
  const Entity* Lookup(const Query& query);
  const Entity* LookupIn(Scope& scope, const Query& query);
  Scope* ScopeOf(const Entity& entity, TokenId token);
  Scope* ResolveQualifier(const Term& name);
  [[gnu::noinline]] const Entity* FindName(const Term& name, bool types_only,
                                           Scope** qualifier = nullptr);
  [[gnu::noinline]] Entity ResolveName(const Term& name, bool types_only);
  Entity ApplyIfAsked(const Entity& entity, const Term& name);
  [[gnu::noinline]] Entity ApplyArguments(const Entity& entity, const Term& name);
  [[gnu::cold]] void ReportUnknownName(const Term& name, const Scope* qualifier, bool types_only);

  // builtin_names.cc
  const Entity* FindBuiltin(Scope& scope, Symbol name);
  std::optional<Entity> MakeBuiltin(std::string_view name);
  const Type* MakeBuiltinRecord(std::string_view name);
  Basic Available(Basic basic) const;

  // check_type.cc
  QualifiedType ResolveType(const Term& term);
  [[gnu::noinline]] TypeOrValue ResolveTerm(const Term& term);
  TypeOrValue ResolveIndexed(const Term& term, bool is_type);
  QualifiedType ResolveElaborated(const Term& name);
  QualifiedType ResolveDecltype(const Term& operand);
  const Type* ResolveUnsigned(const Term& term);
  const Type* ArrayOf(const Type* element, const Term& dimension);
  const Type* NumericInstance(bool is_matrix, TemplateArguments arguments, TokenId token);
  const Type* ObjectInstance(Object object, TemplateArguments given, TokenId token);
  bool CheckObjectElement(Object object, const Type* element, TokenId token);
  bool RequireComplete(const Type* type, TokenId token);
  bool RequireValueType(const Type* type, TokenId token);

  // check_attribute.cc
  std::span<const Attribute> CheckAttributes(AttributeList list, Site site);
  std::optional<Attribute> CheckBracketed(const AttributeSyntax& syntax, Site site);
  std::optional<AttributeArgument> CheckAttributeArgument(const Term& term, ArgumentKind kind);
  std::optional<Attribute> CheckRegister(const AttributeSyntax& syntax, bool& names_stage);
  std::optional<Attribute> CheckPackOffset(const AttributeSyntax& syntax);

  // check_declaration.cc
  [[gnu::noinline]] void CheckDeclaration(const Decl& decl);
  void CheckModifiers(const Decl& decl, Site site, const Type* type) {
    if (decl.modifiers != 0) CheckSomeModifiers(decl, site, type);
  }
  void CheckSomeModifiers(const Decl& decl, Site site, const Type* type);
  void CheckNamespace(const Decl& decl);
  Scope* OpenNamespace(const Term& name);
  void CheckUsing(const Decl& decl);
  void NoteAliasAttributes(const Decl& decl, const Type* type);
  void CheckAlias(const Decl& decl);
  void CheckEnum(const Decl& decl);
  void CheckAssertion(const Decl& decl);

  // check_record.cc
  RecordInfo* NewRecord(Symbol name, TokenId token);
  void CheckRecord(const Decl& decl);
  void DefineRecord(RecordInfo& record);
  void AddBase(const Term& base);
  Field* AddField(Field field);
  void CheckField(const Decl& decl, QualifiedType type);
  void CheckBufferBlock(const Decl& decl);

  // check_variable.cc
  void CheckVariable(const Decl& decl);
  void CheckStaticMemberDefinition(const Decl& decl);
  VariableInfo* NewLazyVariable(Source source);
  bool Prepare(VariableInfo& variable, TokenId use);
  void SetType(VariableInfo& variable, const Decl& decl, QualifiedType type);
  void Initialize(VariableInfo& variable, const Decl& decl);
  void CheckGlobal(const VariableInfo& variable);
  void AddGlobal(VariableInfo& variable);

  // check_function.cc
  void CheckFunction(const Decl& decl);
  FunctionInfo* NewFunction(Source source, Scope* owner);
  bool ResolveSignature(FunctionInfo& function);
  bool ResolveSignature(FunctionInfo& function, const Decl& decl);
  FunctionInfo* FindRedeclared(const FunctionInfo& function, Scope& owner);
  void Define(FunctionInfo& function, Source definition);
  void List(FunctionInfo& function);
  void Request(FunctionInfo& function, TokenId use);
  void CheckBody(FunctionInfo& function);
  void CheckBodies(std::vector<FunctionInfo*>& functions);
  Faults CountFaults() const;
  bool CheckFlow(const Stmt* body, const Expr* initializer, Faults before);

  // check_template.cc
  void CheckTemplate(const Decl& decl);
  void DeclareTemplate(const Decl& decl, Scope& owner);
  bool TakeOutsideMember(const Decl& decl);
  void CheckSpecialization(const Decl& decl);
  void CheckFunctionSpecialization(const Decl& decl);
  Source FindOutsideMember(const Scope& owner, Symbol name, const FunctionInfo* function);
  bool Redeclares(Source& source, const FunctionInfo& function);
  void FindDefinition(FunctionInfo& function);

  // instantiate.cc
  std::optional<TemplateArgument> ResolveArgument(const Term& term);
  bool ResolveArguments(Terms terms, std::vector<TemplateArgument>& arguments);
  bool CompleteArguments(Source source, std::vector<TemplateArgument>& arguments, TokenId use);
  bool FitArgument(const Decl& parameter, TemplateArgument& argument, TokenId use);
  void Bind(const Decl& parameter, const TemplateArgument& argument);
  Scope* Bind(Decls parameters, TemplateArguments arguments, Scope* parent);
  Instance& InstanceOf(Template& pattern, TemplateArguments arguments);
  Entity Instantiate(Template& pattern, std::vector<TemplateArgument> arguments, TokenId use);
  Source ChooseDefinition(Template& pattern, TemplateArguments arguments, TokenId use);
  Ranking<Specialization> MostSpecialized(std::span<const Specialization> matches);
  std::optional<Specialization> MatchSpecialization(Source source, Decls parameters, Terms patterns,
                                                    Template& primary, TemplateArguments arguments);
  Candidate DeduceFunction(Template& pattern, TemplateArguments given,
                           std::span<const Type* const> argument_types,
                           const Type* result = nullptr);
  const Type* StandIn(Template& pattern);

  // check_statement.cc
  Stmt* AddStmt(StmtKind kind, TokenId token, const Expr* expression = nullptr);
  const Stmt* CheckBranch(const Statement* statement);
  void CheckStatement(const Statement& statement);
  void CheckBlock(const Statement& block);
  [[gnu::noinline]] void CheckIf(const Statement& statement, Hint hint);
  [[gnu::noinline]] void CheckLoop(const Statement& statement, Hints hints);
  [[gnu::noinline]] void CheckSwitch(const Statement& statement, Hint hint);
  [[gnu::noinline]] void FinishSwitch(OpenSwitch& open, Block& body);
  bool HasEveryLabel(const Stmt* first, const EnumInfo& enumeration);
  [[gnu::noinline]] void CheckCase(const Statement& statement);
  [[gnu::noinline]] void CheckReturn(const Statement& statement);
  [[gnu::noinline]] Hints CheckHints(const Statement& statement);

  // check_expression.cc
  const Expr* CheckExpression(const Term& term);
  [[gnu::noinline]] const Expr* CheckCondition(const Term& term);
  [[gnu::noinline]] const Expr* CheckNumber(const Term& term);
  [[gnu::noinline]] const Expr* CheckCharacter(const Term& term);
  [[gnu::noinline]] const Expr* CheckSizeOf(const Term& term);
  [[gnu::noinline]] const Expr* ValueOf(const Entity& entity, const Term& name);
  const Expr* UseVariable(VariableInfo& variable, TokenId token);
  const Expr* ImplicitObject(const Type* owner, const Term& name);
  std::optional<int64_t> FoldInteger(const Expr* expression);
  std::optional<int64_t> ConstantInteger(const Expr* expression, std::string_view what);

  // check_access.cc
  const Expr* CheckMember(const Term& term);
  [[gnu::noinline]] const Expr* MemberOf(const Expr* object, const Term& name);
  [[gnu::noinline]] const Entity* FindMember(const Expr* object, const Term& name);
  const Expr* FieldOf(const Expr* object, const Field& field, TokenId token);
  const Expr* Swizzle(const Expr* object, std::string_view letters, TokenId token);
  const Expr* CheckIndex(const Term& term);
  const Expr* IndexInto(const Expr* base, const Term& term);
  [[gnu::noinline]] const Expr* BuildIndex(const Term& term, const Expr* base, const Expr* index);
  std::optional<int64_t> IndexOutside(const Type* whole, const Expr* index);
  void ReportArrayIndex(const Expr& element, bool is_narrowed);
  [[gnu::noinline]] const Expr* LoadFromLevel(const Expr* texture, const Term& term,
                                              bool is_sample);
  const Expr* Contents(const Expr* object);
  [[gnu::noinline]] bool RequireWritable(const Expr* place);

  // check_operator.cc
  const Expr* CheckUnary(const Term& term);
  [[gnu::noinline]] const Expr* BuildUnary(const Term& term, const Expr* operand);
  const Expr* CheckIncrement(const Term& term, const Expr* place);
  [[gnu::noinline]] const Expr* CheckBinary(const Term& term);
  const Expr* CheckAssignment(const Term& term, const Expr* place);
  [[gnu::noinline]] const Expr* BuildUpdate(const Term& term, const Expr* place, const Expr* value);
  [[gnu::noinline]] const Expr* Combine(const Term& term, const Expr* left, const Expr* right);
  const Expr* FoldLiterals(Operator op, const Expr* left, const Expr* right);
  const Expr* CombineLogical(const Term& term, const Expr* left, const Expr* right);
  const Expr* Unscoped(const Expr* value);
  const Type* OperandType(const Term& term, Operator op, const Expr* left, const Expr* right);
  const Expr* CheckConditional(const Term& term);
  [[gnu::noinline]] const Expr* BuildConditional(const Term& term, const Expr* condition,
                                                 const Expr* a, const Expr* b);

  // check_call.cc
  [[gnu::noinline]] const Expr* CheckCall(const Term& term);
  const Entity* IntrinsicNamed(Symbol name);
  std::optional<Exprs> CheckArguments(Terms terms, bool opens_blocks = false);
  [[gnu::noinline]] const Expr* CallValue(const Expr* value, Terms terms);
  [[gnu::noinline]] const Expr* CheckMethodCall(const Term& member, Terms terms);
  const Expr* CheckNamedCall(const Term& name, const Entity* found, Scope* qualifier, Terms terms);
  [[gnu::noinline]] const Expr* CallNamed(const Call& call, const Entity* found, Scope* qualifier);
  const Expr* CallOperator(std::string_view spelling, TokenId token, const Expr* object,
                           Exprs arguments);
  const Expr* CallConversion(const Expr* object, const Type* to, TokenId token);
  [[gnu::noinline]] const Expr* CallBest(const Call& call,
                                         std::span<const Entity* const> overloads);
  const Expr* BuildCall(const Call& call, FunctionInfo& function);
  [[gnu::noinline]] const Expr* CallIntrinsic(const Call& call, IntrinsicName name);
  const Expr* BuildIntrinsicCall(const Call& call, const IntrinsicCall& intrinsic);
  const Expr* WithoutConst(const Expr* argument);
  const Expr* PassPlace(const Expr* argument, const Type* type, bool reads);

  // overloads.cc
  std::vector<const Entity*> CollectOverloads(const Call& call, Scope* qualifier);
  [[gnu::noinline]] Choice Choose(const Call& call, std::span<const Entity* const> overloads);
  Choice BreakTie(std::span<const Candidate> tied);
  Candidate Consider(const Call& call, const Entity& overload);
  std::optional<Cost> ArgumentCost(const Expr& argument, const Variable& parameter);
  [[gnu::cold]] const Expr* ReportNoChoice(const Call& call, const Choice& choice,
                                           std::span<const Entity* const> overloads);
  [[gnu::cold]] std::string DescribeMisfit(const Call& call, const Entity& overload);

  // convert.cc
  Expr* NewNumber(Number number, TokenId token);
  const Expr* Concrete(const Expr* expression);
  const Expr* WithRealType(const Expr* literal, Basic basic);
  const Expr* Retyped(const Expr* literal, Basic basic);
  using LiteralFunction = absl::FunctionRef<std::optional<Number>(Number)>;
  const Expr* MapLiterals(const Expr* literal, LiteralFunction apply);
  void CountLeafComparisons(const Type* to);
  [[gnu::noinline]] const Expr* Convert(const Expr* expression, const Type* to);
  [[gnu::noinline]] const Expr* Cast(const Expr* expression, const Type* to, TokenId token);
  const Expr* BuildConversion(const Expr* expression, const Type* to, TokenId token);
  const Expr* CheckInitializer(const Term& term, const Type*& type);
  bool FlattenList(const Term& list, std::vector<const Expr*>& items);
  [[gnu::noinline]] const Expr* Construct(const Type* type, Exprs parts, TokenId token);
  [[gnu::noinline]] const Expr* CheckConstructor(const Type* type, Terms terms, TokenId token);

  Program& program_;
  Lowerer& lowerer_;
  Types& types_;
  Symbols& symbols_;
  Arena& arena_;
  std::span<const PackMatrix> pragmas_;
  uint32_t version_;

  Work work_;
  Scopes scopes_;
  Scope* builtins_;  // Filled as names are first used, as `vulkan_` is.
  Scope* vulkan_;
  Scope* global_;
  Context context_;
  const Expr* error_;

  std::vector<bool> not_builtin_;  // By symbol, as far as has been asked.

  std::vector<Instance*> instances_;
  InternIndex instance_index_;
  uint32_t template_count_ = 0;

  // Bodies wait for the end of the outermost class, and instances' for the end of the source.
  std::vector<FunctionInfo*> pending_methods_;
  std::vector<FunctionInfo*> pending_instances_;
  std::vector<VariableInfo*> uninitialized_members_;

  std::vector<const Term*> chain_;  // A stack of binary operators' terms.
  uint32_t dependent_uses_ = 0;     // Lookups that have found a name in an instance.
  uint32_t bad_indices_ = 0;        // Constant indices outside arrays, reachable or not.
  uint32_t depth_ = 0;
  uint32_t deepest_ = 0;  // That the current chain of operators reaches.
  bool gave_up_ = false;
};

inline bool Failed(const Type* type) { return type->Is(TypeKind::kError); }
inline bool Failed(const Expr* expression) { return Failed(expression->type); }
inline bool IsUnsized(const Type* type) { return type->Is(TypeKind::kArray) && type->count == 0; }
inline bool HasLiteralType(const Expr* expression) { return IsLiteral(expression->type->basic); }
inline bool IsLiteralConstant(const Expr* expression) {
  return expression->kind == ExprKind::kConstant && HasLiteralType(expression);
}
inline Number NumberOf(const Expr* literal) {
  return {literal->type->basic, literal->literal_bits};
}

bool SameParameters(const Function& a, const Function& b);
bool HasLongVectors(const Type* type);
uint32_t DepthOf(const Type* type);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_CHECKER_H_
