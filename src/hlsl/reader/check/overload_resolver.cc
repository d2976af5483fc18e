#include "hlsl/reader/check/overload_resolver.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

constexpr int kMaxListed = 8;
// Above the cost of any conversions.
constexpr Cost kUnwritable = Cost{1} << 61;

// Whether it is a groupshared variable, or a part of one that has an address.
bool IsInGroupMemory(const Expr& place) {
  if (place.kind == ExprKind::kSwizzle && place.type->count > 1) return false;
  if (place.kind == ExprKind::kField && place.field->bit_width != 0) return false;
  if (IsPart(place.kind)) return IsInGroupMemory(place.operand(0));
  return place.kind == ExprKind::kVariable && place.variable->Has(kGroupShared);
}

const Decl& DeclOf(const Entity& overload) {
  return overload.kind == EntityKind::kFunction ? *overload.function->declaration.decl
                                                : *overload.pattern->source.decl;
}

}  // namespace

FunctionInfo* OverloadResolver::Resolve(const CallSite& call, Overloads overloads) {
  const FunctionChoice choice = Choose(call, overloads);
  if (!RequireWorkLeft(call.name.token)) return nullptr;
  if (choice.best != nullptr && choice.rival == nullptr) return choice.best;
  if (!context_.substituting) ReportNoChoice(call, choice, overloads);
  return nullptr;
}

// In a template, a function that is declared after the call counts only if it is beside an
// argument's type, or if no other fits.
FunctionChoice OverloadResolver::Choose(const CallSite& call, Overloads overloads) {
  const auto is_visible = [&](const Entity& overload) {
    if (overload.token <= call.name.token || overload.scope->kind == ScopeKind::kRecord)
      return true;
    return std::ranges::any_of(call.arguments, [&](const Expr* argument) {
      return NamespaceOf(argument->type) == overload.scope;
    });
  };
  absl::InlinedVector<FunctionMatch, 2> cheapest;
  Cost least = ~Cost{0};
  for (const bool visible : {true, false}) {
    for (const Entity* first : overloads) {
      for (const Entity* overload = first; overload != nullptr; overload = overload->next) {
        work_.CountOverload();
        work_.CountProbes(call.arguments.size());
        if (!overload->is_function() || is_visible(*overload) != visible) continue;
        const FunctionMatch match = Match(call, *overload);
        const std::optional<Cost> cost =
            match.function != nullptr ? CallCost(call, *match.function) : std::nullopt;
        if (!cost || *cost > least) continue;
        if (*cost < least) cheapest.clear();
        least = *cost;
        cheapest.push_back(match);
      }
    }
    if (!cheapest.empty()) break;
  }
  return cheapest.size() == 1 ? FunctionChoice{cheapest[0].function}
                              : templates_.BreakTie(cheapest);
}

// The function, or the template's instance, if it can take as many arguments.
FunctionMatch OverloadResolver::Match(const CallSite& call, const Entity& overload) {
  const Decls parameters = DeclOf(overload).members;
  const size_t count = call.arguments.size();
  if (count > parameters.size() || work_.exhausted()) return {};
  work_.CountProbes(parameters.size());
  for (size_t i = count; i < parameters.size(); ++i) {
    const bool is_template = overload.kind == EntityKind::kFunctionTemplate;
    if ((is_template ? parameters[i]->value : overload.function->DefaultArgument(i)) == nullptr)
      return {};
  }
  if (overload.kind == EntityKind::kFunctionTemplate) {
    std::vector<const Type*> types(count);
    std::ranges::transform(call.arguments, types.begin(), &Expr::type);
    return templates_.DeduceFunction(*overload.pattern, call.template_arguments, types);
  }
  if (call.name.has_arguments || !checker_.ResolveSignature(*overload.function)) return {};
  return {overload.function};
}

