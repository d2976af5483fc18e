// Structs, classes and buffer blocks.
#include <algorithm>
#include <utility>

#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

// Of one record, counting each base's own and its anonymous structs, which bounds the search for
// one.
constexpr uint32_t kMaxBases = 256;

uint32_t CountBases(const Record& record) {
  uint32_t count = 0;
  for (const Field* field = record.first_inherited; field != nullptr;
       field = field->next_inherited) {
    count += 1 + CountBases(*field->type->record);
  }
  return count;
}

}  // namespace

RecordInfo* Checker::NewRecord(Symbol name, TokenId token) {
  RecordInfo* record = arena_.New(RecordInfo{});
  record->name = name;
  record->token = token;
  record->type = types_.AddRecord(record);
  ++state_.effects;
  return record;
}

void Checker::CheckRecord(const Decl& decl) {
  const Term& name = *decl.name;
  if (name.has_arguments) {
    Error(decl.token, "a specialization needs 'template <>' before it");
    return;
  }
  const Entity* known = name.base != nullptr ? names_.FindName(name, /*types_only=*/true)
                                             : scopes_.FindOwn(*context_.scope, name.name);
  if (known == nullptr && name.base != nullptr) return;
  RecordInfo* record = nullptr;
  if (known != nullptr && known->kind == EntityKind::kType && known->type->Is(TypeKind::kRecord)) {
    if (!decl.is_definition) return;
    record = &Mutable(*known->type->record);
  }
  Scope* scope = record != nullptr ? known->scope : context_.scope;
  if (record == nullptr || record->definition.decl != nullptr || record->pattern != nullptr) {
    record = NewRecord(decl.is_unnamed ? Symbol::kNone : name.name, decl.token);
    record->owner = context_.scope;
    names_.DeclareType(name.name, decl.token, {record->type});
  }
  if (!decl.is_definition) return;
  record->definition = {&decl, scope};
  if (!scope->in_instance) DefineRecord(*record);
}

void Checker::DefineRecord(RecordInfo& record) {
  const Decl& decl = *record.definition.decl;
  record.progress = Progress::kStarted;
  record.token = decl.token;
  record.members = scopes_.New(ScopeKind::kRecord, record.definition.scope);
  record.members->record = &record;

  const auto variables = std::ranges::count(decl.members, DeclKind::kVariable, &Decl::kind);
  OpenRecord open{record, arena_.NewArray<Field>(decl.bases.size() + variables)};
  const ContextChange change(*this);
  context_.scope = record.definition.scope;
  context_.record = &open;
  context_.block = nullptr;
  record.attributes = CheckAttributes(decl.attributes, kOnType);
  for (const Term* base : decl.bases) AddBase(*base);

  context_.scope = record.members;
  names_.DeclareType(decl.symbol(), decl.token, {record.type});
  for (const Decl* member : decl.members) CheckDeclaration(*member);
  record.progress = state_.gave_up ? Progress::kFailed : Progress::kDone;
}

void Checker::AddBase(const Term& base) {
  const Step step(*this, base.token);
  if (!step) return;
  const uint32_t uses = names_.dependent_uses();
  const Type* type = ResolveType(base).type;
  const bool is_dependent = uses != names_.dependent_uses();
  AddInherited({.token = base.token, .type = type}, /*is_base=*/true, is_dependent);
}

// A base or an anonymous struct, in which lookup then finds names too.
void Checker::AddInherited(const Declaration& declaration, bool is_base, bool is_dependent) {
  const Type* type = declaration.type;
  if (!RequireComplete(type, declaration.token)) return;
  RecordInfo& record = context_.record->record;
  Field field = {declaration};
  field.is_base = is_base;
  if (!type->Is(TypeKind::kRecord)) {
    Error(field.token, Concat(Quoted(type), " is not a struct, so it cannot be a base"));
  } else if (CountBases(record) + CountBases(*type->record) >= kMaxBases) {
    Error(field.token, Concat("a struct has more bases than the limit of ", kMaxBases));
  } else if (Field* added = AddField(field)) {
    Field* last = std::exchange(context_.record->last_inherited, added);
    (last != nullptr ? last->next_inherited : record.first_inherited) = added;
    scopes_.Link(*record.members, InfoOf(*type->record).members, is_dependent);
  }
}

