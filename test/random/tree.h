// A generated compute shader, in either language.
#ifndef UMBER_TEST_RANDOM_TREE_H_
#define UMBER_TEST_RANDOM_TREE_H_

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "test/random/types.h"

namespace umber::test::random {

enum class Space { kFunction, kPrivate, kWorkgroup, kUniform, kStorage };

struct Variable {
  enum Kind {
    kMemory,
    kValue,
    kConstant,
    kPointer,  // In HLSL, an `inout` parameter.
    kOut,
  };

  std::string name;
  const Type* type;  // Of a pointer, what it points to.
  Kind kind = kMemory;
  Space space = Space::kFunction;
  bool writable = true;            // Whether random statements may change it.
  const Variable* root = nullptr;  // Of a pointer that is not a parameter.
};

enum class Operation {
  kNone,
  // Lane by lane. A scalar operand counts for every lane.
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
  kAnd,
  kOr,
  kXor,
  kShiftLeft,
  kShiftRight,
  kEqual,
  kNotEqual,
  kLess,
  kLessEqual,
  kGreater,
  kGreaterEqual,
  kBoth,
  kEither,
  kMin,
  kMax,
  kNegate,
  kComplement,
  kNot,
  kAbs,
  kCountBits,
  kHighestBit,
  kSelect,
  kConvert,
  kMagnify,  // A product that may be huge, since it is only converted to an integer.
  // On whole operands.
  kDot,
  kAny,
  kAll,
  kMatrixProduct,
  kTranspose,
  // These may leave an operand unevaluated.
  kAndThen,
  kOrElse,
  kConditional,
};

struct Function;

struct Expression {
  enum Kind {
    kLiteral,  // The scalar `number`.
    kVariable,
    kMember,  // Member `number` of the operand.
    kIndex,
    kSwizzle,    // The operand's lanes `picks`.
    kConstruct,  // With no operands, zero. With one scalar, a splat.
    kOperate,
    kCall,
    kAssign,   // A place and a value. With an operation, it is compound.
    kPostfix,  // `++` or `--`, by the operation.
  };

  Kind kind;
  const Type* type;  // Null for a call that gives nothing.
  std::vector<Expression> operands;
  Operation operation = Operation::kNone;
  int64_t number = 0;
  std::vector<int> picks;
  const Variable* variable = nullptr;
  const Function* function = nullptr;
};

struct Statement {
  enum Kind {
    kDeclare,   // `variable`, with any `value`.
    kEvaluate,  // `value`.
    kBlock,
    kIf,      // `value`, `body`, and `other` for the else.
    kSwitch,  // `value`, and a `body` of cases.
    kCase,
    kFor,  // `other` has the declaration, then the step.
    kWhile,
    kDoWhile,  // In WGSL, `other` is the continuing block, which ends in `break if !value`.
    kBreak,
    kContinue,
    kReturn,
  };
  static constexpr int kDefaultLabel = -100;

  Kind kind;
  std::optional<Expression> value;
  std::vector<Statement> body;
  std::vector<Statement> other;
  const Variable* variable = nullptr;
  std::vector<int> labels;
  bool falls_through = false;
};

using Statements = std::vector<Statement>;

struct Function {
  std::string name;
  const Type* result = nullptr;
  std::vector<const Variable*> parameters;
  Statements body;
  std::set<const Variable*> globals;  // That it, or anything it calls, mentions.
  int size = 0;                       // In nodes, with its calls inlined.
};

// Its parts point to each other, so it is never copied.
struct Tree {
  explicit Tree(Language in) : language(in) {}
  Tree(const Tree&) = delete;

  Language language;
  std::deque<Type> aggregates;
  std::deque<Variable> variables;
  Statements globals;              // The declarations of all but the two buffers.
  std::deque<Function> functions;  // Each calls only earlier ones. The last is the entry point.
  bool falls_through = false;      // Whether any case does.

  const Variable* uniforms = nullptr;  // A struct, at binding 0.
  const Variable* storage = nullptr;   // A runtime-sized array of structs, at binding 1.
  Lanes uniform_contents;
  Lanes storage_contents;
};

}  // namespace umber::test::random

#endif  // UMBER_TEST_RANDOM_TREE_H_
