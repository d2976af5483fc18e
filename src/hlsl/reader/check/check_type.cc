// Terms as types, and the built-in templates.
#include "absl/container/inlined_vector.h"
#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

constexpr uint32_t kMaxArrayCount = 1U << 28;

constexpr Modifiers kElementModifiers = kRowMajor | kColumnMajor | kUnorm | kSnorm;

std::optional<Basic> UnsignedOf(Basic basic) {
  switch (basic) {
    case Basic::kMin16Int: return Basic::kMin16Uint;
    case Basic::kInt16: return Basic::kUint16;
    case Basic::kInt: return Basic::kUint;
    case Basic::kInt64: return Basic::kUint64;
    default: return IsUnsigned(basic) ? std::optional(basic) : std::nullopt;
  }
}

// Whether an object may have these arguments: a type, and perhaps then a number.
bool FitsParameters(ObjectParameters parameters, TemplateArguments arguments) {
  if (parameters == ObjectParameters::kAny) return !arguments.empty();
  if (arguments.empty() || arguments[0].is_value || arguments.size() > 2) return false;
  if (arguments.size() == 1) return parameters != ObjectParameters::kElementAndCount;
  return arguments[1].is_value && (parameters == ObjectParameters::kTexelAndSamples ||
                                   parameters == ObjectParameters::kElementAndCount);
}

}  // namespace

QualifiedType Checker::ResolveType(const Term& term) {
  switch (term.kind) {
    case TermKind::kName: {
      const Entity& entity = names_.ResolveName(term, /*types_only=*/true);
      if (entity.kind == EntityKind::kType) return {entity.type, entity.modifiers};
      if (entity.kind == EntityKind::kTypeTemplate) {
        Error(term.token, Concat(Quoted(term.name), " needs template arguments"));
      } else if (entity.kind != EntityKind::kError) {
        Error(term.token, Concat(Quoted(term.name), " is not a type"));
      }
      return {ErrorType()};
    }
    case TermKind::kModified: {
      const QualifiedType inner = ResolveType(*term.base);
      if ((inner.modifiers & kReference) != 0) return inner;
      return {inner.type, inner.modifiers | term.modifiers};
    }
    case TermKind::kIndex: return ResolveIndexed(term, /*is_type=*/true).type;
    case TermKind::kElaborated: return ResolveElaborated(*term.base);
    case TermKind::kUnsigned: return {ResolveUnsigned(term)};
    case TermKind::kDecltype: return ResolveDecltype(*term.base);
    case TermKind::kAuto: return {TypeError(term.token, "'auto' needs an initializer here")};
    default: return {TypeError(term.token, "expected a type")};
  }
}

TypeOrValue Checker::ResolveTerm(const Term& term) {
  if (IsType(term.kind)) return {ResolveType(term)};
  if (term.kind == TermKind::kIndex) return ResolveIndexed(term, /*is_type=*/false);
  const Expr* value = nullptr;
  if (term.kind == TermKind::kName) {
    const Entity& entity = names_.ResolveName(term, /*types_only=*/false);
    if (entity.kind == EntityKind::kType) return {{entity.type, entity.modifiers}};
    if (entity.kind == EntityKind::kTypeTemplate) return {{templates_.StandIn(*entity.pattern)}};
    value = ValueOf(entity, term);
  } else {
    value = CheckExpression(term);
  }
  return {{value->type}, value};
}

// `T[2][3]` is two arrays of three, so a type's dimensions apply from the right.
TypeOrValue Checker::ResolveIndexed(const Term& term, bool is_type) {
  const Term* root = &term;
  while (root->kind == TermKind::kIndex) root = root->base;
  TypeOrValue result = {{ErrorType()}};
  if (is_type || IsType(root->kind)) {
    result.type = ResolveType(*root);
  } else if (root->kind == TermKind::kName) {
    result = ResolveTerm(*root);
  } else {
    result.value = error_;
  }
  if (result.value != nullptr) {
    const bool reported = root->kind == TermKind::kName && Failed(result.value);
    const Expr* value = reported ? error_ : CheckExpression(term);
    return {{value->type}, value};
  }
  if ((result.type.modifiers & kReference) != 0) {
    return {{TypeError(term.token, "an array cannot hold references")}};
  }
  const bool may_specialize = &term == specializable_;
  for (const Term* dimension = &term; dimension != root; dimension = dimension->base) {
    result.type.type = ArrayOf(result.type.type, *dimension, may_specialize);
  }
  return result;
}

