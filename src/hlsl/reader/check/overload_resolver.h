// Chooses which of several functions a call means.
#ifndef UMBER_HLSL_READER_CHECK_OVERLOAD_RESOLVER_H_
#define UMBER_HLSL_READER_CHECK_OVERLOAD_RESOLVER_H_

#include <optional>
#include <span>
#include <string>

#include "base/compiler.h"
#include "hlsl/reader/check/templates.h"
#include "hlsl/reader/program/conversion_rules.h"

namespace umber::hlsl::reader {

struct CallSite {
  const Term& name;
  TemplateArguments template_arguments;
  const Expr* object;  // Before the dot, if there is one.
  Exprs arguments;
};

class OverloadResolver : CheckerPart {
 public:
  // The first of each scope's overloads. The rest follow it by `Entity::next`.
  using Overloads = std::span<const Entity* const>;

  OverloadResolver(CheckState& state, Checker& checker, Templates& templates)
      : CheckerPart(state), checker_(checker), templates_(templates) {}

  // The one function whose conversions cost least. Null, after an error, if there is no such one.
  UMBER_NOINLINE FunctionInfo* Resolve(const CallSite& call, Overloads overloads);

 private:
  FunctionChoice Choose(const CallSite& call, Overloads overloads);
  FunctionMatch Match(const CallSite& call, const Entity& overload);
  std::optional<Cost> CallCost(const CallSite& call, const FunctionInfo& function);
  std::optional<Cost> ArgumentCost(const Expr& expression, const Variable& parameter);
  UMBER_COLD void ReportNoChoice(const CallSite& call, FunctionChoice choice, Overloads overloads);
  UMBER_COLD std::string DescribeMisfit(const CallSite& call, const Entity& overload);

  Checker& checker_;
  Templates& templates_;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_OVERLOAD_RESOLVER_H_
