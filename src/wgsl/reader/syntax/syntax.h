// The syntax tree: one array in postorder, which the checker runs like a stack machine. A node
// follows its operands, and a statement that holds others is a pair of nodes around them.
#ifndef UMBER_WGSL_READER_SYNTAX_SYNTAX_H_
#define UMBER_WGSL_READER_SYNTAX_SYNTAX_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "base/symbols.h"
#include "umber/limits.h"
#include "wgsl/language/directives.h"
#include "wgsl/language/words.h"

namespace umber::wgsl::reader {

// Each comment gives the operands, then what `data` and `detail` hold. A node that declares a name
// has its Symbol in `data` and spans the name. Locals are numbered in order within each function.
enum class NodeKind : uint8_t {
  // Expressions.
  kError,              // An error has been reported.
  kLiteral,            // data: its ConstId.
  kLocal,              // data: its number. detail: whether a template list follows.
  kName,               // Module-scope or predeclared. data: its Symbol. detail: as for kLocal.
  kTemplate,           // (name, arguments...) data: their count.
  kCall,               // (callee, arguments...) data: their count.
  kIndex,              // (base, index)
  kMember,             // (base) data: its Symbol.
  kUnary,              // (operand) detail: its TokenKind.
  kAddressOf,          // (operand)
  kIndirection,        // (operand)
  kBinary,             // (lhs, rhs) detail: its TokenKind.
  kShortCircuitBegin,  // (lhs), which stays. data: the nodes in the rhs. detail: its TokenKind.
  kShortCircuitEnd,    // (lhs, rhs) detail: its TokenKind.

  // Declarations, each after its attributes.
  kAttribute,     // (arguments...) detail: its AttributeKind. data: their count, or Enumerants.
  kVar,           // (space?, access?, type?, initializer?) detail: DeclarationParts.
  kLet,           // (type?, initializer) detail: DeclarationParts.
  kConst,         // Likewise.
  kOverride,      // (type?, initializer?) detail: DeclarationParts.
  kAlias,         // (type)
  kStructMember,  // (type)
  kStruct,        // After its members.
  kFunction,      // Before its parameters.
  kParameter,     // (type)
  kFunctionBody,  // (return type?) detail: DeclarationParts.
  kFunctionEnd,   // It spans the closing brace.
  kConstAssert,   // (condition)

  // Statements.
  kAssign,          // (reference, value)
  kCompoundBegin,   // (reference), which stays, and is followed by its value.
  kCompoundAssign,  // (reference, its value, rhs) detail: the operator's TokenKind.
  kIncrement,       // (reference) detail: kPlus or kMinus.
  kPhonyAssign,     // (value)
  kCallStatement,   // (call)
  kReturn,          // (value?) detail: whether there is one.
  kDiscard,
  kBreak,
  kContinue,
  kBreakIf,  // (condition)
  kIf,       // (condition)
  kElse,
  kEndIf,
  kLoop,   // detail: the core::InstructionFlag for its spelling.
  kWhile,  // (condition)
  kContinuing,
  kEndLoop,
  kSwitch,  // (selector)
  kCase,    // (selectors...) data: their count. detail: whether it is also the default.
  kEndSwitch,
};

enum DeclarationPart : uint8_t {
  kHasSpace = 1 << 0,
  kHasAccess = 1 << 1,
  kHasType = 1 << 2,
  kHasInitializer = 1 << 3,
};

// What the surrounding syntax wants of an expression. The checker sees to it at once, so that a
// load happens before anything to its right.
enum class Use : uint8_t {
  kAsIs,
  kValue,             // Applies the load rule.
  kType,              //
  kTemplateArgument,  // A value, a type or an enumerant.
  kTarget,            // What a statement assigns to.
};

enum class AttributeKind : uint8_t {
  kAlign,
  kBinding,
  kBlendSrc,
  kBuiltin,
  kCompute,
  kDiagnostic,
  kFragment,
  kGroup,
  kId,
  kInterpolate,
  kInvariant,
  kLocation,
  kMustUse,
  kSize,
  kSubgroupSize,
  kVertex,
  kWorkgroupSize,
};

inline constexpr std::string_view kAttributeNames[] = {
    "align",         "binding", "blend_src",      "builtin",   "compute",  "diagnostic", "fragment",
    "group",         "id",      "interpolate",    "invariant", "location", "must_use",   "size",
    "subgroup_size", "vertex",  "workgroup_size",
};

// The arguments of @builtin (a Builtin and a DepthMode) or @interpolate (an Interpolation and a
// Sampling).
struct Enumerants {
  uint16_t first;
  uint16_t second;
};

struct Node {
  NodeKind kind;
  uint8_t detail;
  Use use;
  uint32_t data;
  Span span;

  Symbol symbol() const { return Symbol{data}; }
  TokenKind token() const { return static_cast<TokenKind>(detail); }
  bool Has(DeclarationPart part) const { return (detail & part) != 0; }
};

// A declaration's first mention of a name that is not one of its locals.
struct Mention {
  Symbol name;
  SourceOffset location;
};

struct Declaration {
  NodeKind kind;
  Symbol name;  // None for an assertion.
  Span span;    // Of the name.
  uint32_t first_node;
  uint32_t end_node;
  uint32_t first_mention;
  uint32_t end_mention;
};

struct Syntax {
  // What it is read under.
  Unavailable unavailable;
  ReadLimits limits;

  std::vector<Node> nodes;
  std::vector<Declaration> declarations;  // At module scope, in source order.
  std::vector<Mention> mentions;
  std::vector<Word> words;  // By Symbol.
  std::vector<DiagnosticFilter> filters;
  Extensions extensions;

  std::span<const Node> NodesOf(const Declaration& declaration) const {
    return {nodes.data() + declaration.first_node, nodes.data() + declaration.end_node};
  }
  std::span<const Mention> MentionsOf(const Declaration& declaration) const {
    return {mentions.data() + declaration.first_mention, mentions.data() + declaration.end_mention};
  }
};

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_SYNTAX_SYNTAX_H_
