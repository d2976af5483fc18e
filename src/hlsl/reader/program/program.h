// A checked HLSL program: what the checker builds, and lowering turns into IR.
#ifndef UMBER_HLSL_READER_PROGRAM_PROGRAM_H_
#define UMBER_HLSL_READER_PROGRAM_PROGRAM_H_

#include <vector>

#include "base/arena.h"
#include "hlsl/reader/profile.h"
#include "hlsl/reader/program/statement.h"
#include "hlsl/reader/program/types.h"

namespace umber::core {
class Module;
}

namespace umber::hlsl::reader {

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

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_PROGRAM_H_