// A struct that is first named within another declaration belongs to the enclosing block or
// namespace.
QualifiedType Checker::ResolveElaborated(const Term& name) {
  if (names_.Lookup({.name = name.name, .types_only = true}) != nullptr) return ResolveType(name);
  const ContextChange change(*this);
  if (context_.scope->kind != ScopeKind::kLocal)
    context_.scope = EnclosingNamespace(context_.scope);
  const Type* type = NewRecord(name.name, name.token)->type;
  names_.DeclareType(name.name, name.token, {type});
  return {type};
}

QualifiedType Checker::ResolveDecltype(const Term& operand) {
  const ContextChange change(*this);
  context_.unevaluated = true;
  const Expr* value = Concrete(CheckExpression(operand));
  if (value->kind == ExprKind::kVariable) return {value->type, value->variable->modifiers & kConst};
  if (value->kind == ExprKind::kField) return {value->type, value->field->modifiers & kConst};
  if (value->kind != ExprKind::kIndex || !value->is_place) return {value->type};
  return {value->type, value->writable ? kReference : kReference | kConst};
}

const Type* Checker::ResolveUnsigned(const Term& term) {
  if (term.base == nullptr) return ScalarType(Basic::kUint);
  const Type* type = ResolveType(*term.base).type;
  if (Failed(type)) return type;
  const std::optional<Basic> basic = type->numeric() ? UnsignedOf(type->basic) : std::nullopt;
  if (!basic) return TypeError(term.token, Concat(Quoted(type), " cannot be unsigned"));
  return types_.WithBasic(type, *basic);
}

const Type* Checker::ArrayOf(const Type* element, const Term& dimension, bool may_specialize) {
  if (!RequireValueType(element, dimension.token)) return ErrorType();
  if (element->unsized()) {
    return TypeError(dimension.token, "only an array's first dimension may be left out");
  }
  if (!RequireShallow(element, dimension.token)) return ErrorType();
  if (dimension.items.empty()) return types_.Array(element, 0);
  const Expr* size = CheckExpression(*dimension.items[0]);
  std::optional<int64_t> count = FoldInteger(size);
  const std::optional<SpecializedSize> specialized =
      count || Failed(size) ? std::nullopt : Specialize(*Concrete(size));
  if (specialized && !may_specialize) {
    return TypeError(
        size->token,
        "a specialization constant can size only a groupshared or local array that has no "
        "initializer");
  }
  if (!count)
    count = specialized ? static_cast<int64_t>(specialized->by_default)
                        : ConstantInteger(size, "an array's size");
  if (!count) return ErrorType();
  if (*count < 1 || *count > kMaxArrayCount) {
    return TypeError(dimension.items[0]->token, Concat("an array's size must be from 1 to ",
                                                       kMaxArrayCount, ", but this is ", *count));
  }
  if (specialized) return SpecializedArrayOf(element, *specialized, size->token);
  return types_.Array(element, static_cast<uint32_t>(*count));
}

const Type* Checker::NumericInstance(bool is_matrix, TemplateArguments arguments, TokenId token) {
  const std::string_view name = is_matrix ? "matrix" : "vector";
  const Type* scalar = arguments.empty() ? ScalarType(Basic::kFloat) : arguments[0].type;
  if (!scalar->Is(TypeKind::kScalar) || (!arguments.empty() && arguments[0].is_value)) {
    return TypeError(token, Concat("a ", name, "'s elements must be of a scalar type"));
  }
  if (arguments.size() > (is_matrix ? 3 : 2)) {
    return TypeError(token, Concat("too many template arguments for '", name, "'"));
  }
  const bool may_be_long = !is_matrix && program_.profile.minor >= 9;
  const uint32_t largest = may_be_long ? kMaxVectorComponents : 4;
  uint32_t sizes[2] = {4, 4};
  for (size_t i = 1; i < arguments.size(); ++i) {
    if (!arguments[i].is_value || arguments[i].value < 1 || arguments[i].value > largest) {
      const bool needs_model = !is_matrix && !may_be_long && arguments[i].value > largest;
      return TypeError(token, Concat("a ", name, "'s size must be a number from 1 to ", largest,
                                     needs_model ? "; longer vectors need shader model 6.9" : ""));
    }
    sizes[i - 1] = static_cast<uint32_t>(arguments[i].value);
  }
  return is_matrix ? MatrixType(scalar->basic, sizes[0], sizes[1])
                   : types_.Vector(scalar->basic, sizes[0]);
}