std::optional<Cost> OverloadResolver::CallCost(const CallSite& call, const FunctionInfo& function) {
  Cost total = 0;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Expr& argument = *call.arguments[i];
    const Variable& parameter = *function.parameters[i];
    const std::optional<Cost> cost = ArgumentCost(argument, parameter);
    if (!cost) return std::nullopt;
    total += *cost;
    // It still fits, so that the call can say what is wrong if nothing else does.
    if (parameter.Has(kOut) && !argument.writable && !HasObjects(argument.type))
      total |= kUnwritable;
  }
  // DXC calls any method on any object, but prefers one whose constness is the object's.
  const bool is_const = call.object != nullptr
                            ? call.object->is_place && !call.object->writable
                            : context_.function != nullptr && context_.function->const_this;
  return 2 * total + (function.const_this != is_const ? 1 : 0);
}

std::optional<Cost> OverloadResolver::ArgumentCost(const Expr& expression,
                                                   const Variable& parameter) {
  const Type* argument = expression.type;
  const Type* type = parameter.type;
  const bool is_reference = parameter.Has(kGroupShared);
  if (is_reference && !IsInGroupMemory(expression)) return std::nullopt;
  if (argument == type) return 0;
  if (type->unsized()) {
    const bool fits = argument->Is(TypeKind::kArray) &&
                      ImplicitCost(argument->element, type->element, 2021) &&
                      (argument->element == type->element || HasObjects(type));
    return fits ? std::optional<Cost>(1) : std::nullopt;
  }
  if (is_reference) return std::nullopt;
  CountLeafComparisons(type);
  const std::optional<Cost> in = ImplicitCost(argument, type, program_.options.version);
  if (!parameter.Has(kOut) || StepToBase(argument, type) != nullptr) return in;
  const std::optional<Cost> out = ImplicitCost(type, argument, program_.options.version);
  if (!parameter.Has(kIn)) return out;
  return in && out ? std::optional(*in + *out) : std::nullopt;
}

void OverloadResolver::ReportNoChoice(const CallSite& call, FunctionChoice choice,
                                      Overloads overloads) {
  std::string written =
      Concat("'", symbols_[call.name.name], NameOf(call.template_arguments, symbols_), "(");
  for (const Expr* const& argument : call.arguments) {
    written +=
        Concat(&argument == call.arguments.data() ? "" : ", ", NameOf(argument->type, symbols_));
  }
  written += ")'";
  if (choice.rival != nullptr) {
    Error(call.name.token, Concat("two functions fit the call ", written, " equally well"));
    NoteRivals(choice.best->token, choice.rival->token);
    return;
  }

  std::vector<const Entity*> candidates;
  for (const Entity* first : overloads) {
    for (const Entity* overload = first; overload != nullptr; overload = overload->next) {
      // A function whose own declaration is wrong has been reported.
      if (overload->kind == EntityKind::kFunction &&
          overload->function->signature == Progress::kFailed) {
        return;
      }
      if (overload->is_function() && std::ranges::count(candidates, overload) == 0 &&
          candidates.size() < kMaxListed) {
        candidates.push_back(overload);
      }
    }
  }
  Error(call.name.token, Concat("no function fits the call ", written));
  for (const Entity* candidate : candidates)
    Note(candidate->token, DescribeMisfit(call, *candidate));
}

std::string OverloadResolver::DescribeMisfit(const CallSite& call, const Entity& overload) {
  const size_t count = DeclOf(overload).members.size();
  if (overload.kind == EntityKind::kFunction && overload.function->signature == Progress::kDone) {
    for (size_t i = 0; i < count && i < call.arguments.size(); ++i) {
      const Variable& parameter = *overload.function->parameters[i];
      if (ArgumentCost(*call.arguments[i], parameter)) continue;
      return Concat("this one takes ", parameter.Has(kGroupShared) ? "a groupshared " : "",
                    Quoted(parameter.type), " as argument ", i + 1);
    }
  }
  if (count != call.arguments.size()) {
    return Concat("this one takes ", count, count == 1 ? " argument" : " arguments");
  }
  return overload.kind == EntityKind::kFunction ? "this one is not a template"
                                                : "no arguments for this template make it fit";
}

}  // namespace umber::hlsl::reader
