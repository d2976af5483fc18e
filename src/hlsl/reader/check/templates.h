// Keeps templates and their specializations, and instantiates them. Each instance is made once: the
// checker walks the template's tree again, in a scope that binds its parameters.
#ifndef UMBER_HLSL_READER_CHECK_TEMPLATES_H_
#define UMBER_HLSL_READER_CHECK_TEMPLATES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/compiler.h"
#include "hlsl/reader/check/checker_part.h"
#include "hlsl/reader/check/generality.h"

namespace umber::hlsl::reader {

class Checker;
class NameLookup;

// A function that may be the one that a call or a specialization means.
struct FunctionMatch {
  FunctionInfo* function = nullptr;
  Holes holes = {};  // Of its template.
};

struct FunctionChoice {
  FunctionInfo* best = nullptr;
  const FunctionInfo* rival = nullptr;  // One that is as good.
};

class Templates : CheckerPart {
 public:
  Templates(CheckState& state, Checker& checker, NameLookup& names)
      : CheckerPart(state), checker_(checker), names_(names) {}

  // template_declarations.cc

  // Any declaration that starts with `template <...>`.
  void CheckTemplate(const Decl& decl);
  // The definition of an instance's member that the most specialized template gives outside its
  // class, with a scope that binds that template's parameters.
  Source FindOutsideMember(const Scope& owner, Symbol name, const FunctionInfo* function);
  // For an instance whose declaration has no body.
  void FindDefinition(FunctionInfo& function);

  // templates.cc

  bool ResolveArguments(Terms terms, std::vector<TemplateArgument>& arguments);
  // The entity with the name's template arguments. A built-in template may go without any.
  const Entity& ApplyIfAsked(const Entity& entity, const Term& name) {
    const bool is_asked = name.has_arguments || entity.is_builtin_template();
    return is_asked ? *arena_.New(ApplyArguments(entity, name)) : entity;
  }
  // The explicit specialization, or the most specialized partial one, or else the template itself.
  Source ChooseDefinition(Template& pattern, TemplateArguments arguments, TokenId use);
  // The instance of a function template that takes such arguments, if there is one. It reports
  // nothing, and leaves converting the arguments to the caller.
  FunctionMatch DeduceFunction(Template& pattern, TemplateArguments given,
                               std::span<const Type* const> argument_types,
                               const Type* result = nullptr);
  // As in C++, a plain function is better than a template, and a template than a more general one.
  FunctionChoice BreakTie(std::span<const FunctionMatch> tied);
  // The type that stands for a template among another's arguments.
  const Type* StandIn(Template& pattern);

 private:
  struct Specialization {
    Source source;
    Holes holes;
  };

  // template_declarations.cc
  void DeclareTemplate(const Decl& decl, Scope& owner);
  bool TakeOutsideMember(const Decl& decl);
  void CheckSpecialization(const Decl& decl);
  void CheckFunctionSpecialization(const Decl& decl);
  bool Redeclares(Source& source, const FunctionInfo& function);

  // templates.cc
  UMBER_NOINLINE Entity ApplyArguments(const Entity& entity, const Term& name);
  std::optional<TemplateArgument> ResolveArgument(const Term& term);
  bool CompleteArguments(Source source, std::vector<TemplateArgument>& arguments, TokenId use);
  bool FitArgument(const Decl& parameter, TemplateArgument& argument, TokenId use);
  void Bind(const Decl& parameter, const TemplateArgument& argument);
  Scope* Bind(Decls parameters, TemplateArguments arguments, Scope* parent);
  Instance& InstanceOf(Template& pattern, TemplateArguments arguments);
  Entity Instantiate(Template& pattern, std::vector<TemplateArgument> arguments, TokenId use);
  Ranking<Specialization> MostSpecialized(std::span<const Specialization> matches);
  std::optional<Specialization> MatchSpecialization(Source source, Decls parameters, Terms patterns,
                                                    Template& primary, TemplateArguments arguments);

  Checker& checker_;
  NameLookup& names_;
  std::vector<Instance*> instances_;
  InternIndex instance_index_;
  uint32_t template_count_ = 0;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_TEMPLATES_H_
