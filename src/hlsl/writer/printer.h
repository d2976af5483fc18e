// Prints raised IR as HLSL. text::Printer does what C-like languages share, and each print_*.cc
// file here adds one part of HLSL.
//
// A matCxR of the IR is an HLSL floatCxR. A column is a row there, so indexing stays the same, and
// the operands of a product change places.
#ifndef UMBER_HLSL_WRITER_PRINTER_H_
#define UMBER_HLSL_WRITER_PRINTER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/analysis/loops.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/layouts.h"
#include "text/printer.h"

namespace umber::hlsl::writer {

using text::kComponents;
using text::Name;
using text::Parentheses;
using text::Precedence;

// The word must not be empty.
text::Reservation ReservationOf(std::string_view word);

class Printer final : public text::Printer {
 public:
  Printer(core::Module& module, const GenerateOptions& options, Diagnostics& diagnostics);

 private:
  static constexpr std::string_view kNoAddresses = "Direct3D has no buffer addresses";

  // printer.cc
  void PrintHeader() override;
  void PrintHints(uint32_t position) override;
  void PrintExit(Op op) override;
  void RequireShaderModel(HlslShaderModel model, std::string_view feature);
  void Require16BitTypes();

  // print_declarations.cc
  void PrintType(TypeId type) override;  // For an array, it prints the innermost element's type.
  void PrintVariable(TypeId type, Name name, core::Flags flags) override;
  void PrintStruct(TypeId type, const DeclaredType& declared) override;
  void PrintMatrixOrder(TypeId type);
  Name DeclareArray(TypeId type);
  void PrintStageValue(std::span<const core::StageValue> all, uint32_t index, Name name);
  void PrintEntryAttributes();
  void PrintSignature(core::FunctionId id) override;

  // print_globals.cc
  Name NameGlobal(const core::Global& global) override;
  Name NameInResource(Symbol wanted, const core::Global& holder);
  bool IsBlock(const core::Global& global) const;
  void DeclareGlobals() override;
  void DeclareGlobal(const core::Global& global, Name name);
  void DeclareRows(const core::Global& global, Name name);
  void DeclareResource(const core::Global& global, Name name);
  void DeclareBlock(const core::Global& global, Name name);
  void CheckArraysHaveRoom();
  void PrintRegister(char register_class, core::BindingPoint binding);
  void PrintBufferType(const core::Type& type);
  void PrintTextureType(const core::Type& type, uint32_t channels);
  uint32_t ChannelsOf(const core::Type& texture, const core::Global* global) const;

  // print_expressions.cc
  void PrintBuiltin(std::string_view name, const Instruction& call, Precedence needed) override;
  void PrintSpecial(const Instruction& instruction, Precedence needed) override;
  void PrintNonUniformIndex(const Instruction& access, Value index) override;
  std::string_view BitcastFunction(TypeId type) override;
  void PrintCast(TypeId type, Value value, Precedence needed);
  void PrintSelect(const Instruction& instruction, Precedence needed);

  // print_constants.cc
  void PrintConstantInitializer(ConstId id) override;
  void PrintZero(TypeId type) override;
  void PrintOddNumber(ConstId id) override;
  void PrintComposite(ConstId id, Precedence needed) override;
  void PrintBraced(ConstId id);

  // print_resources.cc
  void PrintResultInto(const Instruction& instruction, Name result) override;
  void PrintBufferMethod(Value buffer, std::string_view method, TypeId type);
  void PrintBufferLoad(const Instruction& instruction);
  void PrintBufferStore(const Instruction& instruction);
  void PrintConstantLoad(const Instruction& instruction);
  void PrintMethodCall(std::string_view method, const Instruction& instruction);
  void PrintCoordinates(const Instruction& instruction, Scalar scalar, Value last = {});
  void PrintOffset(const Instruction& instruction, bool required);
  void PrintSampling(const Instruction& instruction, bool has_status);
  void PrintTextureLoad(const Instruction& instruction, bool has_status);
  void PrintTextureRead(const Instruction& instruction, Name sparse = {});
  void PrintTexel(const Instruction& instruction);
  void PrintTextureStore(const Instruction& instruction);
  uint32_t ChannelsOf(Value texture) const;

  // print_ray_queries.cc
  void PrintRayQuery(const Instruction& instruction);

  const bool fxc_;
  bool uses_16_bit_types_ = false;
  Layouts layouts_;
  IdTable<ConstId, Name> constant_names_;
  std::optional<core::Loops> loops_;  // The current function's, once a loop with a count needs it.
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_PRINTER_H_
