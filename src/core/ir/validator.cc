// Checks a module's declarations, and each function's structure and scoping. type_rules.cc checks
// the types of single instructions.
#include "core/ir/validator.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "base/concat.h"
#include "core/ir/text/text.h"

namespace umber::core {
namespace {

// What is wrong, or null.
using Fault = const char*;

// What is known of the module as a whole, by id.
struct Facts {
  std::vector<bool> live_globals;
  std::vector<bool> live_functions;
};

bool Has(const std::vector<bool>& set, uint32_t index) { return index < set.size() && set[index]; }

bool IsConcrete(const Module& module, TypeId type) {
  return Index(Pointee(type)) < module.types.size() &&
         !module.types[Pointee(type)].Has(kHasAbstract);
}

bool IsConstantOrOverride(const Module& module, Value value) {
  if (value.is_constant()) return value.index() < module.constants.size();
  return value.is_override() && value.index() < module.override_count();
}

class FunctionValidator {
 public:
  FunctionValidator(const Module& module, const Facts& facts, FunctionId id)
      : module_(module),
        facts_(facts),
        function_(module.functions[id]),
        body_(function_.body),
        visible_(body_.size()) {}

  std::string Run() {
    if (!IsConcrete(module_, function_.return_type)) return "its return type is abstract";
    Features held;
    for (position_ = 0; position_ < body_.size(); ++position_) {
      const Instruction instruction = body_[position_];
      if (Index(instruction.op) >= kCoreOpCount + module_.dialect.size()) {
        return Concat("instruction ", position_, " has an unknown opcode");
      }
      if (const Fault fault = Check(instruction)) {
        return Concat("instruction ", position_, " (", module_.InfoOf(instruction.op).name,
                      "): ", fault);
      }
      AddFeaturesOf(module_, body_, instruction, held);
      if (instruction.type != kVoid) {
        visible_[position_] = true;
        definitions_.push_back(position_);
      }
    }
    if (!open_.empty()) return "a construct is never closed";
    if (!Features{Op::kReturn, Op::kUnreachable, Op::kKill}.Has(previous())) {
      return "it must end with Return, Kill or Unreachable";
    }
    const Features missing = held - function_.features;
    return missing.empty() ? "" : "its feature set lacks " + ToText(module_, missing);
  }

 private:
  enum class Part : uint8_t { kNone, kThen, kElse, kLoopBody, kContinuing, kSwitch };

  // An `if`, loop or switch that is open.
  struct Construct {
    Part part = Part::kNone;
    size_t first_definition = 0;
    // The parts of the innermost loop, and of the innermost loop or switch.
    Part loop = Part::kNone;
    Part breakable = Part::kNone;
    bool in_continuing = false;  // At any depth.
    TypeId type = kVoid;         // A switch's selector, or what an `if`'s first branch yields.
    uint32_t defaults = 0;
    uint32_t position = 0;
  };

  Construct innermost() const { return open_.empty() ? Construct{} : open_.back(); }
  // At the start, as if after a parameter.
  Op previous() const { return position_ == 0 ? Op::kParam : body_.op(position_ - 1); }
  TypeId TypeOf(Value value) const { return module_.TypeOf(body_, value); }

  Fault Check(const Instruction& instruction) {
    const uint8_t count = module_.InfoOf(instruction.op).operand_count;
    if (count != kAny && instruction.operands.size() != count) return "wrong number of operands";
    if (!IsConcrete(module_, instruction.type)) return "its type is abstract";
    for (const Value operand : instruction.operands) {
      if (const Fault fault = CheckOperand(instruction.op, operand)) return fault;
    }
    if (const Fault fault = CheckTypes(module_, function_, instruction)) return fault;
    if (const Fault fault = CheckSequence(instruction.op)) return fault;
    if (const Fault fault = CheckPlace(instruction.op)) return fault;
    return FollowStructure(instruction);
  }

  Fault CheckOperand(Op op, Value operand) const {
    const uint32_t index = operand.index();
    switch (operand.kind()) {
      case Value::Kind::kLocal:
        return Has(visible_, index) ? nullptr : "an operand is not a value in scope";
      case Value::Kind::kConstant:
        return index < module_.constants.size() && IsConcrete(module_, TypeOf(operand))
                   ? nullptr
                   : "an operand is an abstract constant";
      case Value::Kind::kGlobal:
        return Has(facts_.live_globals, index) ? nullptr : "it uses a global that is not live";
      case Value::Kind::kFunction:
        return Has(facts_.live_functions, index) ? nullptr : "it uses a function that is not live";
      case Value::Kind::kOverride:
        return (op == Op::kOverrideValue || op == Op::kSpecConstant) &&
                       index < module_.override_count()
                   ? nullptr
                   : "only OverrideValue and SpecConstant may use an override";
      default: return nullptr;
    }
  }

