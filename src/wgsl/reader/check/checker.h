// Checks a syntax tree and builds its IR, in one pass over the nodes. Each node takes its operands
// from a stack of Items and leaves its result there. An error leaves an item that silences
// whatever uses it, so one mistake gives one message.
#ifndef UMBER_WGSL_READER_CHECK_CHECKER_H_
#define UMBER_WGSL_READER_CHECK_CHECKER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/compiler.h"
#include "wgsl/reader/analysis/alias_analysis.h"
#include "wgsl/reader/analysis/static_use.h"
#include "wgsl/reader/check/control_flow.h"
#include "wgsl/reader/check/expression_builder.h"
#include "wgsl/reader/check/stage_io.h"
#include "wgsl/reader/limits.h"
#include "wgsl/reader/syntax/syntax.h"

namespace umber::wgsl::reader {

// What a name or an expression stands for.
struct Item : Operand {
  enum class Kind : uint8_t {
    kError,
    kValue,        // A pointer is a value.
    kReference,    // `type` is the matching pointer's.
    kType,         //
    kFunction,     // `detail` counts its parameters.
    kPredeclared,  // A type generator, an enumerant or a built-in function, with Word's fields.
    kNothing,      // The result of a call that has none.
  };

  enum Flag : uint8_t {
    kVectorComponent = 1 << 0,  // A reference whose address cannot be taken.
    kNeedsGuard = 1 << 1,       // Of a reference's pending indices.
    kMayIgnore = 1 << 2,        // A function whose result need not be used, or that result.
    kEntryPoint = 1 << 3,
    kHasTemplateType = 1 << 4,  // A built-in function, with the type in `type`.
    kWasEvaluating = 1 << 5,    // The state to restore after a template list.
    kSwizzledReference =
        1 << 6,               // A value that was picked from a swizzle of a reference, or is one.
    kSwizzleTarget = 1 << 7,  // A target that points to a vector, but means only `swizzle_` of it.
  };

  Kind kind = Kind::kError;
  Predeclared meaning = Predeclared::kNone;
  uint8_t flags = 0;
  // In a reference: 0, or one past where its pointer and indices start in `pending_access_`.
  uint32_t detail = 0;
  // The variable or parameter that a reference, its swizzle or a pointer is into. In another value,
  // the literal number of the local that it is part of, if any.
  Value root = {};

  bool failed() const { return kind == Kind::kError; }
  bool Has(Flag flag) const { return (flags & flag) != 0; }
};

class Checker {
 public:
  Checker(const SourceFile& file, const Syntax& syntax, core::Module& module,
          Diagnostics& diagnostics, UnreachableCode unreachable);

  void CheckModule();
  // After CheckModule, where the source's filters allow it.
  void WarnOfUnreachableCode();

 private:
  using Kind = Item::Kind;

  // What the attributes before a declaration said.
  struct Attributes {
    IoDeclaration io;
    uint32_t written = 0;  // A bit for each AttributeKind.
    bool failed = false;
    uint32_t align = 0;
    uint32_t size = 0;
    uint32_t id = 0;
    core::BindingPoint binding;
    std::array<Value, 3> workgroup_size;
    Value subgroup_size;

    bool Has(AttributeKind kind) const { return (written >> Index(kind) & 1) != 0; }
  };

  struct Local {
    Item item;  // It spans the name.
    Symbol name;
    NodeKind declared_by;
  };

  // The operands of a `var`, `let`, `const` or `override`. One that is not written is null.
  struct DeclarationOperands {
    Item* space = nullptr;
    Item* access = nullptr;
    Item* type = nullptr;
    Item* initializer = nullptr;
  };

  struct StructInProgress {
    uint32_t first_member = 0;  // In `members_`.
    uint64_t end = 0;
    uint32_t align = 1;
    uint32_t depth = 1;
    bool failed = false;
  };

  struct Signature {
    Attributes attributes;
    std::optional<Stage> stage;
    std::vector<IoDeclaration> parameters;
    bool failed = false;  // A type in it is wrong, so calls cannot be checked.
    bool interface_failed = false;
    bool return_type_failed = false;
  };

  struct SwitchInProgress {
    TypeId emitted;           // The type of the selector and cases in the IR.
    uint32_t first_selector;  // In `selectors_`.
  };

  struct ShortCircuit {
    uint32_t branch;  // Where its `if` starts, if it has one.
    uint32_t deferred_count;
    bool was_evaluating;
  };

