// Calls. An `out` or `inout` argument is copied in and out, unless nothing could tell that from
// passing it by reference, or it is in memory that other invocations share. `this` is always as if
// by reference.
#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "hlsl/reader/lower/function_lowering.h"
#include "hlsl/reader/lower/intrinsics/inline_spirv.h"

namespace umber::hlsl::reader {
namespace {

bool IsUncopyable(const Type* type) { return type->innermost()->Is(Object::kRayQuery); }

bool IsReference(const Variable& parameter) {
  return IsUncopyable(parameter.type) || parameter.Has(kGroupShared) ||
         parameter.Has(AttributeKind::kExtReference);
}

// The space of a place that a pointer can name.
Space SpaceOf(const FoldingBuilder& b, const Place& place) {
  const bool addressable = place.kind == Place::Kind::kMemory && place.whole();
  return addressable ? SpaceOf(b.TypeOf(place.root)) : Space::kNone;
}

// Whether a pointer to it can be passed with no copy of the callee.
bool IsWholeVariable(const FoldingBuilder& b, const Place& place) {
  return SpaceOf(b, place) == Space::kFunction && place.index_count == 0 &&
         !b.Match(place.root, Op::kAccess);
}

bool HoldsNothing(const core::Types& types, TypeId type) {
  if (types[type].kind != core::TypeKind::kStruct) return false;
  return std::ranges::all_of(types.Members(type), [&](const core::Member& member) {
    return types[member.type].kind == core::TypeKind::kStruct && types[member.type].count == 0;
  });
}

}  // namespace

bool PassesByPointer(const Variable& parameter) {
  return parameter.Has(kOut) || IsReference(parameter);
}

struct FunctionLowering::Argument {
  Value value;  // What is passed.
  std::optional<Place> place = {};
  const Type* copied_out_as = nullptr;  // If `value` points to a copy that goes back to the place.
};

// The variable or resource that a place is in, or absent if it is not in memory.
Value FunctionLowering::RootOf(const Place& place) const {
  if (place.kind != Place::Kind::kMemory) return {};
  const core::Body& body = builder_.body();
  Value root = place.root;
  while (root.is_local() && body.op(root.local()) != Op::kVar) {
    const core::Instruction source = body[root.local()];
    if (source.operands.empty()) break;
    root = source.base();
  }
  return root;
}

void FunctionLowering::PassCopy(Argument& argument, const Type* type, bool copy_in, bool copy_out) {
  const Place& place = *argument.place;
  // An unsized array takes the argument's size.
  if (type->unsized()) type = place.type;
  const Value initial = copy_in ? Convert(Load(place), place.type, type) : Value();
  argument.value = builder_.Var(initial ? builder_.TypeOf(initial) : TypeOf(type), initial);
  // A temporary, a global resource or a constant buffer keeps what it has.
  const bool is_fixed =
      place.kind == Place::Kind::kValue ||
      (place.kind == Place::Kind::kMemory && !CanWrite(AccessOf(builder_.TypeOf(place.root))));
  if (copy_out && !is_fixed) argument.copied_out_as = type;
}

void FunctionLowering::PassObject(const Function& function, std::span<Argument> arguments) {
  Argument& object = arguments[0];
  const Place& place = *object.place;
  const Space space = SpaceOf(builder_, place);
  const bool copyable = !builder_.types()[TypeOf(place.type)].Has(core::kNoValue);
  const bool may_write = !function.const_this && module_.effects().WritesObject(function);
  if (space != Space::kNone && (space != Space::kFunction || !copyable)) {
    object.value = PointerTo(place);
  } else if (!may_write) {
    object.value = Load(place);
  } else if (IsWholeVariable(builder_, place)) {
    object.value = place.root;
  } else {
    PassCopy(object, place.type, /*copy_in=*/true, /*copy_out=*/true);
  }
}

void FunctionLowering::PassPlace(const Function& function, const Variable& parameter,
                                 Argument& argument, std::span<const Argument> all) {
  const Place& place = *argument.place;
  const Space space = SpaceOf(builder_, place);
  const Type* type = parameter.type;
  const bool fits = place.type == type || type->unsized();
  const auto shares_variable = [&](const Argument& other) {
    return &other != &argument && other.place && RootOf(*other.place) == RootOf(place);
  };

  bool by_reference = false;
  if (space == Space::kNone || space == Space::kHandle || !fits) {
    by_reference = false;
  } else if (IsReference(parameter) || space == Space::kOutput) {
    by_reference = true;
  } else if (space == Space::kFunction) {
    // Each argument is compared with every other.
    constexpr size_t kComparisonsInUnit = 32;
    by_reference = IsWholeVariable(builder_, place) && Spend(all.size() / kComparisonsInUnit) &&
                   std::ranges::none_of(all, shares_variable);
  } else if (space != Space::kPrivate) {
    // Vulkan's calling convention has no copy, which would undo other invocations' writes.
    // Direct3D's has one, except that an atomic or a barrier on a copy would mean nothing.
    by_reference = CanWrite(AccessOf(builder_.TypeOf(place.root))) &&
                   (program().abi == Abi::kVulkan || module_.effects().Synchronizes(function));
  }
  if (by_reference) {
    argument.value = PointerTo(place);
    return;
  }
  // What the callee leaves unwritten in an `out` argument stays as it was.
  const bool keeps = fits && place.kind == Place::Kind::kMemory &&
                     core::SpaceOf(builder_.TypeOf(place.root)) != Space::kOutput;
  PassCopy(argument, type, parameter.Has(kIn) || keeps, /*copy_out=*/true);
}

// `query` is where to build the result, if that is a ray query.
Value FunctionLowering::LowerCall(const Expr& call, Value query) {
  if (folding()) return Unknown(TypeOf(call.type));
  const Function& function = *call.function;
  if (function.body == nullptr) return CallWithoutBody(call);

  const uint32_t first = function.this_type != nullptr ? 1 : 0;
  absl::InlinedVector<Argument, 4> arguments(call.operands.size());
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    if (i < first || PassesByPointer(*function.parameters[i - first])) {
      LocateInto(call.operand(i), arguments[i].place.emplace());
    } else {
      arguments[i].value = Evaluate(call.operand(i));
    }
  }
  return FinishCall(call, {arguments.data(), arguments.size()}, query);
}

