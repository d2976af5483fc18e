// Declarations, branches, loops and jumps.
#include <utility>

#include "test/random/generator.h"
#include "test/random/nodes.h"

namespace umber::test::random {
namespace {

constexpr int kExpressionDepth = 2;

}  // namespace

// The hash, with each lane of the value mixed in.
Expression Generator::Stir(const Expression& hash, const Expression& value) {
  if (value.type->shape != Shape::kScalar) {
    Expression stirred = hash;
    for (int i = 0; i < value.type->count; ++i) stirred = Stir(stirred, PartOf(value, i));
    return stirred;
  }
  const Expression lane =
      value.type->scalar == Scalar::kFloat ? Convert(value, Scalar::kInt) : value;
  return Operate(Operation::kAdd, hash.type,
                 {WithNumber(hash, Operation::kMultiply, 31), Convert(lane, Scalar::kUint)});
}

Statement Generator::Observe(const Variable* variable) {
  return Evaluate(Assign(Mention(hash_), Stir(Named(hash_), Mention(variable))));
}

Statement Generator::Declare(const Type* type, Variable::Kind kind) {
  Statement declaration = {Statement::kDeclare};
  const Variable unfinished = {.name = LocalName()};
  // HLSL's initializer already sees the new name, where WGSL's sees what that hides.
  Variable* variable = is_wgsl() ? nullptr : AddVariable(unfinished);
  if (!is_wgsl() || kind != Variable::kMemory || dice_.OneIn(2)) {
    declaration.value = Value(type, kExpressionDepth);
  }
  if (is_wgsl()) variable = AddVariable(unfinished);
  if (kind == Variable::kValue && IsConstant(*declaration.value) && dice_.OneIn(2)) {
    kind = Variable::kConstant;
  }
  *variable = {unfinished.name, type, kind, Space::kFunction, kind == Variable::kMemory};
  declaration.variable = variable;
  return declaration;
}

Statement Generator::DeclarePointer() {
  const Expression place = AnyPlace(Use::kAddress, kExpressionDepth);
  const Variable* root = RootOf(place);
  const Variable* pointer =
      AddVariable({LocalName(), place.type, Variable::kPointer, root->space, root->writable, root});
  return {.kind = Statement::kDeclare, .value = place, .variable = pointer};
}

Expression Generator::Condition() { return Logic(Numeric(Scalar::kBool), dice_.Below(2)); }

void Generator::AddCall(Statements& block) {
  const Function& callee = tree_.functions[dice_.Below(tree_.functions.size() - 1)];
  for (const Variable* parameter : callee.parameters) {
    if (parameter->kind < Variable::kPointer || parameter->space != Space::kFunction) continue;
    const Type* whole = dice_.Pick(types_);
    if (!Holds(whole, parameter->type, Use::kAddress)) whole = parameter->type;
    if (is_wgsl() || dice_.OneIn(2)) block.push_back(Declare(whole, Variable::kMemory));
  }
  if (const std::optional<Expression> call = Call(callee, 1)) block.push_back(Evaluate(*call));
}

Statement Generator::If(Exits exits, int depth) {
  Statement statement = {Statement::kIf, Condition(), Block(exits, depth, /*jump_odds=*/2)};
  if (dice_.OneIn(3)) {
    statement.other = Block(exits, depth, /*jump_odds=*/4);
  } else if (fuel_ > 0 && dice_.OneIn(4)) {
    statement.other = {If(exits, depth)};
  }
  return statement;
}

Statement Generator::Switch(Exits exits, int depth) {
  const Expression selector = RuntimeInteger(Numeric(AnyInteger()), 1);
  Statement statement = {Statement::kSwitch, WithNumber(selector, Operation::kRemainder, 4)};
  std::vector<int> labels =
      dice_.Shuffled<int>({0, 1, 2, selector.type->scalar == Scalar::kInt ? -1 : 3});
  labels.resize(dice_.Below(5));
  if (is_wgsl() || labels.empty() || !dice_.OneIn(4)) labels.push_back(Statement::kDefaultLabel);
  exits.breaks = true;
  for (int label : dice_.Shuffled(labels)) {
    if (statement.body.empty() || !dice_.OneIn(4)) {
      statement.body.push_back({.kind = Statement::kCase,
                                .body = Block(exits, depth, /*jump_odds=*/2),
                                .falls_through = may_fall_through_ && dice_.OneIn(2)});
      tree_.falls_through |= statement.body.back().falls_through;
    }
    statement.body.back().labels.push_back(label);
  }
  return statement;
}

// A counter ends each loop, unless the body meddles with it.
Statement Generator::Loop(Exits exits, int depth) {
  scopes_.emplace_back();
  const Variable* counter = AddVariable({.name = "i" + std::to_string(tree_.variables.size()),
                                         .type = Numeric(AnyInteger()),
                                         .writable = dice_.OneIn(6)});
  const Statement declaration = {
      .kind = Statement::kDeclare, .value = Number(counter->type, 0), .variable = counter};
  const Statement step =
      Evaluate({Expression::kPostfix, counter->type, {Named(counter)}, Operation::kAdd});
  const Type* boolean = Numeric(Scalar::kBool);
  Expression test = Operate(Operation::kLess, boolean,
                            {Named(counter), Number(counter->type, dice_.Between(2, 4))});
  if (dice_.OneIn(4)) test = Operate(Operation::kAndThen, boolean, {Condition(), test});

  Statement loop = {dice_.Pick({Statement::kFor, Statement::kWhile, Statement::kDoWhile}), test};
  loop.body = Block({true, true, exits.returns}, depth, /*jump_odds=*/12);
  if (loop.kind == Statement::kFor) {
    loop.other = {declaration, step};
    if (dice_.OneIn(4)) {
      loop.other[1] = Evaluate(Update(AnyPlace(Use::kWrite, 1), 1));
      loop.body.insert(loop.body.begin(), step);
    }
  } else if (loop.kind == Statement::kDoWhile && is_wgsl()) {
    // The continuing block sees the body's first declaration, and no `continue` skips that.
    scopes_.emplace_back();
    const Variable* carried = AddVariable({counter->name + "_seen", counter->type});
    loop.body = {{.kind = Statement::kDeclare, .value = Named(counter), .variable = carried},
                 {.kind = Statement::kBlock, .body = loop.body}};
    loop.other = {{.kind = Statement::kBlock, .body = Block({.returns = false}, depth, 1)},
                  Observe(carried),
                  step};
    scopes_.pop_back();
  } else {
    loop.body.insert(loop.body.begin(), step);
  }
  scopes_.pop_back();
  if (loop.kind == Statement::kFor) return loop;
  return {.kind = Statement::kBlock, .body = {declaration, loop}};
}

Statement Generator::Return() {
  if (function_->result == nullptr) return {Statement::kReturn};
  return {Statement::kReturn, Value(function_->result, kExpressionDepth)};
}

void Generator::AddStatement(Statements& block, Exits exits, int depth) {
  fuel_ -= 2;
  switch (dice_.Below(depth > 0 ? 16 : 8)) {
    case 0:
    case 4: {
      block.push_back(Declare(AnyType(), Variable::kMemory));
      const Variable* variable = block.back().variable;
      const Expression part =
          Descend(Named(variable), AnyPartOf(variable->type, Use::kWrite), Use::kWrite, 1);
      block.push_back(Evaluate(Update(part, 1)));
      break;
    }
    case 1:
      block.push_back(is_wgsl() && dice_.OneIn(2) ? DeclarePointer()
                                                  : Declare(AnyType(), Variable::kValue));
      break;
    case 2:
    case 3: AddCall(block); break;
    case 8:
    case 9:
    case 10: block.push_back(If(exits, depth - 1)); break;
    case 11: block.push_back(Switch(exits, depth - 1)); break;
    case 12: block.push_back(Loop(exits, depth - 1)); break;
    case 13:
    case 14:
    case 15:
      block.push_back(exits.continues ? Switch(exits, depth - 1) : Loop(exits, depth - 1));
      break;
    default:
      block.push_back(Evaluate(Update(AnyPlace(Use::kWrite, kExpressionDepth), kExpressionDepth)));
  }
}

// Stops early if the fuel runs out. Then observes what the scope has declared.
void Generator::AddStatements(Statements& block, Exits exits, int depth, int count) {
  for (int i = 0; i < count && fuel_ > 0; ++i) AddStatement(block, exits, depth);
  for (const Variable* variable : scopes_.back()) {
    if (variable->kind < Variable::kPointer) block.push_back(Observe(variable));
  }
}

// Reaching its end leaves a mark in the hash. One time in `jump_odds`, a jump follows.
Statements Generator::Block(Exits exits, int depth, int jump_odds) {
  scopes_.emplace_back();
  Statements block;
  AddStatements(block, exits, depth, dice_.Between(exits.continues ? 1 : 0, 2));
  const Expression mark = Number(hash_->type, dice_.Between(1, 99));
  block.push_back(Evaluate(Assign(Mention(hash_), Stir(Named(hash_), mark))));
  if (dice_.OneIn(jump_odds)) {
    if (exits.continues && dice_.OneIn(2)) {
      block.push_back({Statement::kContinue});
    } else if (exits.breaks && !dice_.OneIn(4)) {
      block.push_back({Statement::kBreak});
    } else if (exits.returns && (fuel_ < 20 || dice_.OneIn(4))) {
      block.push_back(Return());
    }
  }
  scopes_.pop_back();
  return block;
}

}  // namespace umber::test::random