  // What may follow what.
  Fault CheckSequence(Op op) const {
    const Op before = previous();
    if (op == Op::kParam && before != Op::kParam) return "parameters must come first";
    if ((before == Op::kSwitch || before == Op::kFallthrough) && op != Op::kCase) {
      return "a Case must follow Switch and Fallthrough";
    }
    const bool ended = IsJump(before) || before == Op::kYield || before == Op::kBreakIf;
    return ended && !Is(op, ops::kDivides | ops::kCloses) ? "it follows the end of its block"
                                                          : nullptr;
  }

  // What may stand in which construct.
  Fault CheckPlace(Op op) const {
    const Construct in = innermost();
    const auto require = [](bool holds) { return holds ? nullptr : "it cannot stand here"; };
    switch (op) {
      case Op::kElse: return require(in.part == Part::kThen);
      case Op::kYield:
      case Op::kEndIf: return require(in.part == Part::kThen || in.part == Part::kElse);
      case Op::kWhile:
      case Op::kContinuing: return require(in.part == Part::kLoopBody);
      case Op::kBreakIf: return require(in.part == Part::kContinuing);
      case Op::kEndLoop: return require(in.part == Part::kLoopBody || in.part == Part::kContinuing);
      case Op::kCase:
      case Op::kFallthrough:
      case Op::kEndSwitch: return require(in.part == Part::kSwitch);
      case Op::kBreak:
        return require(in.breakable == Part::kLoopBody || in.breakable == Part::kSwitch);
      case Op::kContinue: return require(in.loop == Part::kLoopBody);
      case Op::kReturn: return require(!in.in_continuing);
      default: return nullptr;
    }
  }

  Fault FollowStructure(const Instruction& instruction) {
    switch (instruction.op) {
      case Op::kIf: Open(Part::kThen, kVoid); break;
      case Op::kLoop:
      case Op::kLoopGuarded: Open(Part::kLoopBody, kVoid); break;
      case Op::kSwitch: Open(Part::kSwitch, TypeOf(instruction.operand())); break;
      case Op::kContinuing: Enter(Part::kContinuing); break;
      case Op::kElse:
        open_.back().type = Yielded();
        EndScope();
        Enter(Part::kElse);
        break;
      case Op::kCase: return StartCase(instruction);
      case Op::kEndIf:
        if (Close().type != instruction.type || Yielded() != instruction.type) {
          return "both branches must yield its type";
        }
        break;
      case Op::kEndLoop: Close(); break;
      case Op::kEndSwitch: return Close().defaults == 1 ? nullptr : "one case must be the default";
      default: break;
    }
    return nullptr;
  }

  TypeId Yielded() const {
    return previous() == Op::kYield ? TypeOf(body_[position_ - 1].operand()) : kVoid;
  }

  Fault StartCase(const Instruction& instruction) {
    EndScope();
    Construct& construct = open_.back();
    if (instruction.Has(kDefaultCase)) {
      ++construct.defaults;
    } else if (instruction.operands.empty()) {
      return "it selects nothing";
    }
    for (const Value value : instruction.operands) {
      if (!value.is_constant() || TypeOf(value) != construct.type) {
        return "it needs constants of the selector's type";
      }
      if (!case_values_.emplace(construct.position, value.word()).second) return "a value repeats";
    }
    return nullptr;
  }

  void Open(Part part, TypeId type) {
    Construct construct = innermost();
    construct.first_definition = definitions_.size();
    construct.type = type;
    construct.defaults = 0;
    construct.position = position_;
    open_.push_back(construct);
    Enter(part);
  }

  void Enter(Part part) {
    Construct& construct = open_.back();
    construct.part = part;
    if (part == Part::kLoopBody || part == Part::kContinuing) construct.loop = part;
    if (part != Part::kThen && part != Part::kElse) construct.breakable = part;
    if (part == Part::kContinuing) construct.in_continuing = true;
  }

  void EndScope() {
    for (; definitions_.size() > open_.back().first_definition; definitions_.pop_back()) {
      visible_[definitions_.back()] = false;
    }
  }

  Construct Close() {
    EndScope();
    const Construct closed = open_.back();
    open_.pop_back();
    return closed;
  }