  // checker.cc
  void CheckDeclaration(uint32_t index);
  void CheckNode(const Node& node);
  void ApplyUse(Use use, Item& item);
  void MakeValue(Item& item) {
    if (item.kind == Kind::kValue) return;
    item.kind == Kind::kReference ? Load(item) : FailExpecting(item, "a value");
  }
  UMBER_COLD void Fail(Item& item, Span span, std::string message);
  UMBER_COLD void FailExpecting(Item& item, std::string_view wanted);
  UMBER_COLD std::string Describe(const Item& item) const;
  UMBER_COLD std::string QuoteSource(Span span) const;
  bool ConvertTo(Item& item, TypeId type, std::string_view what);
  bool RequirePhase(Item& item, bool allow_override, std::string_view what);
  bool Lacks(LanguageFeature feature) const { return syntax_.unavailable.features.Has(feature); }
  // The error does not stop the check, since what it is about still has its meaning.
  void RequireFeature(LanguageFeature feature, std::string_view what, Span span);
  void CheckUniformLayout(TypeId pointer, Span span);
  void RestrictStages(uint8_t allowed, std::string_view what, Span span);

  Item& top() { return stack_.back(); }
  Item Pop() {
    const Item item = stack_.back();
    stack_.pop_back();
    return item;
  }
  std::span<Item> Top(uint32_t count) { return std::span(stack_).last(count); }
  void Drop(uint32_t count) { stack_.erase(stack_.end() - count, stack_.end()); }
  // A failed item if the operand has no value.
  static Item ValueItem(const Operand& operand) {
    return {operand, operand.value ? Kind::kValue : Kind::kError};
  }
  static Item TypeItem(TypeId type, Span span) { return {{type, {}, span}, Kind::kType}; }
  core::Builder& ir() { return builder_.ir(); }
  core::Types& types() const { return module_.types; }
  std::string Quote(TypeId type) const { return builder_.Quote(type); }
  // Of a constant integer.
  uint32_t BitsOf(const Item& item) const {
    return static_cast<uint32_t>(module_.constants[item.value.constant()].bits);
  }
  std::string_view Text(Symbol symbol) const { return module_.symbols[symbol]; }

  // check_name.cc
  UMBER_ALWAYS_INLINE void CheckLocal(const Node& node) {
    Item& item = stack_.emplace_back(locals_[node.data].item);
    item.span = node.span;
    if (node.detail != 0) BeginTemplate(item);
  }
  void CheckName(const Node& node);
  Item ResolvePredeclared(const Node& node);
  UMBER_COLD void ReportUndeclared(const Node& node);
  void BeginTemplate(Item& item);

  // check_template.cc
  void MakeType(Item& item);
  void CheckTemplate(const Node& node);
  Item Instantiate(const Item& generator, std::span<Item> arguments, Span span);
  TypeId InstantiateNumeric(const Item& generator, Item& scalar);
  TypeId InstantiateArray(std::span<Item> arguments, Span span);
  TypeId InstantiateBindingArray(std::span<Item> arguments);
  TypeId InstantiateBuffer(Item& size);
  TypeId InstantiatePointer(std::span<Item> arguments);
  TypeId InstantiateStorageTexture(const Item& generator, std::span<Item> arguments);
  bool ExpectEnumerant(Item& item, Predeclared meaning);
  std::optional<Access> CheckAccessMode(Space space, Item* access);

  // check_access.cc
  bool ExpectComposite(Item& base);
  void CheckMemberAccess(const Node& node);
  void SelectMember(Item& base, const Node& node);
  void SelectComponents(Item& base, const Node& node);
  void CheckIndex(const Node& node);
  bool CheckIndexRange(const Type& base, const Item& index);
  void SelectKnownPart(Item& base, uint32_t index, TypeId part, Span span);
  void ExtendAccess(Item& reference, Value index, TypeId part);
  void FinishAccess(Item& reference);
  void Load(Item& reference);
  void CheckAddressOf(const Node& node);
  void CheckIndirection(const Node& node);

  // check_expression.cc
  void CheckUnary(const Node& node);
  void CheckBinary(const Node& node);
  void CheckShortCircuitBegin(const Node& node);
  void CheckShortCircuitEnd(const Node& node);
  bool IsHarmless(std::span<const Node> nodes) const;
  void CheckCall(const Node& node);
  Item CallFunction(const Item& callee, std::span<Item> arguments, Span span);
  bool ConvertArgument(Item& argument, const core::Function& callee, uint32_t position);
  Item CallPredeclared(Item& callee, std::span<Item> arguments, Span span);
  std::span<Operand> AsOperands(std::span<const Item> items);

