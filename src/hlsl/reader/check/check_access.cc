// Members, swizzles and subscripts.
#include <bit>
#include <utility>

#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

// The component that the first letter names, which it then removes.
std::optional<uint32_t> TakeComponent(std::string_view& letters, std::string_view alphabet) {
  const size_t component = alphabet.find(letters[0]);
  letters.remove_prefix(1);
  return component < alphabet.size() ? std::optional(static_cast<uint32_t>(component))
                                     : std::nullopt;
}

// Likewise for `_m01`, which counts from 0, or `_12`, which counts from 1.
std::optional<uint32_t> TakeElement(std::string_view& letters, const Type& matrix) {
  const bool from_zero = letters.starts_with("_m");
  const size_t length = from_zero ? 4 : 3;
  if (letters.size() < length || letters[0] != '_') return std::nullopt;
  const char first = from_zero ? '0' : '1';
  const auto row = static_cast<uint32_t>(letters[length - 2] - first);
  const auto column = static_cast<uint32_t>(letters[length - 1] - first);
  letters.remove_prefix(length);
  if (row >= matrix.rows || column >= matrix.count) return std::nullopt;
  return row * matrix.count + column;
}

// A quick test that spares most indices an attempt at folding. `room` is how many more nodes it
// may look at.
bool MayBeConstant(const Expr& expression, int& room) {
  if (--room < 0) return true;
  if (expression.kind == ExprKind::kVariable) {
    const Variable& variable = *expression.variable;
    return variable.Has(kConst) && variable.initializer != nullptr &&
           MayBeConstant(*variable.initializer, room);
  }
  if (expression.kind == ExprKind::kThis || expression.kind == ExprKind::kCall) return false;
  for (const Expr* operand : expression.operands) {
    if (!MayBeConstant(*operand, room)) return false;
  }
  return true;
}

// A last member with one element is C's way to write an array of any size.
bool IsOpenEnded(const Expr& array) {
  return array.kind == ExprKind::kField && array.type->count == 1 &&
         array.field == &array.operand(0).type->record->fields.back();
}

std::string DescribeOutside(int64_t index, std::string_view type) {
  return Concat("index ", index, " is outside ", type);
}

bool IsPatch(const Type* type) {
  return type->Is(Object::kInputPatch) || type->Is(Object::kOutputPatch);
}

}  // namespace

// What a ConstantBuffer or TextureBuffer holds. Anything else is itself.
const Expr* Checker::Contents(const Expr* object) {
  if (!object->type->Is(TypeKind::kObject) || !IsBlock(object->type->object)) return object;
  Expr* contents = NewExpr(ExprKind::kContents, object->type->element, object->token, {object});
  contents->is_place = true;
  return contents;
}

const Expr* Checker::MemberOf(const Expr* object, const Term& name) {
  object = Contents(object);
  const Type* type = object->type;
  if (Failed(type)) return error_;
  if (type->numeric() && name.IsPlainName())
    return Swizzle(object, symbols_[name.name], name.token);
  if ((type->Is(TypeKind::kArray) || IsPatch(type)) && symbols_[name.name] == "Length") {
    if (type->count == 0) return Error(name.token, "this array's length is not known");
    return NewNumber({Basic::kUint, type->count}, name.token);
  }
  const Entity* member = names_.FindMember(object->type, name);
  if (member == nullptr) return error_;
  if (member->kind != EntityKind::kField)
    return ValueOf(templates_.ApplyIfAsked(*member, name), name);
  return FieldOf(BuildConversion(object, member->scope->record->type, name.token), *member->field,
                 name.token);
}

const Expr* Checker::FieldOf(const Expr* object, const Field& field, TokenId token) {
  Expr* part = NewPart(ExprKind::kField, field.type, token, {object});
  part->field = &field;
  part->writable = part->writable && !field.Has(kConst);
  return part;
}

