// Prints raised IR as GLSL. text::Printer does what C-like languages share, and each print_*.cc
// file here adds one part of GLSL.
#ifndef UMBER_GLSL_WRITER_PRINTER_H_
#define UMBER_GLSL_WRITER_PRINTER_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "glsl/writer/builtin_variables.h"
#include "glsl/writer/dialect.h"
#include "glsl/writer/extensions.h"
#include "glsl/writer/layouts.h"
#include "glsl/writer/uniforms.h"
#include "text/printer.h"

namespace umber::glsl::writer {

using text::Name;
using text::Parentheses;
using text::Precedence;

// A number follows each of these, in names that the writer makes.
inline constexpr std::string_view kPaddingPrefix = "PADDING_";
inline constexpr std::string_view kMacroPrefix = "CONSTANT_ID_";

// The word must not be empty.
text::Reservation ReservationOf(std::string_view word);

class Printer final : public text::Printer {
 public:
  Printer(core::Module& module, const GenerateOptions& options, Diagnostics& diagnostics);

  // They have their names once the module is printed.
  std::span<const Uniform> uniforms() { return uniforms_.all(); }

 private:
  // What has been declared for a type, besides its name.
  struct TypeForms {
    bool is_declared = false;
    bool has_widening = false;
    Name padded[2];  // By Packing.
  };

  struct NamedConstant {
    Name name;
    bool is_function = false;  // It holds a long zero, so it is no constant expression.
  };

  // printer.cc
  void PrintHeader() override;
  void PrintSignature(core::FunctionId id) override;
  // The caller refuses one that GLSL ES lacks.
  void Require(Extension extension) { extensions_ |= 1U << Index(extension); }
  UMBER_COLD void Lacks(std::string_view what);

  // print_types.cc
  void PrintType(TypeId type) override;
  void PrintElementType(TypeId type);
  void PrintVariable(TypeId type, Name name, core::Flags flags) override;
  // A struct that only a block's members come from needs no declaration, so each waits for a use.
  void PrintStruct(TypeId /*type*/, const DeclaredType& /*declared*/) override {}
  Name DeclareForValues(TypeId type);
  Name DeclarePadded(TypeId type, Packing packing);
  void PrintLaidOut(TypeId type, Name name, Packing packing, bool in_block);
  uint64_t PrintLaidOutMembers(TypeId type, Packing packing, bool in_block);
  void PrintPadding(uint64_t start, uint64_t end, Packing packing);

  // print_constants.cc
  void PrintConstantInitializer(ConstId id) override;
  void PrintZero(TypeId type) override;
  void PrintOddNumber(ConstId id) override;
  void PrintComposite(ConstId id, Precedence needed) override;
  void PrintConstructor(ConstId id);
  static bool IsSmallAggregate(const core::Type& type);
  NamedConstant DeclareConstant(ConstId id);
  void PrintSpecializationConstant(core::OverrideId id);

  // print_globals.cc
  Name NameGlobal(const core::Global& global) override;
  Name AddPrefixed(std::string_view prefix, std::string_view name, std::string_view fallback);
  void DeclareGlobals() override;
  void DeclareModes();
  void DeclareVariable(const core::Global& global, Name name);
  void DeclareStageValue(const core::Global& global, Name name);
  void DeclareBuiltin(const core::Global& global);
  BuiltinVariable UseBuiltin(Builtin builtin, bool is_input);

  // print_uniforms.cc
  void DeclareUniform(Uniform& uniform);
  void DeclareBlock(Uniform& uniform);
  void DeclareImage(const Uniform& uniform);
  Name NameUniform(const Uniform& uniform);
  void PrintOpaqueType(const core::Type& texture, std::string_view stem);
  void PrintCoherence(const core::Global& global);
  void PrintHandle(Value handle, const Uniform& uniform, Name name);
  void PrintBuffer(const Instruction& instruction);
  std::string_view MemberOfBlock(GlobalId buffer) const;

  // print_expressions.cc
  void PrintBuiltin(std::string_view name, const Instruction& call, Precedence needed) override;
  void PrintSpecial(const Instruction& instruction, Precedence needed) override;
  void PrintPart(const Instruction& path) override;
  void PrintConstructorArguments(std::span<const Value> arguments);
  void PrintAs(Scalar scalar, Value value);
  void BeginWidening(TypeId type);
  void PrintBuiltinInput(const Instruction& instruction);
  void PrintBitcast(const Instruction& cast);
  void PrintClamp(const Instruction& call);
  void PrintAtomic(std::string_view name, const Instruction& call);
  void PrintSubgroupCall(std::string_view name, const Instruction& call);

  // print_textures.cc
  void PrintTexture(const Instruction& instruction);
  void PrintCoordinates(const Instruction& instruction, Scalar scalar, Value last = {});
  void PrintPlanar(const Instruction& instruction, Value value);
  void PrintTexel(const Instruction& instruction);
  void PrintTextureOperation(const Instruction& instruction);
  void PrintSample(const Instruction& instruction);
  void PrintGather(const Instruction& instruction);
  void PrintTextureAccess(const Instruction& instruction);
  void PrintTextureQuery(const Instruction& instruction);

  const bool es_;
  bool orders_device_memory_ = false;
  uint32_t extensions_ = 0;  // A bit for each Extension.
  Layouts layouts_;
  Uniforms uniforms_;
  IdTable<TypeId, TypeForms> forms_;
  IdTable<ConstId, NamedConstant> constants_;
  IdTable<core::OverrideId, Name> specialization_names_;
  uint32_t long_zeros_printed_ = 0;
  uint32_t paddings_ = 0;
  Name widening_;
};

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_PRINTER_H_