  const Module& module_;
  const Facts& facts_;
  const Function& function_;
  const Body& body_;
  uint32_t position_ = 0;
  std::vector<Construct> open_;
  std::vector<bool> visible_;
  std::vector<uint32_t> definitions_;  // The positions of the visible values.
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> case_values_;  // With their switch's position.
};

template <typename Id>
bool MarkDistinct(const std::vector<Id>& ids, uint32_t limit, std::vector<bool>& set) {
  set.resize(limit);
  for (const Id id : ids) {
    if (Index(id) >= limit || set[Index(id)]) return false;
    set[Index(id)] = true;
  }
  return true;
}

Fault CheckOverride(const Module& module, OverrideId id) {
  for (const Value operand : module.override_at(id).operands) {
    const bool is_earlier = !operand.is_override() || operand.override_id() < id;
    if (operand && !(IsConstantOrOverride(module, operand) && is_earlier)) {
      return "its operands must be constants and earlier overrides";
    }
  }
  return nullptr;
}

Fault CheckGlobal(const Module& module, const Global& global) {
  const Space space = SpaceOf(global.type);
  if (space == Space::kNone || space == Space::kFunction || !IsConcrete(module, global.type)) {
    return "its type must be a concrete pointer outside the function space";
  }
  if (global.initializer &&
      (space != Space::kPrivate || !IsConstantOrOverride(module, global.initializer) ||
       module.TypeOfNonLocal(global.initializer) != Pointee(global.type))) {
    return "an initializer must be a constant or override of its type, in the private space";
  }
  return IsResourceSpace(space) == global.binding.has_value()
             ? nullptr
             : "resources, and only they, have bindings";
}

// Whether a stage's input or output describes `whole`, or a member of it.
bool Describes(const Module& module, const StageValue& value, TypeId whole) {
  if (!value.member) return value.type == whole;
  const Type type = module.types[whole];
  return type.kind == TypeKind::kStruct && *value.member < type.count &&
         module.types.Part(whole, *value.member) == value.type;
}

Fault CheckEntryPoint(const Module& module, const EntryPoint& entry) {
  for (const Value size : entry.workgroup_size) {
    const TypeId type = IsConstantOrOverride(module, size) ? module.TypeOfNonLocal(size) : kVoid;
    if ((type == kI32 || type == kU32) != HasWorkgroups(entry.stage)) {
      return "stages with workgroups, and only they, have three integer workgroup sizes";
    }
  }
  // Passes replace the function's signature, and leave these lists as the reader wrote them.
  if (&module.original() != &module) return nullptr;
  const Function& function = module.functions[entry.function];
  const uint32_t parameters = function.parameter_count();
  if (entry.io_form == IoForm::kGlobals) {
    const bool is_bare = parameters == 0 && function.return_type == kVoid;
    return is_bare ? nullptr
                   : "with its inputs and outputs in globals, it has no parameter or result";
  }
  for (const StageValue& input : entry.inputs) {
    if (input.parameter >= parameters ||
        !Describes(module, input, function.body.type(input.parameter))) {
      return "an input does not match a parameter";
    }
  }
  for (const StageValue& output : entry.outputs) {
    if (!Describes(module, output, function.return_type)) return "an output is not in its result";
  }
  return nullptr;
}

// Returns a function that can call itself, if an entry point reaches one.
std::optional<FunctionId> FindRecursion(const Module& module) {
  std::vector<bool> finished(module.functions.size());
  for (const FunctionId id : CalleesFirst(module)) {
    const Body& body = module.functions[id].body;
    for (uint32_t i = 0; i < body.size(); ++i) {
      if (body.op(i) == Op::kCall && !finished[Index(body[i].callee())]) return id;
    }
    finished[Index(id)] = true;
  }
  return std::nullopt;
}

}  // namespace

std::string Validate(const Module& module) {
  const auto blame = [&](const char* kind, Symbol name, const std::string& fault) {
    return Concat(kind, " '", module.symbols[name], "': ", fault);
  };
  Facts facts;
  if (!MarkDistinct(module.live_globals, module.globals.size(), facts.live_globals) ||
      !MarkDistinct(module.live_functions, module.functions.size(), facts.live_functions)) {
    return "a global or function is listed as live twice, or does not exist";
  }
  for (const EntryPoint& entry : module.entry_points) {
    if (!Has(facts.live_functions, Index(entry.function))) {
      return blame("entry point", entry.name, "its function is not live");
    }
  }

  for (uint32_t i = 0; i < module.override_count(); ++i) {
    if (const Fault fault = CheckOverride(module, OverrideId{i})) {
      return Concat("override ", i, ": ", fault);
    }
  }
  for (const GlobalId id : module.live_globals) {
    const Global& global = module.globals[id];
    if (const Fault fault = CheckGlobal(module, global)) return blame("global", global.name, fault);
  }
  for (const FunctionId id : module.live_functions) {
    const std::string fault = FunctionValidator(module, facts, id).Run();
    if (!fault.empty()) return blame("function", module.functions[id].name, fault);
  }
  for (const EntryPoint& entry : module.entry_points) {
    if (const Fault fault = CheckEntryPoint(module, entry)) {
      return blame("entry point", entry.name, fault);
    }
  }
  if (const std::optional<FunctionId> id = FindRecursion(module)) {
    return blame("function", module.functions[*id].name, "it is recursive");
  }
  return {};
}

}  // namespace umber::core
