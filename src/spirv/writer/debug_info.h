// Source text, lines and variables for a debugger: OpSource and OpLine, and on request the
// instructions of NonSemantic.Shader.DebugInfo.100. A function is one scope.
#ifndef UMBER_SPIRV_WRITER_DEBUG_INFO_H_
#define UMBER_SPIRV_WRITER_DEBUG_INFO_H_

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/line_table.h"
#include "spirv/writer/declarations.h"

namespace umber::spirv::writer {

// Says that the module came from HLSL, unless DebugInfo has. Reflection tools look for that.
void DeclareSourceLanguage(const core::Module& module, Sections& out);

class DebugInfo {
 public:
  // Writes the sources' text. What belongs in a function goes to `code`.
  DebugInfo(core::Module& module, const Sources& sources, const DebugOptions& options,
            Declarations& declarations, Sections& out, Words& code);

  // In the function's first block, after its variables.
  void BeginFunction(core::FunctionId id, Id definition);
  // Before the code for an instruction, which will go into the open block with this label.
  void Locate(SourceOffset offset, Id block);
  // After the code for a parameter or an instruction that has a name.
  void NoteVariable(const core::Body& body, uint32_t position, Id id);
  void NoteGlobal(const core::Global& global, Id id);

 private:
  using Code = NonSemanticShaderDebugInfo100Instructions;

  struct File {
    Id name = 0;
    Id source = 0;  // Its DebugSource.
  };
  // The ids of a place's DebugSource, line and column.
  struct Place {
    Id source;
    Id line;
    Id column;
  };

  File AddFile(std::string_view name, std::string_view text);
  File FileOf(const LineTable::Position& position);
  Place PlaceOf(SourceOffset offset);
  Id Text(std::string_view text);
  Id U32(uint32_t number) { return declarations_.U32(number); }
  Id Add(Words& section, Code code, std::span<const Id> operands);
  Id Declare(Code code, std::initializer_list<Id> operands) {
    return Add(out_.declarations, code, operands);
  }

  Id Type(TypeId type);
  Id ScalarType(Scalar scalar);
  Id CompositeType(TypeId type);

  core::Module& module_;
  const DebugOptions& options_;
  Declarations& declarations_;
  Sections& out_;
  Words& code_;
  const LineTable lines_;

  absl::flat_hash_map<std::string_view, File> files_;
  absl::flat_hash_map<std::string_view, File> renumbered_files_;
  absl::flat_hash_map<std::string_view, Id> texts_;
  absl::flat_hash_map<TypeId, Id> types_;
  Id set_ = 0;  // Zero unless variables are wanted, as the next two are.
  Id unit_ = 0;
  Id expression_ = 0;

  Id function_ = 0;
  Id block_ = 0;
  SourceOffset offset_ = kNoOffset;
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_DEBUG_INFO_H_
