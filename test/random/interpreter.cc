#include "test/random/interpreter.h"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <map>
#include <utility>

#include "test/random/operations.h"

namespace umber::test::random {
namespace {

constexpr int kMostIterations = 300;
// A sum of four products of such floats is exact, in any order.
constexpr int64_t kLargestFloat = 2048;

struct Unusable {};

class Interpreter {
 public:
  explicit Interpreter(const Tree& tree) : tree_(tree) {}

  Lanes Run() {
    places_[tree_.uniforms] = Allocate(tree_.uniform_contents);
    places_[tree_.storage] = Allocate(tree_.storage_contents);
    Execute(tree_.globals);
    Execute(tree_.functions.back().body);
    return Load(places_[tree_.storage]);
  }

 private:
  using Place = std::vector<int64_t*>;
  enum class Flow { kNext, kBreak, kContinue, kReturn };

  bool is_wgsl() const { return tree_.language == Language::kWgsl; }

  Place Allocate(const Lanes& value) {
    Place place;
    for (int64_t lane : value) place.push_back(&memory_.emplace_back(lane));
    return place;
  }

  static Lanes Load(const Place& place) {
    Lanes value;
    for (const int64_t* lane : place) value.push_back(*lane);
    return value;
  }

  static void Store(const Place& place, const Lanes& value) {
    for (size_t i = 0; i < place.size(); ++i) *place[i] = value[i];
  }

  Place LocatePart(const Expression& access) {
    const Type& type = *access.operands[0].type;
    const Place whole = Locate(access.operands[0]);
    if (access.kind == Expression::kSwizzle) {
      Place picked;
      for (int lane : access.picks) picked.push_back(whole[lane]);
      return is_wgsl() && picked.size() > 1 ? Allocate(Load(picked)) : picked;
    }
    const int64_t index =
        access.kind == Expression::kIndex ? Evaluate(access.operands[1])[0] : access.number;
    const int part = index < 0 || index >= type.count ? type.count - 1 : static_cast<int>(index);
    return {whole.begin() + type.LanesBefore(part), whole.begin() + type.LanesBefore(part + 1)};
  }

  // What is not in memory gets a temporary.
  Place Locate(const Expression& expression) {
    switch (expression.kind) {
      case Expression::kVariable: return places_.at(expression.variable);
      case Expression::kMember:
      case Expression::kIndex:
      case Expression::kSwizzle: return LocatePart(expression);
      case Expression::kAssign: return Assign(expression);
      default: return Allocate(Evaluate(expression));
    }
  }

  Lanes Evaluate(const Expression& expression) {
    switch (expression.kind) {
      case Expression::kLiteral: return {expression.number};
      case Expression::kConstruct: return Construct(expression);
      case Expression::kOperate: return Operate(expression);
      case Expression::kCall: return Call(expression);
      case Expression::kPostfix: {
        const Place place = Locate(expression.operands[0]);
        Lanes before = Load(place);
        Store(place, Compute(expression, {before, {1}}));
        return before;
      }
      default: return Load(Locate(expression));
    }
  }

  bool Test(const Expression& condition) { return Evaluate(condition)[0] != 0; }

  Lanes Construct(const Expression& expression) {
    Lanes value;
    for (const Expression& operand : expression.operands) {
      for (int64_t lane : Evaluate(operand)) value.push_back(lane);
    }
    value.resize(expression.type->LaneCount(), value.empty() ? 0 : value[0]);
    return value;
  }

  Lanes Compute(const Expression& expression, std::vector<Lanes> values) const {
    Lanes result = Apply(expression, std::move(values), tree_.language);
    if (expression.type->scalar == Scalar::kFloat && expression.operation != Operation::kMagnify) {
      for (int64_t lane : result) {
        if (std::abs(lane) > kLargestFloat) throw Unusable();
      }
    }
    return result;
  }

  Lanes Operate(const Expression& expression) {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.operation) {
      case Operation::kAndThen: return {Test(operands[0]) && Test(operands[1])};
      case Operation::kOrElse: return {Test(operands[0]) || Test(operands[1])};
      case Operation::kConditional: return Evaluate(operands[Test(operands[0]) ? 1 : 2]);
      default: break;
    }
    std::vector<Lanes> values;
    for (const Expression& operand : operands) values.push_back(Evaluate(operand));
    return Compute(expression, std::move(values));
  }

