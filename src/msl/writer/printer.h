// Prints raised IR as MSL. text::Printer does what C-like languages share, and each print_*.cc file
// here adds one part of MSL.
//
// A pointer is printed as a reference, or as a C pointer if it leads to a runtime-sized array, so a
// path reads the same either way. A global has one name in every function that it is passed to.
#ifndef UMBER_MSL_WRITER_PRINTER_H_
#define UMBER_MSL_WRITER_PRINTER_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "msl/writer/bindings.h"
#include "msl/writer/dialect.h"
#include "msl/writer/layouts.h"
#include "msl/writer/variable_uses.h"
#include "text/printer.h"

namespace umber::msl::writer {

using text::Name;
using text::Parentheses;
using text::Precedence;

// The word must not be empty.
text::Reservation ReservationOf(std::string_view word);

class Printer final : public text::Printer {
 public:
  Printer(core::Module& module, const Bindings& bindings, const GenerateOptions& options,
          Diagnostics& diagnostics);

 private:
  // printer.cc
  void PrintHeader() override;
  void RequireVersion(MslVersion version, std::string_view feature);
  UMBER_COLD void RefuseMissing(std::string_view what, std::string_view ending = kNotInMsl);

  // print_types.cc
  void PrintType(TypeId type) override;
  void PrintCompositeType(TypeId type);
  void PrintTextureType(const core::Type& type, bool is_coherent);
  void PrintVariable(TypeId type, Name name, core::Flags flags) override;
  void PrintStruct(TypeId type, const DeclaredType& declared) override;
  void PrintReferenceType(TypeId pointer, bool as_pointer = false);
  std::string_view BitcastFunction(TypeId type) override;

  // print_interface.cc
  Name NameGlobal(const core::Global& global) override;
  void DeclareGlobals() override;
  Name DeclareStageStruct(Space space, Name& variable);
  void PrintStageAttributes(const core::Global& global);
  void PrintGlobalType(GlobalId id, bool as_pointer = false);
  void PrintSignature(core::FunctionId id) override;
  void PrintEntrySignature();
  void PrintResourceParameters(std::string_view& separator);
  Name DeclareArgumentBuffer(std::span<const Binding> entries);
  void PrintPrologue() override;
  void DeclareVariable(const core::Global& global, Name name);
  void PrintCallArguments(const Instruction& call) override;

  // print_expressions.cc
  void PrintBuiltin(std::string_view name, const Instruction& call, Precedence needed) override;
  void PrintSpecial(const Instruction& instruction, Precedence needed) override;
  void PrintResultInto(const Instruction& instruction, Name result) override;
  void PrintBarrier(std::string_view memory, bool waits);

  // print_memory.cc
  void PrintPart(const Instruction& path) override;
  void PrintAssignment(Value pointer, Value value) override;
  bool IsPacked(const Instruction& path);
  void PrintAtomic(std::string_view name, const Instruction& atomic);

  // print_constants.cc
  void PrintZero(TypeId type) override;
  void PrintOddNumber(ConstId id) override;
  void PrintComposite(ConstId id, Precedence needed) override;
  void PrintParts(TypeId type, absl::FunctionRef<void(uint32_t)> print_part);
  void PrintConstantParts(ConstId id);
  void PrintFunctionConstant(core::OverrideId id);

  // print_textures.cc
  void PrintTextureOperation(const Instruction& instruction);
  void PrintMethod(Value texture, std::string_view method);
  void PrintDepthView(Value texture);
  void PrintUnsigned(Value value);
  void PrintTexelPlace(const Instruction& instruction);
  void PrintSampling(const Instruction& instruction);
  void PrintLevelOfDetail(const Instruction& sample, core::TextureType texture);
  void PrintTextureAtomic(std::string_view name, const Instruction& atomic);

  const Bindings& bindings_;
  Layouts layouts_;
  VariableUses uses_;
  IdTable<ConstId, Name> constant_names_;
  IdTable<core::OverrideId, Name> function_constants_;
  std::vector<Name> argument_buffers_;  // By index, once there is one.
  Name inputs_type_, inputs_, outputs_type_, outputs_;

  // What the header must say or declare.
  bool is_invariant_ = false;
  bool needs_exact_math_ = false;
  bool compares_and_exchanges_ = false;
  bool has_descriptor_tables_ = false;
};

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_PRINTER_H_