const Expr* Checker::Swizzle(const Expr* object, std::string_view letters, TokenId token) {
  const Type* type = object->type;
  if (type->count > 4) {
    return Error(token, "a vector of more than four components has no swizzles; index it with []");
  }
  const bool is_colour = std::string_view("rgba").find(letters[0]) != std::string_view::npos;
  const std::string_view alphabet =
      std::string_view(is_colour ? "rgba" : "xyzw").substr(0, type->count);
  uint32_t components = 0;
  uint32_t count = 0;
  uint32_t picked = 0;
  for (std::string_view rest = letters; !rest.empty(); ++count) {
    const std::optional<uint32_t> component =
        type->Is(TypeKind::kMatrix) ? TakeElement(rest, *type) : TakeComponent(rest, alphabet);
    if (!component || count == 4) {
      return Error(token, Concat("'", letters, "' is not a swizzle of ", Quoted(type)));
    }
    components |= *component << 4 * count;
    picked |= 1U << *component;
  }
  const Type* result = count == 1 ? ScalarType(type->basic) : VectorType(type->basic, count);
  Expr* swizzle = NewPart(ExprKind::kSwizzle, result, token, {object});
  swizzle->components = components;
  swizzle->writable = swizzle->writable && static_cast<uint32_t>(std::popcount(picked)) == count;
  return swizzle;
}

const Expr* Checker::CheckIndex(const Term& term) {
  if (term.items.empty()) return Error(term.token, "expected an index");
  // texture.mips[level][position] and texture.sample[index][position]
  const Term& outer = *term.base;
  if (outer.kind == TermKind::kIndex && !outer.items.empty() &&
      outer.base->kind == TermKind::kMember) {
    const Term& name = *outer.base->items[0];
    const bool is_sample = symbols_[name.name] == "sample";
    if (is_sample || symbols_[name.name] == "mips") {
      const Expr* object = CheckExpression(*outer.base->base);
      if (object->type->Is(TypeKind::kObject) && IsTexture(object->type->object)) {
        return LoadFromLevel(object, term, is_sample);
      }
      return IndexInto(IndexInto(MemberOf(object, name), outer), term);
    }
  }
  const Term* const outer_indexed = std::exchange(indexed_, &outer);
  const Expr* base = CheckExpression(outer);
  indexed_ = outer_indexed;
  return IndexInto(base, term);
}

const Expr* Checker::IndexInto(const Expr* base, const Term& term) {
  return BuildIndex(term, base, CheckExpression(*term.items[0]));
}

const Expr* Checker::BuildIndex(const Term& term, const Expr* base, const Expr* index) {
  if (Failed(base) || Failed(index)) return error_;
  base = Concrete(base);
  const Type* type = base->type;
  if (type->Is(TypeKind::kRecord)) return CallOperator("[]", term.token, base, {&index, 1});

  const Type* element = type->element;
  if (type->Is(TypeKind::kVector)) element = ScalarType(type->basic);
  if (type->Is(TypeKind::kMatrix)) element = VectorType(type->basic, type->count);
  if (type->Is(TypeKind::kObject) && !IsPatch(type)) {
    const std::optional<Subscript> subscript = SubscriptOf(program_, type);
    element = nullptr;
    if (subscript) {
      index = Convert(index, subscript->index);
      if (Failed(index)) return error_;
      Expr* part = NewExpr(ExprKind::kSubscript, subscript->element, term.token, {base, index});
      part->is_place = subscript->writable || IsBuffer(type->object);
      part->writable = subscript->writable;
      return part;
    }
  }
  if (element == nullptr) return Error(term.token, Concat(Quoted(type), " cannot be indexed"));
  if (!index->type->one_number()) {
    return Error(term.items[0]->token, Concat("an index cannot be ", Quoted(index->type)));
  }

  if (const std::optional<int64_t> outside = IndexOutside(type, index)) {
    if (type->numeric()) return Error(index->token, DescribeOutside(*outside, Quoted(type)));
    // Macros and templates leave such indices of arrays in code that never runs.
    ++bad_indices_;
  }
  Basic basic = index->type->basic;
  if (basic != Basic::kInt64 && basic != Basic::kUint64) {
    basic = IsUnsigned(basic) || IsFloat(basic) ? Basic::kUint : Basic::kInt;
  }
  index = BuildConversion(index, ScalarType(basic), index->token);
  return NewPart(ExprKind::kIndex, element, term.token, {base, index});
}

// The index's value, if it is a constant that names no element.
std::optional<int64_t> Checker::IndexOutside(const Type* whole, const Expr* index) {
  const uint32_t count = whole->Is(TypeKind::kMatrix) ? whole->rows : whole->count;
  int room = 24;
  if (count == 0 || whole->specialized_count != 0 || !MayBeConstant(*index, room))
    return std::nullopt;
  const std::optional<int64_t> value = FoldInteger(index);
  return value && static_cast<uint64_t>(*value) >= count ? value : std::nullopt;
}

