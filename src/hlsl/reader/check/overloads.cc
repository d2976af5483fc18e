// Overload resolution.
#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "hlsl/reader/check/checker.h"

namespace umber::hlsl::reader {
namespace {

constexpr int kMaxListed = 8;
// Above the cost of any conversions.
constexpr Cost kUnwritable = Cost{1} << 61;

// Where a struct or enum is declared, or null.
Scope* NamespaceOf(const Type* type) {
  type = type->innermost();
  if (type->Is(TypeKind::kRecord)) return EnclosingNamespace(InfoOf(*type->record).members);
  if (!type->Is(TypeKind::kEnum)) return nullptr;
  return EnclosingNamespace(InfoOf(*type->enumeration).members);
}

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

// The first of each scope's overloads: those that lookup finds, and those declared beside the
// arguments' types.
std::vector<const Entity*> Checker::CollectOverloads(const Call& call, Scope* qualifier) {
  std::vector<const Entity*> found;
  const Query query{.name = call.name.name};
  if (qualifier != nullptr) {
    scopes_.CollectIn(*qualifier, query, found);
    return found;
  }
  for (Scope* scope = context_.scope; scope != builtins_; scope = scope->parent) {
    if (scope->kind == ScopeKind::kRecord) continue;
    scopes_.CollectIn(*scope, query, found);
    work_.CountProbes(found.size());
    const auto is_own = [&](const Entity* entity) {
      return entity->scope == scope && entity->token <= call.name.token;
    };
    if (std::ranges::any_of(found, is_own)) break;
  }
  for (const Expr* argument : call.arguments) {
    if (work_.exhausted()) break;
    if (Scope* scope = NamespaceOf(argument->type)) scopes_.CollectIn(*scope, query, found);
  }
  return found;
}

// In a template, a function that is declared after the call counts only if it is beside an
// argument's type, or if no other fits.
Checker::Choice Checker::Choose(const Call& call, std::span<const Entity* const> overloads) {
  const auto is_visible = [&](const Entity& overload) {
    if (overload.token <= call.name.token || overload.scope->kind == ScopeKind::kRecord)
      return true;
    return std::ranges::any_of(call.arguments, [&](const Expr* argument) {
      return NamespaceOf(argument->type) == overload.scope;
    });
  };
  absl::InlinedVector<Candidate, 2> cheapest;
  for (const bool visible : {true, false}) {
    for (const Entity* first : overloads) {
      for (const Entity* overload = first; overload != nullptr; overload = overload->next) {
        work_.CountOverload();
        work_.CountProbes(call.arguments.size());
        if (!overload->is_function() || is_visible(*overload) != visible) continue;
        const Candidate candidate = Consider(call, *overload);
        if (candidate.function == nullptr) continue;
        if (!cheapest.empty() && candidate.cost < cheapest[0].cost) cheapest.clear();
        if (cheapest.empty() || candidate.cost == cheapest[0].cost) cheapest.push_back(candidate);
      }
    }
    if (!cheapest.empty()) break;
  }
  return cheapest.size() == 1 ? Choice{cheapest[0].function} : BreakTie(cheapest);
}

// As in C++, a plain function is better than a template, and a template than a more general one.
Checker::Choice Checker::BreakTie(std::span<const Candidate> tied) {
  const auto [best, rival] = RankMatches(tied, [&](const Candidate& a, const Candidate& b) {
    const FunctionInfo& first = *a.function;
    const FunctionInfo& second = *b.function;
    if (&first == &second) return &a < &b;
    if (first.pattern == nullptr || second.pattern == nullptr) return second.pattern != nullptr;
    work_.CountSteps(a.holes.size() * b.holes.size());
    if (work_.exhausted()) return false;
    // A template's declaration and its definition are two candidates. The first stands for both.
    const bool are_twins =
        std::ranges::equal(a.holes, b.holes) && SameParameters(first, second) &&
        (first.declaration.decl->body == nullptr || second.declaration.decl->body == nullptr);
    return are_twins ? &a < &b : IsMoreSpecialized(a.holes, b.holes);
  });
  return {best != nullptr ? best->function : nullptr, rival != nullptr ? rival->function : nullptr};
}

Checker::Candidate Checker::Consider(const Call& call, const Entity& overload) {
  const Decls parameters = DeclOf(overload).members;
  const size_t count = call.arguments.size();
  if (count > parameters.size() || work_.exhausted()) return {};
  work_.CountProbes(parameters.size());
  for (size_t i = count; i < parameters.size(); ++i) {
    const bool is_template = overload.kind == EntityKind::kFunctionTemplate;
    if ((is_template ? parameters[i]->value : overload.function->DefaultArgument(i)) == nullptr)
      return {};
  }
  Candidate candidate;
  if (overload.kind == EntityKind::kFunctionTemplate) {
    std::vector<const Type*> types(count);
    std::ranges::transform(call.arguments, types.begin(), &Expr::type);
    candidate = DeduceFunction(*overload.pattern, call.template_arguments, types);
  } else if (!call.name.has_arguments && ResolveSignature(*overload.function)) {
    candidate.function = overload.function;
  }
  if (candidate.function == nullptr) return {};

  for (size_t i = 0; i < count; ++i) {
    const std::optional<Cost> cost =
        ArgumentCost(*call.arguments[i], *candidate.function->parameters[i]);
    if (!cost) return {};
    candidate.cost += *cost;
    // It still fits, so that the call can say what is wrong if nothing else does.
    const Expr* argument = call.arguments[i];
    if (candidate.function->parameters[i]->Has(kOut) && !argument->writable &&
        !HasObjects(argument->type)) {
      candidate.cost |= kUnwritable;
    }
  }
  // DXC calls any method on any object, but prefers one whose constness is the object's.
  const bool is_const = call.object != nullptr
                            ? call.object->is_place && !call.object->writable
                            : context_.function != nullptr && context_.function->const_this;
  candidate.cost = 2 * candidate.cost + (candidate.function->const_this != is_const ? 1 : 0);
  return candidate;
}

std::optional<Cost> Checker::ArgumentCost(const Expr& expression, const Variable& parameter) {
  const Type* argument = expression.type;
  const Type* type = parameter.type;
  const bool is_reference = parameter.Has(kGroupShared);
  if (is_reference && !IsInGroupMemory(expression)) return std::nullopt;
  if (argument == type) return 0;
  if (IsUnsized(type)) {
    const bool fits = argument->Is(TypeKind::kArray) &&
                      ImplicitCost(argument->element, type->element, 2021) &&
                      (argument->element == type->element || HasObjects(type));
    return fits ? std::optional<Cost>(1) : std::nullopt;
  }
  if (is_reference) return std::nullopt;
  CountLeafComparisons(type);
  const std::optional<Cost> in = ImplicitCost(argument, type, version_);
  if (!parameter.Has(kOut) || StepToBase(argument, type) != nullptr) return in;
  const std::optional<Cost> out = ImplicitCost(type, argument, version_);
  if (!parameter.Has(kIn)) return out;
  return in && out ? std::optional(*in + *out) : std::nullopt;
}

const Expr* Checker::ReportNoChoice(const Call& call, const Choice& choice,
                                    std::span<const Entity* const> overloads) {
  if (context_.substituting) return error_;
  std::string written =
      Concat("'", symbols_[call.name.name], NameOf(call.template_arguments, symbols_), "(");
  for (const Expr* const& argument : call.arguments) {
    written +=
        Concat(&argument == call.arguments.data() ? "" : ", ", NameOf(argument->type, symbols_));
  }
  written += ")'";
  if (choice.rival != nullptr) {
    Error(call.name.token, Concat("two functions fit the call ", written, " equally well"));
    Note(choice.best->token, "one is here");
    Note(choice.rival->token, "the other is here");
    return error_;
  }

  std::vector<const Entity*> candidates;
  for (const Entity* first : overloads) {
    for (const Entity* overload = first; overload != nullptr; overload = overload->next) {
      // A function whose own declaration is wrong has been reported.
      if (overload->kind == EntityKind::kFunction &&
          overload->function->signature == Progress::kFailed) {
        return error_;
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
  return error_;
}

std::string Checker::DescribeMisfit(const Call& call, const Entity& overload) {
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