  // check_attribute.cc
  void CheckAttribute(const Node& node);
  uint32_t CheckAttributeNumber(std::string_view what, int64_t low, int64_t end = kNoLimit);
  void CheckWorkgroupSize(std::span<Item> arguments);
  void CheckSubgroupSize(Item& argument);
  bool ExpectInteger(Item& item, std::string_view what);
  bool CheckEarlyInteger(Item& item, bool allow_override, std::string_view what, int64_t low,
                         int64_t end);
  bool CheckCount(Item& count, std::string_view what);
  Attributes TakeAttributes() { return std::exchange(attributes_, {}); }

  // check_declaration.cc
  DeclarationOperands OperandsOf(const Node& node);
  TypeId SettleType(const Node& node, const DeclarationOperands& operands);
  void Declare(const Node& node, const Item& item);
  void DeclareLocal(const Node& node, const Item& item);
  void CheckConst(const Node& node);
  void CheckLet(const Node& node);
  void CheckOverride(const Node& node);
  void CheckOverrideIds();
  void CheckVar(const Node& node);
  TypeId CheckVarSpace(const Node& node, const DeclarationOperands& operands, TypeId type);
  Value DefineGlobal(const Node& node, TypeId pointer, Item* initializer,
                     const Attributes& attributes);
  void CheckConstAssert(const Node& node);

  // check_struct.cc
  void CheckStructMember(const Node& node);
  bool LayOutMember(const IoDeclaration& member, const Attributes& attributes);
  void CheckStruct(const Node& node);
  uint64_t MemberHash(uint32_t first_member, Symbol name) const;
  std::optional<uint32_t> FindMember(std::span<const core::Member> members, uint32_t first_member,
                                     Symbol name) const;
  std::optional<uint32_t> FindMember(TypeId type, Symbol name) const;
  std::span<const IoDeclaration> MembersOf(TypeId id) const;

  // check_function.cc
  void CheckFunction(const Node& node);
  void CheckStageAttributes(Span span);
  void CheckParameter(const Node& node);
  IoDeclaration TakeSignatureIo(Symbol name, const Item& type, Span span);
  void CheckFunctionBody(const Node& node);
  void AddEntryPoint(const IoDeclaration& result);
  void RequireWholeSubgroups(const Attributes& attributes);
  void CheckFunctionEnd(const Node& node);

  // check_swizzle_target.cc
  void MakeSwizzleTarget(Item& item);
  Item LoadSwizzleTarget(const Item& target);
  Value MergeIntoVector(const Item& target, Value value);

  // check_statement.cc
  void MakeTarget(Item& item);
  UMBER_COLD void RefuseTarget(Item& item);
  void Store(const Item& target, Item value, Span span);
  void CheckAssign(const Node& node);
  void CheckCompoundBegin();
  void CheckCompoundAssign(const Node& node);
  void CheckIncrement(const Node& node);
  void CheckCallStatement();
  void CheckReturn(const Node& node);
  void CheckDiscard(const Node& node);
  Value PopCondition();
  void CheckEndLoop(const Node& node);
  Value SelectorBits(const Item& item, TypeId type);
  void CheckSwitch();
  void CheckCase(const Node& node);
  void CheckEndSwitch(const Node& node);
  void CheckSelectors(std::span<Item> selectors);

  std::string_view text_;
  const Syntax& syntax_;
  core::Module& module_;
  Diagnostics& diagnostics_;
  DeclarationOrder order_;
  Budget budget_{MaxTraversalSteps(syntax_.limits)};

  // At module scope, an expression that adds instructions is an error, and they are dropped.
  core::Function function_;
  ExpressionBuilder builder_;
  ControlFlow control_;
  AliasAnalysis aliases_;

  // By a declaration's place.
  std::vector<Item> declared_;
  std::vector<DeclarationUse> uses_;
  uint32_t current_ = 0;
  bool in_function_ = false;

  std::vector<Item> stack_;
  std::vector<Local> locals_;
  std::vector<Value> pending_access_;
  std::vector<uint32_t> swizzle_;  // The components that the current assignment writes.
  Attributes attributes_;
  Signature signature_;
  std::vector<SwitchInProgress> switches_;
  std::vector<Item> selectors_;
  std::vector<ShortCircuit> short_circuits_;
  std::vector<core::OverrideId> numbered_overrides_;

  StructInProgress struct_;
  std::vector<core::Member> layout_;     // Of the struct in progress.
  std::vector<IoDeclaration> members_;   // Of every struct.
  std::vector<uint32_t> first_members_;  // By a struct's Type::detail: its place in `members_`.
  InternIndex member_index_;             // Into `members_`, for structs too long to search.

  // Scratch space for one node.
  std::vector<Operand> operands_;
  std::vector<Value> values_;
  std::vector<AliasAnalysis::PointerArgument> pointer_arguments_;
};

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_CHECK_CHECKER_H_