  Place Assign(const Expression& assignment) {
    Lanes value;
    if (!is_wgsl()) value = Evaluate(assignment.operands[1]);
    Place place = Locate(assignment.operands[0]);
    const Lanes before = Load(place);
    if (is_wgsl()) value = Evaluate(assignment.operands[1]);
    if (assignment.operation != Operation::kNone) value = Compute(assignment, {before, value});
    Store(place, value);
    return place;
  }

  Lanes Call(const Expression& call) {
    const std::vector<const Variable*>& parameters = call.function->parameters;
    std::vector<Place> arguments;
    std::vector<std::pair<Place, Place>> copies;  // Each argument's place, and its copy's.
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (parameters[i]->kind < Variable::kPointer) {
        arguments.push_back(Allocate(Evaluate(call.operands[i])));
        continue;
      }
      const Place place = Locate(call.operands[i]);
      arguments.push_back(is_wgsl() ? place : Allocate(Load(place)));
      if (!is_wgsl()) copies.emplace_back(place, arguments.back());
    }
    for (const auto& [place, copy] : copies) {
      if (Load(place) != Load(copy)) throw Unusable();
    }
    for (size_t i = 0; i < parameters.size(); ++i) places_[parameters[i]] = arguments[i];
    Execute(call.function->body);
    for (const auto& [place, copy] : copies) Store(place, Load(copy));
    return returned_;
  }

  void Declare(const Statement& declaration) {
    const Variable* variable = declaration.variable;
    if (variable->kind == Variable::kPointer) {
      places_[variable] = Locate(*declaration.value);
    } else if (declaration.value) {
      places_[variable] = Allocate(Evaluate(*declaration.value));
    } else {
      places_[variable] = Allocate(Lanes(variable->type->LaneCount()));
    }
  }

  Flow Switch(const Statement& statement) {
    const auto find = [&](int64_t label) {
      return std::ranges::find_if(statement.body, [&](const Statement& each) {
        return std::ranges::count(each.labels, label) != 0;
      });
    };
    auto taken = find(Evaluate(*statement.value)[0]);
    if (taken == statement.body.end()) taken = find(Statement::kDefaultLabel);
    for (; taken != statement.body.end(); ++taken) {
      const Flow flow = Execute(taken->body);
      if (flow == Flow::kContinue || flow == Flow::kReturn) return flow;
      if (flow == Flow::kBreak || !taken->falls_through) break;
    }
    return Flow::kNext;
  }

  Flow Loop(const Statement& loop) {
    if (loop.kind == Statement::kFor) Execute(loop.other[0]);
    for (bool again = loop.kind == Statement::kDoWhile || Test(*loop.value); again;
         again = Test(*loop.value)) {
      if (++iterations_ > kMostIterations) throw Unusable();
      const Flow flow = Execute(loop.body);
      if (flow == Flow::kReturn) return flow;
      if (flow == Flow::kBreak) break;
      if (loop.kind == Statement::kFor) {
        Execute(loop.other[1]);
      } else {
        Execute(loop.other);
      }
    }
    return Flow::kNext;
  }

  Flow Execute(const Statement& statement) {
    switch (statement.kind) {
      case Statement::kDeclare: Declare(statement); break;
      case Statement::kEvaluate: Evaluate(*statement.value); break;
      case Statement::kBlock:
      case Statement::kCase: return Execute(statement.body);
      case Statement::kIf:
        return Execute(Test(*statement.value) ? statement.body : statement.other);
      case Statement::kSwitch: return Switch(statement);
      case Statement::kFor:
      case Statement::kWhile:
      case Statement::kDoWhile: return Loop(statement);
      case Statement::kBreak: return Flow::kBreak;
      case Statement::kContinue: return Flow::kContinue;
      case Statement::kReturn:
        if (statement.value) returned_ = Evaluate(*statement.value);
        return Flow::kReturn;
    }
    return Flow::kNext;
  }

  Flow Execute(const Statements& statements) {
    for (const Statement& statement : statements) {
      if (const Flow flow = Execute(statement); flow != Flow::kNext) return flow;
    }
    return Flow::kNext;
  }

  const Tree& tree_;
  std::deque<int64_t> memory_;
  std::map<const Variable*, Place> places_;  // Nothing recurses, so each has one.
  Lanes returned_;
  int iterations_ = 0;
};

}  // namespace

std::optional<Lanes> Interpret(const Tree& tree) {
  try {
    return Interpreter(tree).Run();
  } catch (const Unusable&) {
    return std::nullopt;
  }
}

}  // namespace umber::test::random
