// Works out a template's arguments by matching its syntax against types. Matching only gathers:
// the caller then substitutes what was found, and checks the outcome.
#ifndef UMBER_HLSL_READER_CHECK_DEDUCTION_H_
#define UMBER_HLSL_READER_CHECK_DEDUCTION_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "hlsl/reader/check/entities.h"

namespace umber::hlsl::reader {

class Checker;

class Deduction {
 public:
  // The first parameters are `given` their arguments.
  Deduction(Checker& checker, Decls parameters, Scope* scope, TemplateArguments given = {});

  // Each returns false if the two cannot match.
  bool Match(const Term& pattern, TemplateArgument actual);
  // A call's argument may also be derived from the pattern. A literal binds only what is unbound.
  bool MatchArgument(const Term& pattern, const Type* argument);

  // One for each parameter. What was not deduced has no type.
  std::vector<TemplateArgument>& arguments() { return arguments_; }

  // How much of the types the parameters stand for. Of two templates that both match, the more
  // specialized spells out more, and so leaves less to its parameters.
  uint32_t generality() const { return generality_; }

 private:
  std::optional<size_t> PositionOf(const Term& term) const;
  bool MentionsOpenParameter(const Term& term) const;
  bool MatchParameter(size_t position, const TemplateArgument& actual);
  bool MatchArray(const Term& pattern, TemplateArgument actual);
  bool MatchInstance(const Term& pattern, const TemplateArgument& actual);
  bool MatchAlias(const Term& pattern, const Template& alias, const TemplateArgument& actual);
  bool MatchAll(Terms patterns, TemplateArguments actuals);
  const Entity* FindPlainly(const Term& name) const;

  Checker& checker_;
  Decls parameters_;
  Scope* scope_;
  size_t given_;
  std::vector<TemplateArgument> arguments_;
  uint64_t seen_ = 0;  // A bit for each parameter that `generality_` counts.
  uint32_t generality_ = 1;
  bool in_call_ = false;
  bool is_literal_ = false;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_DEDUCTION_H_
