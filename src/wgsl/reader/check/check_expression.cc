// Operators and calls.
#include <algorithm>

#include "base/concat.h"
#include "wgsl/language/builtin_names.h"
#include "wgsl/reader/builtins/builtin_call.h"
#include "wgsl/reader/check/checker.h"
#include "wgsl/reader/check/constructors.h"
#include "wgsl/reader/check/operators.h"

namespace umber::wgsl::reader {
namespace {

constexpr uint32_t kNoBranch = ~uint32_t{0};

// Whether another invocation could be writing to what the item leads to.
bool MayRace(const Item& item) {
  const Space space = SpaceOf(item.type);
  return (space == Space::kStorage || space == Space::kWorkgroup) && CanWrite(AccessOf(item.type));
}

// A buffer may be passed as a smaller one, or as one of any size.
bool CanNarrow(const core::Types& types, TypeId from, TypeId to) {
  const Type source = types[Pointee(from)];
  const Type target = types[Pointee(to)];
  if (source.kind != TypeKind::kBuffer || target.kind != TypeKind::kBuffer ||
      WithPointee(from, Pointee(to)) != to) {
    return false;
  }
  return target.Has(core::kRuntimeSized) || (target.count != 0 && target.count < source.count);
}

}  // namespace

void Checker::CheckUnary(const Node& node) {
  Item& item = top();
  if (!item.failed()) item = ValueItem(ApplyUnary(builder_, node.token(), item, node.span));
}

void Checker::CheckBinary(const Node& node) {
  const Item& rhs = top();
  Item& lhs = Top(2)[0];
  const bool failed = lhs.failed() || rhs.failed();
  lhs = failed ? Item() : ValueItem(ApplyBinary(builder_, node.token(), lhs, rhs, node.span));
  stack_.pop_back();
}

// Whether it is cheaper to evaluate the nodes than to branch around them, and safe to.
bool Checker::IsHarmless(std::span<const Node> nodes) const {
  constexpr size_t kMaxNodes = 12;
  return nodes.size() <= kMaxNodes && std::ranges::all_of(nodes, [&](const Node& node) {
           switch (node.kind) {
             case NodeKind::kCall:
             case NodeKind::kIndex: return false;
             case NodeKind::kLocal: {
               // A pointer may hold an index that only the left side vouches for.
               const Item& local = locals_[node.data].item;
               return local.kind == Kind::kReference || !IsPointer(local.type);
             }
             case NodeKind::kName: {
               const uint32_t declaration = order_.by_name[node.data];
               return declaration == kUndeclared || !MayRace(declared_[declaration]);
             }
             default: return true;
           }
         });
}

void Checker::CheckShortCircuitBegin(const Node& node) {
  Item& lhs = top();
  const bool is_and = node.token() == TokenKind::kAndAnd;
  const Value decided = core::Constants::Bool(!is_and);
  ConvertTo(lhs, core::kBool, is_and ? "each side of '&&'" : "each side of '||'");

  ShortCircuit state = {kNoBranch, static_cast<uint32_t>(builder_.deferred().size()),
                        builder_.evaluating()};
  if (lhs.value == decided) builder_.set_evaluating(false);
  if (!lhs.failed() && !IsHarmless({&node + 1, node.data})) {
    state.branch = ir().body().size();
    ir().If(builder_.AtRunTime(lhs.value));
    if (!is_and) {
      ir().Yield(decided);
      ir().Else();
    }
  }
  short_circuits_.push_back(state);
}

void Checker::CheckShortCircuitEnd(const Node& node) {
  Item rhs = Pop();
  Item& lhs = top();
  const ShortCircuit state = short_circuits_.back();
  short_circuits_.pop_back();
  builder_.set_evaluating(state.was_evaluating);
  const bool is_and = node.token() == TokenKind::kAndAnd;
  if (!ConvertTo(rhs, core::kBool, is_and ? "each side of '&&'" : "each side of '||'") ||
      lhs.failed()) {
    lhs = {};
    return;
  }

  Value result;
  const bool is_early = IsEarly(lhs.value) && IsEarly(rhs.value);
  if (is_early && state.branch != kNoBranch) ir().Truncate(state.branch);
  if (is_early && (lhs.value.is_override() || rhs.value.is_override())) {
    // The right side is now evaluated only on behalf of the whole.
    builder_.deferred().resize(state.deferred_count);
    const Value operands[] = {lhs.value, rhs.value};
    using OverrideKind = core::Override::Kind;
    result = builder_.Defer({is_and ? OverrideKind::kLogicalAnd : OverrideKind::kLogicalOr,
                             is_and ? Op::kAnd : Op::kOr, core::kBool, operands, node.span});
  } else if (is_early || state.branch == kNoBranch) {
    result =
        builder_.Apply(is_and ? Op::kAnd : Op::kOr, core::kBool, {lhs.value, rhs.value}, node.span);
  } else {
    ir().Yield(builder_.AtRunTime(rhs.value));
    if (is_and) {
      ir().Else();
      ir().Yield(ConstId::kFalse);
    }
    result = ir().EndIf(core::kBool);
  }
  lhs = ValueItem({core::kBool, result, node.span});
}

void Checker::CheckCall(const Node& node) {
  const std::span<Item> arguments = Top(node.data);
  Item& callee = arguments.data()[-1];
  if (callee.failed() || std::ranges::any_of(arguments, &Item::failed)) {
    callee = {};
  } else if (callee.kind == Kind::kType) {
    callee = ValueItem(Construct(builder_, callee.type, AsOperands(arguments), node.span));
  } else if (callee.kind == Kind::kFunction) {
    callee = CallFunction(callee, arguments, node.span);
  } else {
    callee = CallPredeclared(callee, arguments, node.span);
  }
  callee.span = node.span;
  Drop(node.data);
}

std::span<Operand> Checker::AsOperands(std::span<const Item> items) {
  operands_.clear();
  for (const Operand& operand : items) operands_.push_back(operand);
  return operands_;
}

Item Checker::CallPredeclared(Item& callee, std::span<Item> arguments, Span span) {
  const std::span<Operand> operands = AsOperands(arguments);
  switch (callee.meaning) {
    case Predeclared::kVector:
    case Predeclared::kMatrix:
      return ValueItem(
          ConstructWithInferredScalar(builder_, TypeId{callee.detail}, operands, span));
    case Predeclared::kArray: return ValueItem(ConstructInferredArray(builder_, operands, span));
    case Predeclared::kBuiltinFunction: break;
    default: FailExpecting(callee, "a function, or a type that has a constructor"); return {};
  }

  const std::optional<TypeId> template_type =
      callee.Has(Item::kHasTemplateType) ? std::optional(callee.type) : std::nullopt;
  const BuiltinResult result =
      CallBuiltin(builder_, {callee.detail, template_type, operands, span});
  if (!result.value) return {};
  if (result.stages != kAllStages) {
    RestrictStages(result.stages, kBuiltinFunctionNames[callee.detail], callee.span);
  }
  if (result.memory_access != Access::kNone) {
    aliases_.NoteAccess(arguments[0].root, result.memory_access);
  }
  Item item = {{result.type, result.value},
               result.type == core::kVoid ? Kind::kNothing : Kind::kValue};
  if (!result.must_use) item.flags = Item::kMayIgnore;
  if (IsPointer(result.type)) {
    item.root = arguments[0].root;
    CheckUniformLayout(result.type, span);
  }
  return item;
}

Item Checker::CallFunction(const Item& callee, std::span<Item> arguments, Span span) {
  const FunctionId id = callee.value.function();
  const core::Function& function = module_.functions[id];
  const uint32_t parameter_count = callee.detail;
  std::string complaint;
  if (!in_function_) {
    complaint = "cannot be called outside a function";
  } else if (callee.Has(Item::kEntryPoint)) {
    complaint = "is an entry point, which cannot be called";
  } else if (arguments.size() != parameter_count) {
    complaint = Concat("takes ", parameter_count, parameter_count == 1 ? " argument" : " arguments",
                       ", but is given ", arguments.size());
  }
  if (!complaint.empty()) {
    diagnostics_.Error(span, Concat("'", Text(function.name), "' ", complaint))
        .Note(function.span, "it is declared here");
    return {};
  }

  values_.assign(1, id);
  pointer_arguments_.clear();
  bool converted = true;
  for (uint32_t i = 0; i < parameter_count; ++i) {
    Item& argument = arguments[i];
    converted &= argument.type == function.body.type(i) || ConvertArgument(argument, function, i);
    values_.push_back(argument.value);
    if (!IsPointer(argument.type)) continue;
    pointer_arguments_.push_back({i, argument.root, argument.span});
    if (argument.value != argument.root) {
      RequireFeature(LanguageFeature::kUnrestrictedPointerParameters,
                     "passing a pointer to a part of a variable", argument.span);
    }
  }
  if (!converted) return {};
  aliases_.NoteCall(id, pointer_arguments_);

  const TypeId type = function.return_type;
  Item item = {{type, builder_.Emit(Op::kCall, type, values_, span)},
               type == core::kVoid ? Kind::kNothing : Kind::kValue};
  item.flags = callee.flags & Item::kMayIgnore;
  return item;
}

bool Checker::ConvertArgument(Item& argument, const core::Function& callee, uint32_t position) {
  const TypeId wanted = callee.body.type(position);
  if (builder_.CanConvert(argument.type, wanted)) return builder_.Convert(argument, wanted);
  if (CanNarrow(types(), argument.type, wanted)) {
    argument.value = ir().Add(Op::kBufferNarrow, wanted, {argument.value});
    return true;
  }
  const bool lacks_address = IsPointer(wanted) && Pointee(wanted) == argument.type;
  diagnostics_
      .Error(argument.span,
             Concat("'", Text(callee.name), "' needs ", Quote(wanted), " here, not ",
                    Quote(argument.type), lacks_address ? "; take the address with '&'" : ""))
      .Note(Span::At(callee.body.location(position)), "the parameter is declared here");
  return false;
}

}  // namespace umber::wgsl::reader
