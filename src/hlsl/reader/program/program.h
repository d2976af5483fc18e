// A checked HLSL program: what the checker builds, and lowering turns into IR.
#ifndef UMBER_HLSL_READER_PROGRAM_PROGRAM_H_
#define UMBER_HLSL_READER_PROGRAM_PROGRAM_H_

#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/arena.h"
#include "core/ir/module.h"
#include "hlsl/reader/profile.h"
#include "hlsl/reader/program/statement.h"
#include "hlsl/reader/program/types.h"

namespace umber::hlsl::reader {

// Gives the value of a constant expression, or nothing if it is not one, even while the program is
// still growing. It reports nothing, and adds no function or global.
using Folder = absl::FunctionRef<std::optional<core::ConstId>(const Expr&)>;

struct Program {
  const HlslReadOptions& options;
  Abi abi;
  Profile profile;
  Reporter& reporter;
  core::Module& module;  // Holds the names and constants, and receives the IR.

  Types types = {};
  Arena arena = {};

  // In order of declaration. Static locals and static members are among them.
  std::vector<const Variable*> globals = {};
  std::vector<const Function*> functions = {};
  // The typedefs, and the instances of alias templates, that have attributes.
  std::vector<Declaration> annotated_aliases = {};

  bool needs_vulkan_memory_model = false;  // Inline SPIR-V has asked for its capability.
};

// For a variable that has `vk::constant_id`.
inline core::OverrideId AddSpecializationConstant(Program& program, const Variable& variable,
                                                  core::ConstId by_default) {
  const core::Value initial = by_default;
  return program.module.AddOverride({
      .type = program.module.constants.TypeOf(by_default),
      .operands = {&initial, 1},
      .span = program.reporter.SpanOf(variable.token),
      .name = variable.name,
      .id = variable.Find(AttributeKind::kConstantId)->Word(0),
      .always_open = true,
  });
}

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_PROGRAM_H_
