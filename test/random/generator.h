// Grows a random valid program. Its functions stir what they compute into one private `hash`, in
// an order that shows, and the entry point ends by storing that.
#ifndef UMBER_TEST_RANDOM_GENERATOR_H_
#define UMBER_TEST_RANDOM_GENERATOR_H_

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "test/random/dice.h"
#include "test/random/tree.h"

namespace umber::test::random {

class Generator {
 public:
  // The tree must be empty.
  static void Fill(Tree& tree, Dice& dice) { Generator(tree, dice).AddProgram(); }

 private:
  enum class Use { kRead, kWrite, kAddress };
  using Filter = std::function<bool(const Variable&)>;

  // Where a statement may jump.
  struct Exits {
    bool breaks = false;
    bool continues = false;
    bool returns = true;
  };

  Generator(Tree& tree, Dice& dice) : tree_(tree), dice_(dice) {}

  bool is_wgsl() const { return tree_.language == Language::kWgsl; }

  // generate_declarations.cc
  void AddProgram();
  void AddTypes();
  const Type* AddArray(const Type* element, int count);
  const Type* AddStruct(const std::vector<const Type*>& members);
  const Type* SmallType(int most_lanes);
  const Type* AnyType();
  const Type* AnyPartOf(const Type* type, Use use);
  Variable* AddVariable(Variable variable);
  std::string LocalName();
  void AddBuffers();
  void AddGlobals();
  void StartFunction(const std::string& name, const Type* result, int fuel);
  void AddParameter();
  void AddNoteFunction();
  void AddFunction(const std::string& name, int parameter_count, const Type* result, int fuel);
  void AddEntryPoint();

  // generate_places.cc
  std::vector<const Variable*> Visible() const;
  Expression Mention(const Variable* variable);
  bool CanSwizzle(const Type* from, const Type* wanted, Use use) const;
  bool Holds(const Type* whole, const Type* wanted, Use use) const;
  Expression Swizzle(const Expression& whole, const Type* wanted, Use use);
  Expression Index(int count, int depth);
  Expression Descend(const Expression& whole, const Type* wanted, Use use, int depth);
  std::optional<Expression> Place(const Type* wanted, Use use, int depth,
                                  const Filter& filter = {});
  Expression AnyPlace(Use use, int depth);

  // generate_expressions.cc
  int64_t AnyNumber(Scalar scalar);
  Scalar AnyInteger() { return dice_.Pick({Scalar::kInt, Scalar::kUint}); }
  Expression Literal(const Type* type);
  Expression Value(const Type* type, int depth);
  Expression RuntimeInteger(const Type* type, int depth);
  std::optional<Expression> Compound(const Type* type, int depth);
  Expression Construct(const Type* type, int depth);
  Expression Conversion(const Type* type, int depth);
  Operation AnyArithmetic(const Type* type);
  Expression RightOperand(Operation operation, const Type* type, int depth);
  Expression Arithmetic(const Type* type, int depth);
  Expression Logic(const Type* type, int depth);
  Expression Builtin(const Type* type, int depth);
  Expression MatrixProduct(const Type* type, int depth);
  Expression Choice(const Type* type, int depth);
  Expression Update(const Expression& place, int depth);
  std::optional<Expression> Call(const Function& callee, int depth);
  std::optional<Expression> PartOfCall(const Type* type, int depth);

  // generate_statements.cc
  Expression Stir(const Expression& hash, const Expression& value);
  Statement Observe(const Variable* variable);
  Statement Declare(const Type* type, Variable::Kind kind);
  Statement DeclarePointer();
  Expression Condition();
  void AddCall(Statements& block);
  Statement If(Exits exits, int depth);
  Statement Switch(Exits exits, int depth);
  Statement Loop(Exits exits, int depth);
  Statement Return();
  void AddStatement(Statements& block, Exits exits, int depth);
  void AddStatements(Statements& block, Exits exits, int depth, int count);
  Statements Block(Exits exits, int depth, int jump_odds);

  Tree& tree_;
  Dice& dice_;
  std::vector<const Type*> types_;  // Few, so that a variable of a wanted type is often at hand.
  const Variable* hash_ = nullptr;
  bool may_fall_through_ = false;

  Function* function_ = nullptr;
  std::vector<std::vector<const Variable*>> scopes_;  // The globals come first.
  std::vector<const Variable*> hidden_;               // Globals that a parameter may point into.
  int fuel_ = 0;  // The nodes that the function may still gain, with its calls inlined.
};

}  // namespace umber::test::random

#endif  // UMBER_TEST_RANDOM_GENERATOR_H_
