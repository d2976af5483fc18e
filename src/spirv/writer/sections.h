// The sections of a SPIR-V module as it is written, and the ids and capabilities used so far.
#ifndef UMBER_SPIRV_WRITER_SECTIONS_H_
#define UMBER_SPIRV_WRITER_SECTIONS_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/compiler.h"
#include "base/diagnostics.h"
#include "base/intern_index.h"
#include "base/symbols.h"
#include "spirv/writer/common_names.h"
#include "spirv/writer/words.h"
#include "umber/options.h"

namespace umber::spirv::writer {

class Sections {
 public:
  Sections(const Symbols& symbols, const GenerateOptions& options, Diagnostics& diagnostics)
      : symbols_(symbols),
        diagnostics_(diagnostics),
        options_(options.spirv),
        keep_names_(!options.rename_all) {}

  const SpirvOptions& options() const { return options_; }
  SpirvVersion version() const { return options_.version; }

  Id NewId() { return next_id_++; }

  // These add a declaration, and return its new id.
  template <typename... Word>
  Id AddType(spv::Op op, Word... operands) {
    const Id id = NewId();
    declarations.Add(op, {id, operands...});
    return id;
  }
  template <typename... Word>
  Id AddValue(spv::Op op, Id type, Word... operands) {
    const Id id = NewId();
    declarations.Add(op, {type, id, operands...});
    return id;
  }

  // Declares the capability, and the extension that it needs in this version.
  void Require(Capability capability);
  // The same for what an instruction or a mode needs, if capabilities.cc lists it.
  void RequireFor(spv::Op op);
  void RequireFor(spv::ExecutionMode mode);
  bool Has(Capability capability) const;
  // Reports one that the options do not allow.
  void UseExtension(std::string_view name);
  // The extended instruction set GLSL.std.450.
  Id Glsl() { return glsl_ != 0 ? glsl_ : glsl_ = NewId(); }

  // These are for what a shader asks for by name. The text must outlive the sections.
  void RequireExtension(std::string_view name);
  Id InstructionSet(std::string_view name);
  Id String(std::string_view text);

  // The one type with this opcode and these operands.
  Id UniqueType(spv::Op op, std::span<const uint32_t> operands);

  void Name(Id id, Symbol name) {
    if (name != Symbol::kNone && keep_names_) AddName(id, name);
  }
  // The prefix has four bytes, and so is one word.
  void Name(Id id, const char (&prefix)[5], Symbol name);
  void NameMember(Id type, uint32_t member, Symbol name);
  void Decorate(Id id, Decoration decoration);
  void Decorate(Id id, Decoration decoration, uint32_t operand);
  void DecorateWithText(Id id, Decoration decoration, Symbol text);

  // Where in the source the next errors are.
  Span span() const { return span_; }
  void set_span(Span span) { span_ = span; }
  // Reports an error if there are more of `what` than SPIR-V allows.
  void CheckLimit(size_t count, uint32_t limit, std::string_view what) {
    if (count > limit) ReportLimit(limit, what);
  }
  UMBER_COLD void Error(std::string message);

  // The whole module. Returns false, leaving `bytes` alone, if an error was reported.
  bool Assemble(std::string& bytes);

  Words entry_points;
  Words modes;
  Words source;
  Words processes;  // OpModuleProcessed.
  Words decorations;
  Words declarations;  // Types, constants and global variables.
  Words functions;

 private:
  void AddName(Id id, Symbol name);
  UMBER_COLD void ReportLimit(uint32_t limit, std::string_view what);

  const Symbols& symbols_;
  Diagnostics& diagnostics_;
  const SpirvOptions& options_;
  const bool keep_names_;
  Span span_;
  Id next_id_ = 1;
  Id glsl_ = 0;
  std::vector<Capability> capabilities_;      // Besides Shader, in order of first use.
  std::vector<std::string_view> extensions_;  // Besides those that capabilities need.
  std::vector<std::pair<std::string_view, Id>> instruction_sets_;
  Words strings_;
  Words names_;
  InternIndex unique_types_;  // Offsets in `declarations`.
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_SECTIONS_H_
