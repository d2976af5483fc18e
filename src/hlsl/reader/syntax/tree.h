// HLSL's syntax tree. It says nothing of meaning, so a template's tree serves each instance.
#ifndef UMBER_HLSL_READER_SYNTAX_TREE_H_
#define UMBER_HLSL_READER_SYNTAX_TREE_H_

#include <cstdint>
#include <span>

#include "hlsl/reader/program/statement.h"
#include "hlsl/reader/reporter.h"

namespace umber::hlsl::reader {

// A term is an expression or a type: in `sizeof(x)`, `f<x>` and `x(1)` only the checker can tell.
enum class TermKind : uint8_t {
  kName,  // base::name<items>. The base may be null.
  kNumber,
  kCharacter,
  kString,  // `name` is the text without quotes or escapes.
  kTrue,
  kFalse,
  kThis,
  kMember,       // base.items[0], which is a name.
  kIndex,        // base[items[0]]. An unsized array type has no item.
  kCall,         // base(items)
  kPrefix,       // op base
  kPostfix,      // base op
  kBinary,       // base op items[0]. Assignments and commas too.
  kConditional,  // base ? items[0] : items[1]
  kCast,         // (base) items[0]
  kSizeOf,       // sizeof base
  kList,         // {items}
  kModified,     // modifiers base
  kUnsigned,     // unsigned base. The base may be null.
  kDecltype,     // __decltype(base)
  kElaborated,   // struct base, where the name may be new.
  kAuto,
};

// Whether it can only be a type.
constexpr bool IsType(TermKind kind) {
  using enum TermKind;
  return IsOneOf(kind, kModified, kUnsigned, kDecltype, kElaborated, kAuto);
}

struct Term;
using Terms = std::span<const Term* const>;

struct Term {
  TermKind kind;
  TokenKind op = TokenKind::kEnd;
  bool is_global : 1 = false;                 // A name that starts with `::`.
  bool has_arguments : 1 = false;             // A name with angle brackets, even empty ones.
  mutable bool is_parenthesized : 1 = false;  // The parser learns it once the term is whole.
  TokenId token = TokenId::kNone;
  Symbol name = Symbol::kNone;
  Modifiers modifiers = 0;
  const Term* base = nullptr;
  Terms items = {};

  bool IsPlainName() const {
    return kind == TermKind::kName && base == nullptr && !is_global && !has_arguments;
  }
};

struct AttributeSyntax {
  enum class Form : uint8_t { kBracketed, kSemantic, kRegister, kPackOffset };

  Form form;
  TokenId token;
  Symbol scope = Symbol::kNone;  // The `vk` of `vk::binding`.
  Symbol name = Symbol::kNone;
  Terms arguments = {};
};
using AttributeList = std::span<const AttributeSyntax>;

struct Decl;
using Decls = std::span<const Decl* const>;

// It has the parts that a Stmt of its kind has. An empty statement is a kDeclare of nothing.
struct Statement {
  StmtKind kind;
  TokenId token = TokenId::kNone;
  AttributeList attributes = {};
  Decls declarations = {};
  const Statement* next = nullptr;   // In a block.
  const Statement* start = nullptr;  // Of a `for`, or the variable that a condition declares.
  const Term* term = nullptr;
  const Term* step = nullptr;
  const Statement* body = nullptr;
  const Statement* otherwise = nullptr;
};

enum class DeclKind : uint8_t {
  kVariable,           // type name : bit_width = value. Fields and parameters too.
  kFunction,           // type name(members) body
  kRecord,             // struct name : bases {members}
  kEnum,               // enum name : type {members}
  kEnumerator,         // name = value
  kAlias,              // typedef type name, or using name = type
  kNamespace,          // namespace name {members}
  kNamespaceAlias,     // namespace name = type
  kUsingNamespace,     // using namespace name
  kUsing,              // using name
  kConstantBlock,      // cbuffer name {members}
  kTextureBlock,       // tbuffer name {members}
  kAssertion,          // static_assert(value, name)
  kTypeParameter,      // typename name = value
  kTemplateParameter,  // template <...> class name = value
  kInstantiation,      // template members[0]
};

// `template <parameters>`
struct TemplateHeader {
  Decls parameters;
  const TemplateHeader* outer = nullptr;  // The one before it, for an enclosing class.
};

// One declared name: `int a, b;` is two. A struct that is defined within another declaration comes
// before it, under an invented name if it has none.
struct Decl {
  DeclKind kind;
  bool is_definition = false;  // A record or enum with braces.
  bool is_unnamed = false;
  bool is_scoped = false;  // enum class
  bool is_const_method = false;
  Modifiers modifiers = 0;
  TokenId token = TokenId::kNone;
  const TemplateHeader* header = nullptr;
  AttributeList attributes = {};
  const Term* type = nullptr;
  const Term* name = nullptr;  // Null for a parameter without one.
  const Term* value = nullptr;
  const Term* bit_width = nullptr;
  Terms bases = {};
  Decls members = {};
  const Statement* body = nullptr;

  Symbol symbol() const { return name != nullptr ? name->name : Symbol::kNone; }
};

// A `#pragma pack_matrix`, which holds from a token on.
struct PackMatrix {
  TokenId from;
  Modifier order;
};

// The name of every conversion operator. Any other operator's is `operator` and its spelling.
inline constexpr std::string_view kConversionOperator = "operator cast";

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_SYNTAX_TREE_H_
