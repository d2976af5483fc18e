// Types, globals and functions.
#include <algorithm>
#include <utility>

#include "test/random/generator.h"
#include "test/random/layout.h"
#include "test/random/nodes.h"

namespace umber::test::random {
namespace {

// The driver's time goes on buffer accesses and inlined calls, so these keep both few.
constexpr int kMostLanesInAggregate = 12;
constexpr int kHelperFuel = 20;
constexpr int kMainFuel = 70;

// A struct that may start halfway through a row can have no vector at an odd word, or Vulkan might
// not allow HLSL's layout for it.
void AvoidStraddles(Type& type) {
  for (int i = 0; i < type.count; ++i) {
    const Layout layout = LayOut(type, Language::kHlsl, Space::kStorage);
    const Type*& member = type.members[i].type;
    const bool is_odd = layout.offsets[type.LanesBefore(i)] % 2 != 0;
    if (layout.align == 2 && is_odd && member->shape == Shape::kVector) member = member->element;
  }
}

}  // namespace

const Type* Generator::AddArray(const Type* element, int count) {
  const std::string name = "A" + std::to_string(tree_.aggregates.size());
  return &tree_.aggregates.emplace_back(
      Type{.shape = Shape::kArray, .count = count, .element = element, .name = name});
}

const Type* Generator::AddStruct(const std::vector<const Type*>& members) {
  Type type = {.shape = Shape::kStruct,
               .count = static_cast<int>(members.size()),
               .name = "S" + std::to_string(tree_.aggregates.size())};
  for (const Type* member_type : members) {
    Member& member = type.members.emplace_back(Member{member_type});
    if (!is_wgsl()) {
      member.row_major = member_type->shape == Shape::kMatrix && dice_.OneIn(2);
    } else if (dice_.OneIn(8)) {
      member.align = 8;
    } else if (dice_.OneIn(8)) {
      member.padding = dice_.Between(1, 3);
    }
  }
  if (!is_wgsl()) AvoidStraddles(type);
  return &tree_.aggregates.emplace_back(std::move(type));
}

// One that a buffer can hold. Later types, which are the more complex, come up more often.
const Type* Generator::SmallType(int most_lanes) {
  for (;;) {
    const int first = dice_.Below(types_.size());
    const Type* type = types_[std::max(first, dice_.Below(types_.size()))];
    const bool is_wgsl_bool = is_wgsl() && type->scalar == Scalar::kBool;
    if (type->LaneCount() <= most_lanes && !is_wgsl_bool) return type;
  }
}

const Type* Generator::AnyType() {
  return dice_.OneIn(4) ? Numeric(AnyInteger()) : dice_.Pick(types_);
}

// The type itself, or that of some part of it. The buffers' own types are never values.
const Type* Generator::AnyPartOf(const Type* type, Use use) {
  const Shape smallest = use == Use::kAddress ? Shape::kVector : Shape::kScalar;
  const auto is_value = [&] { return !type->aggregate() || std::ranges::count(types_, type) != 0; };
  while (type->shape > smallest && (!is_value() || dice_.OneIn(2))) {
    type = type->Part(dice_.Below(type->count));
  }
  return type;
}

void Generator::AddTypes() {
  using enum Scalar;
  types_ = {Numeric(kBool), Numeric(kFloat), Numeric(kInt), Numeric(kUint)};
  for (Scalar scalar : {AnyInteger(), dice_.Pick({kBool, kInt, kUint, kFloat, kFloat})}) {
    types_.push_back(Numeric(scalar, dice_.Between(2, 4)));
  }
  const int vectors = dice_.Between(2, 4);
  types_.push_back(Matrix(vectors, dice_.Between(2, vectors == 2 ? 4 : 3)));
  for (int i = 0; i < 3; ++i) {
    const int count = dice_.Between(2, 3);
    if (dice_.OneIn(2)) {
      types_.push_back(AddArray(SmallType(kMostLanesInAggregate / count), count));
      continue;
    }
    std::vector<const Type*> members;
    int room = kMostLanesInAggregate;
    for (int left = count - 1; left >= 0; --left) {
      members.push_back(SmallType(room - left));
      room -= members.back()->LaneCount();
    }
    types_.push_back(AddStruct(members));
  }
}

Variable* Generator::AddVariable(Variable variable) {
  Variable* added = &tree_.variables.emplace_back(std::move(variable));
  scopes_.back().push_back(added);
  return added;
}

// There are few names, so that one often hides another. Some mean something in written HLSL.
std::string Generator::LocalName() {
  std::string name = dice_.Pick({"a", "b", "c", "d", "a_1", "_1", "again", "g0", "g1"});
  if (is_wgsl() && dice_.OneIn(8)) name = dice_.Pick({"mul", "asuint", "int", "float2", "out"});
  const auto is_same = [&](const Variable* other) { return other->name == name; };
  while (std::ranges::any_of(scopes_.back(), is_same)) name += "x";
  return name;
}

void Generator::AddBuffers() {
  const auto add_struct = [&](Scalar first) {
    return AddStruct(
        {Numeric(first), SmallType(kMostLanesInAggregate), SmallType(kMostLanesInAggregate)});
  };
  tree_.uniforms = AddVariable({.name = "uniforms",
                                .type = add_struct(Scalar::kInt),
                                .space = Space::kUniform,
                                .writable = false});
  tree_.storage = AddVariable(
      {.name = "data", .type = AddArray(add_struct(Scalar::kUint), 2), .space = Space::kStorage});
  for (Scalar scalar : tree_.uniforms->type->LaneScalars()) {
    tree_.uniform_contents.push_back(AnyNumber(scalar));
  }
  for (Scalar scalar : tree_.storage->type->LaneScalars()) {
    tree_.storage_contents.push_back(AnyNumber(scalar));
  }
}

void Generator::AddGlobals() {
  const Type* uint = Numeric(Scalar::kUint);
  hash_ = AddVariable({.name = "hash", .type = uint, .space = Space::kPrivate, .writable = false});
  tree_.globals.push_back({.kind = Statement::kDeclare, .value = Literal(uint), .variable = hash_});
  for (int i = 0; i < 3; ++i) {
    Variable global = {.name = "g" + std::to_string(i),
                       .type = i == 0 ? Numeric(AnyInteger()) : dice_.Pick(types_),
                       .space = Space::kPrivate};
    if (i == 2 && dice_.OneIn(4)) {
      global.space = Space::kWorkgroup;
    } else if (i == 2) {
      global = {global.name, global.type, Variable::kConstant, Space::kFunction, false};
    }
    Statement declaration = {.kind = Statement::kDeclare, .variable = AddVariable(global)};
    if (global.kind == Variable::kConstant ||
        (global.space == Space::kPrivate && !dice_.OneIn(4))) {
      declaration.value = Literal(global.type);
    }
    tree_.globals.push_back(std::move(declaration));
  }
}

void Generator::StartFunction(const std::string& name, const Type* result, int fuel) {
  function_ = &tree_.functions.emplace_back(Function{name, result});
  scopes_.resize(1);
  scopes_.emplace_back();
  hidden_.clear();
  fuel_ = fuel;
}

void Generator::AddParameter() {
  Variable parameter = {.name = LocalName(), .type = AnyType()};
  if (dice_.OneIn(3)) {
    parameter.writable = !is_wgsl();
    if (is_wgsl()) parameter.kind = Variable::kValue;
  } else if (!is_wgsl() && dice_.OneIn(3)) {
    parameter.kind = Variable::kOut;
  } else {
    parameter.kind = Variable::kPointer;
    const Variable* target = dice_.Pick(scopes_[0]);
    if (is_wgsl() && target != hash_ && target->kind == Variable::kMemory) {
      parameter.type = AnyPartOf(target->type, Use::kAddress);
      parameter.space = target->space;
      parameter.writable = target->writable;
      if (target->writable) hidden_.push_back(target);
    }
  }
  function_->parameters.push_back(AddVariable(parameter));
}

// The cheapest side effect: `note(x)` changes the hash, and gives some of its bits.
void Generator::AddNoteFunction() {
  StartFunction("note", hash_->type, 0);
  const Variable* noted =
      AddVariable({"noted", hash_->type, is_wgsl() ? Variable::kValue : Variable::kMemory});
  function_->parameters = {noted};
  function_->body = {Observe(noted),
                     {Statement::kReturn, WithNumber(Named(hash_), Operation::kRemainder, 7)}};
  function_->size = 2;
}

void Generator::AddFunction(const std::string& name, int parameter_count, const Type* result,
                            int fuel) {
  StartFunction(name, result, fuel);
  for (int i = 0; i < parameter_count; ++i) AddParameter();
  Statements& body = function_->body;
  for (const Variable* parameter : function_->parameters) {
    if (parameter->kind != Variable::kOut) continue;
    body.push_back(Evaluate(Assign(Named(parameter), Literal(parameter->type))));
  }
  // Callers' expressions must often have side effects.
  body.push_back(Evaluate(Update(AnyPlace(Use::kWrite, 1), 1)));
  AddStatements(body, {}, /*depth=*/3, /*count=*/fuel);
  if (result != nullptr) body.push_back(Return());
  function_->size = fuel - fuel_;
}

void Generator::AddEntryPoint() {
  const Function* run = function_;
  StartFunction("main", nullptr, 0);
  Statements& body = function_->body;
  const Variable* last = scopes_[0].back();
  if (!is_wgsl() && last->space == Space::kWorkgroup) {
    body.push_back(Evaluate(Assign(Named(last), Literal(last->type))));
  }
  body.push_back(Evaluate({.kind = Expression::kCall, .function = run}));
  for (const Variable* global : scopes_[0]) {
    if (global->writable && global != tree_.storage) body.push_back(Observe(global));
  }
  const Expression result = PartOf(PartOf(Named(tree_.storage), 0), 0);
  body.push_back(Evaluate(Assign(result, Named(hash_), Operation::kXor)));
}

void Generator::AddProgram() {
  may_fall_through_ = !is_wgsl() && dice_.OneIn(2);
  scopes_.emplace_back();
  AddTypes();
  AddBuffers();
  AddGlobals();
  AddNoteFunction();
  for (int i = 0; i < 2; ++i) {
    const Type* result = dice_.OneIn(6) ? nullptr : AnyType();
    const int parameter_count = dice_.Below(4);
    AddFunction("f" + std::to_string(i), parameter_count, result, dice_.Below(kHelperFuel));
  }
  AddFunction("run", 0, nullptr, kMainFuel);
  AddEntryPoint();
}

}  // namespace umber::test::random
