// Works out a template's arguments by matching its syntax against types. Matching only gathers:
// the caller then substitutes what was found, and checks the outcome.
#ifndef UMBER_HLSL_READER_CHECK_DEDUCTION_H_
#define UMBER_HLSL_READER_CHECK_DEDUCTION_H_

#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "hlsl/reader/check/checker_part.h"
#include "hlsl/reader/check/generality.h"

namespace umber::hlsl::reader {

class NameLookup;
class Templates;

class Deduction : CheckerPart {
 public:
  // The first parameters are `given` their arguments.
  Deduction(CheckState& state, NameLookup& names, Templates& templates, Decls parameters,
            Scope* scope, TemplateArguments given = {});

  // Each returns false if the two cannot match.
  bool MatchAll(Terms patterns, TemplateArguments actuals, TreePath parent = {});
  // A call's argument may also be derived from the pattern. A literal binds only what is unbound.
  bool MatchArgument(size_t position, const Term& pattern, const Type* argument);

  // One for each parameter. What was not deduced has no type.
  std::vector<TemplateArgument>& arguments() { return arguments_; }

  // Where the parameters have been met so far.
  Holes holes() const { return holes_; }

 private:
  std::optional<size_t> PositionOf(const Term& term) const;
  bool MentionsOpenParameter(const Term& term) const;
  bool Match(const Term& pattern, TemplateArgument actual, TreePath path, Modifiers qualifiers = 0);
  bool MatchParameter(size_t position, const TemplateArgument& actual, TreePath path,
                      Modifiers qualifiers = 0);
  bool MatchArray(const Term& pattern, TemplateArgument actual, TreePath path);
  bool MatchInstance(const Term& pattern, const TemplateArgument& actual, TreePath path);
  bool MatchAlias(const Term& pattern, const Template& alias, const TemplateArgument& actual,
                  TreePath path);
  const Entity* FindPlainly(const Term& name);

  NameLookup& names_;
  Templates& templates_;
  Decls parameters_;
  Scope* scope_;
  size_t given_;
  std::vector<TemplateArgument> arguments_;
  absl::InlinedVector<Hole, 4> holes_;
  bool in_call_ = false;
  bool is_literal_ = false;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_DEDUCTION_H_