const Type* Checker::ObjectInstance(Object object, TemplateArguments given, TokenId token) {
  const ObjectInfo& info = kObjects[Index(object)];
  absl::InlinedVector<TemplateArgument, 2> arguments(given.begin(), given.end());
  if (arguments.empty() &&
      IsOneOf(info.parameters, ObjectParameters::kTexel, ObjectParameters::kTexelAndSamples)) {
    arguments.push_back({VectorType(Basic::kFloat, 4)});
  }
  if (!FitsParameters(info.parameters, arguments)) {
    return TypeError(token, Concat("wrong template arguments for '", info.name, "'"));
  }
  for (TemplateArgument& argument : arguments) {
    if (argument.is_value && object != Object::kIntegralConstant) {
      argument.type = ScalarType(Basic::kUint);
    }
    argument.modifiers &= kElementModifiers;
    const bool is_matrix = argument.type->innermost()->Is(TypeKind::kMatrix);
    if (is_matrix && argument.modifiers == 0 && program_.options.row_major_matrices) {
      argument.modifiers = kRowMajor;
    }
    argument.modifiers &= ~kColumnMajor;
  }
  if (object == Object::kIntegralConstant && arguments.size() == 2) {
    arguments[1].type = arguments[0].type;
  }
  if (!arguments[0].is_value && !RequireShallow(arguments[0].type, token)) return ErrorType();
  const bool has_element = info.parameters != ObjectParameters::kAny;
  if (has_element && !CheckObjectElement(object, arguments[0].type, token)) return ErrorType();
  return types_.ObjectOf(object, arguments);
}

bool Checker::CheckObjectElement(Object object, const Type* element, TokenId token) {
  if (!RequireValueType(element, token)) return false;
  const ObjectInfo& info = kObjects[Index(object)];
  std::string_view problem;
  if (IsTexture(object) && (LeafCount(element) > 4 || HasObjects(element))) {
    problem = "a texel is at most four numbers";
  } else if (info.parameters == ObjectParameters::kRecord && !element->Is(TypeKind::kRecord)) {
    problem = "it must be a struct";
  } else if (HasLongVectors(element) && (!IsBuffer(object) || IsBlock(object))) {
    problem = "it has a vector of more than four components";
  } else if (element->Is(TypeKind::kObject) && IsResource(element->object)) {
    problem = "it is a resource";
  }
  if (problem.empty()) return true;
  Error(token, Concat("'", info.name, "' cannot hold ", Quoted(element), ": ", problem));
  return false;
}

// Instantiates a class if need be.
bool Checker::RequireComplete(const Type* type, TokenId token) {
  if (!type->Is(TypeKind::kRecord)) return !Failed(type);
  RecordInfo& record = Mutable(*type->record);
  if (record.progress == Progress::kNotStarted && !record.stands_for_pattern) {
    const Step step(*this, token, kInstanceLevels);
    if (!step) return false;
    ++state_.effects;
    if (record.pattern != nullptr) {
      record.definition =
          templates_.ChooseDefinition(*record.pattern, record.template_arguments, token);
    } else if (record.definition.decl == nullptr && record.owner != nullptr &&
               record.owner->in_instance) {
      record.definition = templates_.FindOutsideMember(*record.owner, record.name, nullptr);
    }
    if (record.definition.decl != nullptr && record.definition.decl->is_definition) {
      const ContextChange change(*this, InstanceContext(record.definition.scope, token, record.name,
                                                        record.template_arguments));
      DefineRecord(record);
    }
  }
  if (IsOneOf(record.progress, Progress::kNotStarted, Progress::kStarted))
    Error(token, Concat(Quoted(type), " is not defined yet"));
  return record.progress == Progress::kDone;
}

// Whether another type may hold this one.
bool Checker::RequireShallow(const Type* part, TokenId token) {
  if (DepthOf(part) < kMaxTypeDepth) return true;
  Error(token, Concat("types nest deeper than the limit of ", kMaxTypeDepth));
  return false;
}

// The type of a variable, field, element or parameter.
bool Checker::RequireValueType(const Type* type, TokenId token) {
  if (!type->Is(TypeKind::kVoid)) return RequireComplete(type, token);
  Error(token, "nothing can have the type 'void'");
  return false;
}

}  // namespace umber::hlsl::reader
