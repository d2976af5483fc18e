// Variables, values and assertions, at module scope and in functions.
#include <algorithm>

#include "base/concat.h"
#include "wgsl/language/type_names.h"
#include "wgsl/reader/builtins/builtin_call.h"
#include "wgsl/reader/check/checker.h"
#include "wgsl/reader/check/type_rules.h"

namespace umber::wgsl::reader {

using core::kVoid;

Checker::DeclarationOperands Checker::OperandsOf(const Node& node) {
  DeclarationOperands operands;
  Item* next = stack_.data() + stack_.size();
  if (node.Has(kHasInitializer)) operands.initializer = --next;
  if (node.Has(kHasType)) operands.type = --next;
  if (node.Has(kHasAccess)) operands.access = --next;
  if (node.Has(kHasSpace)) operands.space = --next;
  return operands;
}

// The declared type, or the initializer's, or kVoid after an error. An initializer that is wrong
// for a declared type fails alone, so that the name can still be used.
TypeId Checker::SettleType(const Node& node, const DeclarationOperands& operands) {
  Item* initializer = operands.initializer;
  if (operands.type != nullptr) {
    if (operands.type->failed()) return kVoid;
    if (initializer != nullptr) ConvertTo(*initializer, operands.type->type, "the initializer");
    return operands.type->type;
  }
  if (initializer == nullptr) {
    return builder_.Refuse<TypeId>(
        node.span, Concat("'", Text(node.symbol()), "' needs a type or an initializer"));
  }
  if (initializer->failed()) return kVoid;
  if (node.kind != NodeKind::kConst && !builder_.Concretize(*initializer)) return kVoid;
  return initializer->type;
}

// A declaration's operands are all that the stack holds.
void Checker::Declare(const Node& node, const Item& item) {
  if (in_function_) {
    DeclareLocal(node, item);
  } else {
    declared_[current_] = item;
  }
  stack_.clear();
}

void Checker::DeclareLocal(const Node& node, const Item& item) {
  const Value number = Value::Literal(static_cast<uint32_t>(locals_.size()));
  Item& local = locals_.emplace_back(Local{item, node.symbol(), node.kind}).item;
  local.span = node.span;
  local.flags = 0;
  if (!IsPointer(item.type)) local.root = number;
}

void Checker::CheckConst(const Node& node) {
  const DeclarationOperands operands = OperandsOf(node);
  Item& value = *operands.initializer;
  const bool valid = SettleType(node, operands) != kVoid &&
                     RequirePhase(value, /*allow_override=*/false, "the initializer of a 'const'");
  Declare(node, valid ? ValueItem(value) : Item());
}

void Checker::CheckLet(const Node& node) {
  const DeclarationOperands operands = OperandsOf(node);
  Item& item = *operands.initializer;
  if (SettleType(node, operands) == kVoid || item.failed()) return Declare(node, {});
  if (!IsPointer(item.type)) {
    if (!IsFixed(item.type) && types()[item.type].Has(core::kHasHandle)) {
      RequireFeature(LanguageFeature::kHandleLet, "a 'let' of a texture or a sampler", node.span);
      // Each use must see that the handle is not uniform, which a Let would hide.
      if (item.value.is_local() && ir().body()[item.value.local()].Has(core::kNonUniform)) {
        ir().Name(item.value, node.symbol());
        return Declare(node, item);
      }
    }
    // A value that already has a name, or an earlier phase, needs an instruction of its own.
    item.value = builder_.AtRunTime(item.value);
    const core::Body& body = ir().body();
    if (!item.value.is_local() || body.name(item.value.local()) != Symbol::kNone) {
      item.value = ir().Add(Op::kLet, item.type, {item.value});
    }
    ir().Name(item.value, node.symbol());
  }
  Declare(node, item);
}

void Checker::CheckOverride(const Node& node) {
  const Attributes attributes = TakeAttributes();
  const DeclarationOperands operands = OperandsOf(node);
  const TypeId type = SettleType(node, operands);
  // The default is evaluated only if a pipeline needs it.
  builder_.deferred().resize(uses_[current_].first_deferred);
  if (type == kVoid) return Declare(node, {});
  if (types()[type].kind != TypeKind::kScalar) {
    diagnostics_.Error(node.span, Concat("an override must be a scalar, not ", Quote(type)));
    return Declare(node, {});
  }

  core::Override declaration = {.type = type, .span = node.span, .name = node.symbol()};
  if (operands.initializer != nullptr &&
      RequirePhase(*operands.initializer, /*allow_override=*/true, "an override's default")) {
    declaration.operands = {&operands.initializer->value, 1};
  }
  if (attributes.Has(AttributeKind::kId) && !attributes.failed) {
    declaration.id = static_cast<uint16_t>(attributes.id);
    numbered_overrides_.push_back(core::OverrideId{module_.override_count()});
  }
  const core::OverrideId id = module_.AddOverride(declaration);
  // One with no default needs a value if it is so much as mentioned.
  if (operands.initializer == nullptr) builder_.deferred().push_back(id);
  Declare(node, ValueItem({type, id}));
}

void Checker::CheckOverrideIds() {
  if (numbered_overrides_.size() < 2) return;
  std::ranges::stable_sort(numbered_overrides_, {},
                           [&](core::OverrideId id) { return module_.override_at(id).id; });
  for (size_t i = 1; i < numbered_overrides_.size(); ++i) {
    const core::Override& first = module_.override_at(numbered_overrides_[i - 1]);
    const core::Override& second = module_.override_at(numbered_overrides_[i]);
    if (first.id != second.id) continue;
    diagnostics_.Error(second.span, Concat("'@id(", *second.id, ")' is already in use"))
        .Note(first.span, "it is first used here");
  }
}

void Checker::CheckVar(const Node& node) {
  const DeclarationOperands operands = OperandsOf(node);
  const TypeId type = SettleType(node, operands);
  const TypeId pointer = type != kVoid ? CheckVarSpace(node, operands, type) : kVoid;
  Value initial;
  if (operands.initializer != nullptr) initial = operands.initializer->value;

  Value variable;
  if (!in_function_) {
    const Attributes attributes = TakeAttributes();
    if (pointer != kVoid) variable = DefineGlobal(node, pointer, operands.initializer, attributes);
  } else if (pointer != kVoid) {
    variable = ir().Var(type, initial ? builder_.AtRunTime(initial) : ir().Zero(type));
    ir().Name(variable, node.symbol());
  }
  Declare(node,
          variable ? Item{{pointer, variable}, Kind::kReference, {}, 0, 0, variable} : Item());
}

// Returns the type of a pointer to the variable, or kVoid after an error.
TypeId Checker::CheckVarSpace(const Node& node, const DeclarationOperands& operands, TypeId type) {
  const Span type_span = operands.type != nullptr ? operands.type->span : node.span;
  Space space = Space::kFunction;
  if (operands.space != nullptr) {
    if (!ExpectEnumerant(*operands.space, Predeclared::kSpace)) return kVoid;
    space = static_cast<Space>(operands.space->detail);
    if ((space == Space::kFunction) != in_function_) {
      return builder_.Refuse<TypeId>(operands.space->span,
                                     Concat("a '", SpaceName(space), "' variable must be declared ",
                                            in_function_ ? "at module scope" : "in a function"));
    }
  } else if (!in_function_) {
    if (types()[type].Has(core::kHasHandle))
      return PointerType(Space::kHandle, type, Access::kRead);
    return builder_.Refuse<TypeId>(
        node.span, "a module-scope variable needs an address space, as in 'var<private>'");
  }

  if (IsPointer(type)) {
    return builder_.Refuse<TypeId>(type_span, "a variable cannot hold a pointer; use 'let'");
  }
  const std::optional<Access> access = CheckAccessMode(space, operands.access);
  if (!access) return kVoid;
  const TypeId pointer = PointerType(space, type, *access);
  return CheckVariableType(builder_, pointer, type_span) ? pointer : kVoid;
}

Value Checker::DefineGlobal(const Node& node, TypeId pointer, Item* initializer,
                            const Attributes& attributes) {
  const Space space = SpaceOf(pointer);
  core::Global global = {.name = node.symbol(), .type = pointer, .span = node.span};
  // An entry point has each variable that it uses statically, even in code that never runs.
  global.resource.kept = true;
  if (initializer == nullptr) {
    if (space == Space::kPrivate) global.initializer = ir().Zero(Pointee(pointer));
  } else if (space != Space::kPrivate) {
    diagnostics_.Error(node.span,
                       "only a 'private' variable can have an initializer at module scope");
  } else if (RequirePhase(*initializer, /*allow_override=*/true, "this initializer")) {
    global.initializer = initializer->value;
  }

  const bool is_resource = IsResourceSpace(space);
  CheckUniformLayout(pointer, node.span);
  if (attributes.Has(AttributeKind::kGroup) != is_resource ||
      attributes.Has(AttributeKind::kBinding) != is_resource) {
    diagnostics_.Error(node.span, is_resource
                                      ? "a resource needs both '@group' and '@binding'"
                                      : Concat("a '", SpaceName(space),
                                               "' variable cannot have '@group' or '@binding'"));
  } else if (is_resource && !attributes.failed) {
    global.binding = attributes.binding;
  }

  const Type type =
      types()[space == Space::kHandle ? types().Innermost(Pointee(pointer)) : Pointee(pointer)];
  if (space == Space::kWorkgroup) {
    RestrictStages(StageBit(Stage::kCompute), "a 'workgroup' variable", node.span);
  } else if (space == Space::kStorage && CanWrite(AccessOf(pointer))) {
    RestrictStages(kNotVertex, "a 'read_write' storage buffer", node.span);
  } else if (type.kind == TypeKind::kTexture && CanWrite(type.texture().access)) {
    RestrictStages(kNotVertex, "a storage texture that can be written", node.span);
  }
  const Access access = type.kind == TypeKind::kTexture ? type.texture().access : AccessOf(pointer);
  if (is_resource && access == Access::kReadWrite) {
    global.resource.coherence = core::Coherence::kWorkgroup;
  }
  return uses_[current_].definition = module_.AddGlobal(global);
}

void Checker::CheckConstAssert(const Node& node) {
  Item condition = Pop();
  if (ConvertTo(condition, core::kBool, "an assertion") &&
      RequirePhase(condition, /*allow_override=*/false, "an assertion") &&
      condition.value == ConstId::kFalse) {
    diagnostics_.Error(node.span, "this assertion is false");
  }
}

}  // namespace umber::wgsl::reader