Value FunctionLowering::FinishCall(const Expr& call, std::span<Argument> arguments, Value query) {
  const Function& function = *call.function;
  const uint32_t first = function.this_type != nullptr ? 1 : 0;
  if (first == 1) PassObject(function, arguments);

  absl::InlinedVector<Value, 8> values;
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    Argument& argument = arguments[i];
    if (i >= first && argument.place) {
      PassPlace(function, *function.parameters[i - first], argument, arguments);
    }
    if (argument.place && argument.place->precise) MarkPrecise(argument.value);
    const bool is_inline_type = i >= first && call.operand(i).type->Is(Object::kSpirvOpaqueType);
    values.push_back(is_inline_type ? UnwrapPointer(builder_, argument.value) : argument.value);
  }
  if (query) values.push_back(query);
  const Value result = Call(function, values, call.token);
  for (const Argument& argument : arguments) {
    if (argument.copied_out_as == nullptr) continue;
    StoreConverted(*argument.place, builder_.Load(argument.value), argument.copied_out_as);
  }
  return result;
}

Value FunctionLowering::CallWithoutBody(const Expr& call) {
  const Function& function = *call.function;
  if (function.Has(AttributeKind::kExtInstruction) || function.Has(AttributeKind::kExtTypeDef)) {
    return CallInlineSpirv(*this, call);
  }
  const std::string_view name = module_.ir().symbols[function.name];
  reporter()
      .Error(call.token, Concat("'", name, "' is called, but never defined"))
      .Note(function.token, "it is declared here");
  return Unknown(TypeOf(call.type));
}

Value FunctionLowering::Call(const Function& function, std::span<const Value> arguments,
                             TokenId token) {
  absl::InlinedVector<TypeId, 8> types;
  absl::InlinedVector<Value, 8> operands = {Value()};
  for (const Value argument : arguments) {
    // A string has no value, and some drivers refuse a parameter that holds nothing.
    const bool is_passed = argument && !HoldsNothing(builder_.types(), builder_.TypeOf(argument));
    types.push_back(is_passed ? builder_.TypeOf(argument) : core::kVoid);
    if (is_passed) operands.push_back(argument);
  }
  operands[0] = module_.Instantiate(function, types);
  const SourceOffset outer = builder_.location();
  builder_.set_location(reporter().Offset(token));
  const TypeId type = module_.ResultOf(function);
  const bool stays = function.Has(AttributeKind::kNoInline);
  const Value result = builder_.Add(Op::kCall, type, operands, stays ? core::kPreferBranch : 0);
  builder_.set_location(outer);
  return type == core::kVoid ? Value() : result;
}

}  // namespace umber::hlsl::reader
