// What a checked program declares. Templates, namespaces, typedefs and overloading are gone: each
// instance of a template is a record, function or variable like any other.
#ifndef UMBER_HLSL_READER_PROGRAM_DECLARATION_H_
#define UMBER_HLSL_READER_PROGRAM_DECLARATION_H_

#include <cstdint>
#include <optional>
#include <span>

#include "base/symbols.h"
#include "hlsl/reader/program/attribute.h"
#include "hlsl/reader/program/type.h"

namespace umber::hlsl::reader {

struct Stmt;

struct Declaration {
  Symbol name = Symbol::kNone;  // Unqualified. A parameter, base or struct may have none.
  TokenId token = TokenId::kNone;
  const Type* type = nullptr;  // A function's result. It is complete.
  Modifiers modifiers = 0;
  std::span<const Attribute> attributes = {};

  bool Has(Modifiers any_of) const { return (modifiers & any_of) != 0; }
  bool Has(AttributeKind kind) const { return Find(kind) != nullptr; }

  // The first attribute of this kind, or null.
  const Attribute* Find(AttributeKind kind) const {
    for (const Attribute& attribute : attributes) {
      if (attribute.kind == kind) return &attribute;
    }
    return nullptr;
  }
};

struct Field : Declaration {
  uint32_t index = 0;       // Among its record's fields.
  uint32_t first_leaf = 0;  // Among its record's leaves.
  uint8_t bit_width = 0;    // Of a bit-field.
  bool is_base = false;
  const Field* next_inherited = nullptr;
  bool starts_unit = false;  // It follows a bit-field of no width, so it joins no earlier one.
};

// A struct or class. Its bases are its first fields.
struct Record : Declaration {
  std::span<const Field> fields = {};
  std::span<const TemplateArgument> template_arguments = {};
  uint32_t leaf_count = 0;
  uint8_t contents = 0;  // What ContentsOf gives.
  // A list of the fields whose members count as its own: its bases, and its anonymous structs.
  const Field* first_inherited = nullptr;
};

struct Enum : Declaration {
  bool scoped = false;
  bool has_negatives = false;
};

enum class Storage : uint8_t {
  kLocal,
  kParameter,
  kStaticLocal,
  kStatic,  // A global or a member.
  kGroupShared,
  // Any other global: a resource, a member of $Globals, a push or specialization constant.
  // A `cbuffer` or `tbuffer` block is one too, whose type is a ConstantBuffer or TextureBuffer
  // of a record that holds the block's members.
  kExternal,
};

// Whether each call of a function has its own.
constexpr bool IsLocal(Storage storage) {
  return storage == Storage::kLocal || storage == Storage::kParameter;
}

struct Variable : Declaration {
  Storage storage = Storage::kLocal;
  // False if only its initializer, or its argument, ever gives it a value. Calling a method that
  // is not `const` on it counts as writing.
  bool written = false;
  bool is_block = false;
  // Dense: among its function's parameters and then locals, or else in `Program::globals`.
  uint32_t index = 0;
  const Expr* initializer = nullptr;  // Of its type.
  // Of a specialization constant that an array's size has used.
  std::optional<core::OverrideId> specialization = {};
};

// Its attributes include those of its result, such as the semantic.
struct Function : Declaration {
  uint32_t index = 0;  // In `Program::functions`.
  std::span<const Variable* const> parameters = {};
  const Type* this_type = nullptr;  // Of a method that is not static.
  bool const_this = false;
  bool is_global = false;  // In no namespace or class, and no template's instance.
  std::span<const TemplateArgument> template_arguments = {};
  // Null if it is only declared, or is a template's instance that nothing calls.
  const Stmt* body = nullptr;
  const Variable* returned_query = nullptr;  // The first local ray query that it returns.
  uint32_t variable_count = 0;               // Of parameters and locals.
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_DECLARATION_H_