void Checker::ReportArrayIndex(const Expr& element, bool is_narrowed) {
  const Expr& array = element.operand(0);
  const Expr& index = element.operand(1);
  const std::optional<int64_t> outside = IndexOutside(array.type, &index);
  if (!outside) return;
  // DXC lets these pass, and a shader may count on what the application binds beyond the array.
  const Expr& whole = WholeOf(array);
  const bool is_bound =
      whole.kind == ExprKind::kVariable
          ? whole.variable->storage == Storage::kExternal
          : whole.kind == ExprKind::kContents || whole.kind == ExprKind::kSubscript;
  const bool may_exist =
      is_bound && *outside > 0 && (is_narrowed || IsOpenEnded(array) || HasResources(array.type));
  std::string message = DescribeOutside(*outside, Quoted(array.type));
  if (may_exist || version_ == 2016) return Warning(index.token, Warn::kArrayBounds, message);
  Error(index.token, std::move(message));
}

const Expr* Checker::LoadFromLevel(const Expr* texture, const Term& term, bool is_sample) {
  const Object object = texture->type->object;
  const std::string_view name = kObjects[Index(object)].name;
  const bool is_multisampled =
      kObjects[Index(object)].parameters == ObjectParameters::kTexelAndSamples;
  const std::optional<Subscript> subscript = SubscriptOf(program_, texture->type);
  const IntrinsicRow* load = FindMethod(texture->type, "Load");
  const bool has_levels =
      !is_multisampled && !IsWritableTexture(object) && object != Object::kBuffer;
  if (!subscript || load == nullptr || !(is_sample ? is_multisampled : has_levels)) {
    return Error(term.token, Concat("'", name, "' has no '", is_sample ? "sample" : "mips", "'"));
  }
  const Expr* level = Convert(CheckExpression(*term.base->items[0]), ScalarType(Basic::kUint));
  const Expr* position = Convert(CheckExpression(*term.items[0]), subscript->index);
  if (Failed(level) || Failed(position)) return error_;

  const Expr* arguments[] = {position, level};
  const Type* with_level = VectorType(Basic::kInt, subscript->index->count + 1);
  if (!is_sample) arguments[0] = Construct(with_level, arguments, term.token);
  return CallIntrinsic({term, {}, texture, Exprs(arguments).first(is_sample ? 2 : 1)}, load);
}

// What is assigned to may also be a choice between places.
bool Checker::RequireAssignable(const Expr* place, bool updates) {
  if (place->kind != ExprKind::kConditional) return RequireWritable(place, updates);
  return RequireAssignable(&place->operand(1), updates) &&
         RequireAssignable(&place->operand(2), updates);
}

// Also notes that the variable, if it is one, is written. An update gives it no first value.
bool Checker::RequireWritable(const Expr* place, bool updates) {
  const Expr* root = &WholeOf(*place);
  if (place->writable) {
    if (root->kind != ExprKind::kVariable) return true;
    VariableInfo& variable = Mutable(*root->variable);
    if (!variable.written && !IsLocal(variable.storage) &&
        variable.storage != Storage::kStaticLocal)
      ++state_.effects;
    variable.written = true;
    if (updates || variable.is_set) return true;
    variable.is_set = true;
    if (variable.early_read >= context_.unordered_from) variable.early_read = TokenId::kNone;
    return true;
  }
  std::string_view reason = "it is not a variable";
  if (root->writable) {
    reason =
        place->kind == ExprKind::kSwizzle ? "the swizzle repeats a component" : "it is 'const'";
  } else if (root->kind == ExprKind::kThis) {
    reason = "the method is 'const'";
  } else if (root->kind == ExprKind::kVariable) {
    const bool is_external = root->variable->storage == Storage::kExternal;
    reason =
        is_external ? "a global that is not 'static' is set by the application" : "it is 'const'";
  } else if (root->kind == ExprKind::kContents || root->kind == ExprKind::kSubscript) {
    reason = "the resource is read-only";
  }
  if (!Failed(place)) Error(place->token, Concat("cannot write to this, because ", reason));
  return false;
}

}  // namespace umber::hlsl::reader