// Null after an error.
Field* Checker::AddField(Field field) {
  OpenRecord& open = *context_.record;
  RecordInfo& record = open.record;
  if (!RequireShallow(field.type, field.token)) return nullptr;
  field.index = static_cast<uint32_t>(record.fields.size());
  field.first_leaf = record.leaf_count;
  Field* added = &(open.room[field.index] = field);
  record.fields = open.room.first(field.index + 1);
  record.leaf_count = static_cast<uint32_t>(
      std::min<uint64_t>(uint64_t{record.leaf_count} + LeafCount(field.type), UINT32_MAX));
  record.contents |= ContentsOf(field.type);
  record.depth = std::max(record.depth, DepthOf(field.type) + 1);
  if (field.name == Symbol::kNone) return added;

  Entity entity{
      .kind = EntityKind::kField, .name = field.name, .token = field.token, .field = added};
  if (open.block != nullptr) {
    entity.kind = EntityKind::kValue;
    entity.value = FieldOf(open.block, *added, field.token);
  }
  names_.Declare(entity);
  return added;
}

void Checker::CheckField(const Decl& decl, QualifiedType type) {
  if (decl.name == nullptr && decl.bit_width == nullptr)
    return AddInherited({.token = decl.token, .type = type.type}, /*is_base=*/false,
                        /*is_dependent=*/false);
  const bool in_block = context_.record->block != nullptr;
  Field field = {{decl.symbol(), decl.token}};
  field.type = RequireValueType(type.type, decl.token) ? type.type : ErrorType();
  field.modifiers = WithMatrixOrder(type.type, type.modifiers | decl.modifiers, decl.token);
  field.attributes = CheckAttributes(decl.attributes, kOnField);
  CheckModifiers(decl, in_block ? kOnGlobal : kOnField, type.type);
  if (type.type->unsized() && !HasObjects(type.type)) {
    Error(decl.token, "a member array needs a size");
  }
  if (in_block && HasLongVectors(type.type)) {
    Error(decl.token, "a buffer block cannot hold a vector of more than four components");
  }
  if (decl.value != nullptr && !in_block) {
    Error(decl.value->token, "only a static member can have an initializer");
  } else if (decl.value != nullptr && program_.abi == Abi::kVulkan) {
    Warning(decl.token, Warn::kVkIgnoredFeatures,
            Concat("the application sets ", Quoted(field.name), ", so its initializer is ignored"));
  }
  if (decl.bit_width != nullptr && !Failed(field.type)) {
    const bool is_scalar = type.type->Is(TypeKind::kScalar) || type.type->Is(TypeKind::kEnum);
    const uint32_t widest = BitWidth(ScalarOf(type.type->basic));
    const std::optional<int64_t> width =
        ConstantInteger(CheckExpression(*decl.bit_width), "a bit-field's width");
    if (version_ < 2021) {
      Error(decl.token, "bit-fields need HLSL 2021");
    } else if (!is_scalar || IsFloat(type.type->basic)) {
      Error(decl.token, Concat("a bit-field cannot have the type ", Quoted(type.type)));
    } else if (width == 0 && decl.name == nullptr) {
      context_.record->ends_bit_fields = true;
      return;
    } else if (width && (*width < 1 || *width > widest)) {
      Error(decl.bit_width->token, Concat("this bit-field's width must be from 1 to ", widest));
    }
    field.bit_width = static_cast<uint8_t>(width.value_or(1));
  }
  field.starts_unit = std::exchange(context_.record->ends_bit_fields, false);
  AddField(field);
}

// The block is a ConstantBuffer or TextureBuffer whose members are named in the enclosing scope.
void Checker::CheckBufferBlock(const Decl& decl) {
  RecordInfo* record = NewRecord(decl.symbol(), decl.token);
  const TemplateArgument contents{record->type};
  const bool is_constant = decl.kind == DeclKind::kConstantBlock;

  VariableInfo* block = arena_.New(VariableInfo{});
  block->name = decl.symbol();
  block->token = decl.token;
  block->type = types_.ObjectOf(is_constant ? Object::kConstantBuffer : Object::kTextureBuffer,
                                {&contents, 1});
  block->attributes = CheckAttributes(decl.attributes, kOnGlobal);
  block->storage = Storage::kExternal;
  block->is_block = true;

  OpenRecord open{*record, arena_.NewArray<Field>(decl.members.size()),
                  Contents(UseVariable(*block, decl.token))};
  const ContextChange change(*this);
  for (const Decl* member : decl.members) {
    context_.record = member->kind == DeclKind::kVariable ? &open : nullptr;
    CheckDeclaration(*member);
  }
  record->progress = Progress::kDone;
  // DXC binds the resources in a block before the block.
  AddGlobal(*block);
}

}  // namespace umber::hlsl::reader
