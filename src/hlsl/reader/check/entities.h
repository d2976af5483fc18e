// What names stand for, and what the checker keeps beside the program's declarations.
#ifndef UMBER_HLSL_READER_CHECK_ENTITIES_H_
#define UMBER_HLSL_READER_CHECK_ENTITIES_H_

#include <cstdint>
#include <span>

#include "hlsl/reader/intrinsics/intrinsics.h"
#include "hlsl/reader/syntax/tree.h"

namespace umber::hlsl::reader {

using TemplateArguments = std::span<const TemplateArgument>;

// HLSL cannot write a reference type, but `decltype(a[0])` is one, and libraries' traits tell them
// apart. It goes among a type's modifiers.
inline constexpr Modifiers kReference = Modifiers{1} << 31;

struct QualifiedType {
  const Type* type;
  Modifiers modifiers = 0;
};

struct RecordInfo;
struct Scope;

// A base, or a namespace that a `using namespace` names.
struct ScopeLink {
  Scope* scope;
  bool is_dependent;  // A base that depends on a template's parameters.
  ScopeLink* next;
};

enum class ScopeKind : uint8_t { kNamespace, kRecord, kEnum, kBindings, kLocal };

struct Scope {
  ScopeKind kind;
  bool in_instance = false;  // Its meaning depends on a template's arguments.
  uint32_t id = 0;
  uint64_t filter = 0;  // A bit for each name in it, by its symbol's low bits.
  Scope* parent = nullptr;
  ScopeLink* links = nullptr;
  RecordInfo* record = nullptr;
  uint32_t last_search = 0;  // Links may form cycles and diamonds.
};

// A declaration, and the scope in which its names are looked up.
struct Source {
  const Decl* decl = nullptr;
  Scope* scope = nullptr;
};

struct SourceList {
  Source source;
  SourceList* next;
};

struct Template {
  Source source;    // The definition, once there is one.
  Source defaults;  // The declaration that has the default arguments.
  uint32_t id = 0;
  SourceList* partial_specializations = nullptr;
  SourceList* outside_members = nullptr;  // Defined after the class.
  const Type* as_argument = nullptr;      // What stands for it in another's arguments.
};

// Why the checker is in a template's instance.
struct Instantiation {
  TokenId token;
  Symbol name;
  TemplateArguments arguments;
  const Instantiation* outer;
};

enum class Progress : uint8_t { kNotStarted, kStarted, kDone, kFailed };

// In an instance, each of these is worked out only when something needs it.

struct RecordInfo : Record {
  Source definition = {};
  Template* pattern = nullptr;
  Scope* members = nullptr;
  Scope* owner = nullptr;  // Where it is first declared.
  Progress progress = Progress::kNotStarted;
  bool stands_for_pattern = false;  // As the argument for a template template parameter.
  uint32_t depth = 1;
};

struct EnumInfo : Enum {
  Scope* members = nullptr;
  std::span<const int64_t> values = {};
};

struct FunctionInfo : Function {
  Source declaration = {};
  Source definition = {};
  Scope* owner = nullptr;
  Template* pattern = nullptr;
  const Instantiation* requested_by = nullptr;
  Progress signature = Progress::kNotStarted;
  bool listed = false;  // In `Program::functions`.
  bool queued = false;  // For its body to be checked.
  // A declaration after the first that adds default arguments, or else that one.
  const Decl* with_defaults = nullptr;
  uint64_t inert_probes = 0;  // What checking it has taken, or 0 if it is not inert.

  // Null if the parameter has none.
  const Term* DefaultArgument(size_t position) const {
    const Term* first = declaration.decl->members[position]->value;
    return first != nullptr ? first : with_defaults->members[position]->value;
  }
};

struct VariableInfo : Variable {
  Source source = {};  // Of a static member, or a template's instance.
  const FunctionInfo* function = nullptr;
  TokenId last_use = {};
  // The first read that no write can come before. It is found in source order, so it misses a
  // variable that only some paths set.
  TokenId early_read = TokenId::kNone;
  bool is_set = false;  // By an assignment or an `out` argument, so far.
  Progress progress = Progress::kDone;
  uint64_t inert_probes = 0;  // As for a function.
};

inline const RecordInfo& InfoOf(const Record& record) {
  return static_cast<const RecordInfo&>(record);
}

inline const FunctionInfo& InfoOf(const Function& function) {
  return static_cast<const FunctionInfo&>(function);
}

inline const EnumInfo& InfoOf(const Enum& enumeration) {
  return static_cast<const EnumInfo&>(enumeration);
}

// The checker made these, and the program holds them as constant only for lowering's sake.
inline RecordInfo& Mutable(const Record& record) { return const_cast<RecordInfo&>(InfoOf(record)); }
inline VariableInfo& Mutable(const Variable& variable) {
  return const_cast<VariableInfo&>(static_cast<const VariableInfo&>(variable));
}

enum class EntityKind : uint8_t {
  kError,
  kNamespace,
  kType,
  kTypeTemplate,  // Of a class or an alias.
  kVectorTemplate,
  kMatrixTemplate,
  kObjectTemplate,
  kVariable,
  kVariableTemplate,
  kValue,  // An enumerator, a template's argument, or a member of a buffer block.
  kField,
  kIntrinsic,
  kFunction,
  kFunctionTemplate,
};

struct Entity {
  EntityKind kind = EntityKind::kError;
  Modifiers modifiers = 0;  // Of a type.
  Symbol name = Symbol::kNone;
  TokenId token = {};  // From which it is visible.
  Scope* scope = nullptr;
  Entity* next = nullptr;  // Another overload, or the type that this name hides.
  union {
    Scope* inner = nullptr;
    const Type* type;
    Template* pattern;
    Object object;
    VariableInfo* variable;
    const Expr* value;
    const Field* field;
    const IntrinsicRow* intrinsic;  // Its first overload.
    FunctionInfo* function;
  };

  bool is_function() const {
    return IsOneOf(kind, EntityKind::kFunction, EntityKind::kFunctionTemplate);
  }
  bool is_callable() const { return is_function() || kind == EntityKind::kIntrinsic; }
  bool is_builtin_template() const {
    using enum EntityKind;
    return IsOneOf(kind, kVectorTemplate, kMatrixTemplate, kObjectTemplate);
  }
  // Whether it may stand before `::`.
  bool may_qualify() const {
    using enum EntityKind;
    return IsOneOf(kind, kError, kNamespace, kType, kTypeTemplate) || is_builtin_template();
  }
};

// A template with its arguments.
struct Instance {
  Template* pattern;
  TemplateArguments arguments;
  Source specialization = {};  // An explicit one.
  Entity entity = {};          // kError until it is made.
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_ENTITIES_H_
