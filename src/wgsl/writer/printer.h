// Prints a raised module as WGSL. Each part of the class is in a file of its own.
#ifndef UMBER_WGSL_WRITER_PRINTER_H_
#define UMBER_WGSL_WRITER_PRINTER_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/pass/pass_context.h"
#include "text/printer.h"
#include "wgsl/language/directives.h"
#include "wgsl/writer/layouts.h"
#include "wgsl/writer/raise/constant_expressions.h"
#include "wgsl/writer/refusal.h"

namespace umber::wgsl::writer {

// The rules of uniformity that a module must turn off.
using RelaxedRules = SmallSet<DiagnosticRule>;

// The word must not be empty.
text::Reservation ReservationOf(std::string_view word);

class Printer final : public text::Printer {
 public:
  Printer(core::PassContext& context, RelaxedRules relaxed);

  // What the text calls an entry point.
  text::Name NameOf(const core::EntryPoint& entry) { return function_names_[entry.function]; }

 private:
  using Name = text::Name;
  using Precedence = text::Precedence;

  struct OverrideUse {
    Name name;          // Absent for an expression, which is printed at each use.
    Name array;         // The alias of the array whose size this expression is.
    uint8_t depth = 0;  // Of its expression.
    bool is_needed = false;
  };

  // printer.cc
  void NameInterface();
  bool CanKeep(Symbol name) const;
  Name KeepName(Symbol name, Span span, bool may_change);
  void Lacks(const Lack& lack) { Refuse(Describe(lack)); }
  void PrintHeader() override;
  void PrintFunction(core::FunctionId id) override;
  void KeepStaticUses(const core::EntryPoint& entry);

  // print_declarations.cc
  Name NameGlobal(const core::Global& global) override;
  void DeclareGlobals() override;
  void DeclareGlobal(GlobalId id);
  void PrintSignature(core::FunctionId id) override;
  void PrintStage(const core::EntryPoint& entry);
  void PrintIoAttributes(const core::IoAttributes& io);
  void PrintStruct(TypeId type, const DeclaredType& declared) override;
  void NoteStageStructs(const core::EntryPoint& entry);

  // print_overrides.cc
  void FindOverrides();
  void DeclareOverrides();
  void PrintOverride(core::OverrideId id, Precedence needed);
  void PrintOverrideExpression(const core::Override& node, Precedence needed);

  // print_types.cc
  void PrintType(TypeId id) override;
  void PrintCompositeType(TypeId id);
  void PrintArrayType(const core::Type& type);
  void PrintSpace(TypeId pointer);
  void PrintVariable(TypeId type, Name name, core::Flags flags) override;
  bool HasName(TypeId type) const;

  // print_constants.cc
  void PrintZero(TypeId type) override { PrintConstant(module_.constants.Zero(type), {}); }
  void PrintConstant(ConstId id, Precedence needed) override;
  void PrintOddNumber(ConstId id) override;
  void PrintComposite(ConstId id, Precedence needed) override;
  void PrintParts(ConstId id);
  void PrintResult(ConstId id, core::ResultStruct result);

  // print_statements.cc
  uint32_t PrintStatement(uint32_t position) override;
  void PrintInHeader(uint32_t position) override { PrintPlainStatement(position); }
  void PrintPlainStatement(uint32_t position);
  void PrintStore(uint32_t position, const Instruction& store);
  void PrintCaseHead(uint32_t position);
  void PrintExit(Op op) override;

  // print_expressions.cc
  void PrintOuterName(Value value, Precedence needed) override;
  void PrintBuiltin(std::string_view name, const Instruction& call, Precedence needed) override;
  void PrintByHand(const Instruction& instruction, Precedence needed);
  void PrintSpecial(const Instruction& instruction, Precedence needed) override;
  void PrintTextureCall(std::string_view name, const Instruction& call);
  void PrintConstructor(TypeId type);
  void PrintList(std::span<const Value> arguments);
  void PrintAddress(Value pointer);
  Value Unsplatted(Value value) const;

  const std::vector<Value>& given_values_;  // By OverrideId.
  const RelaxedRules relaxed_;
  const bool is_from_wgsl_ = module_.original().follows_webgpu_rules;
  bool passes_shared_pointers_ = false;  // It is known only if the module has overrides.
  Extensions extensions_;
  Name from_bits_;  // The function that makes an infinity or a NaN.

  std::vector<OverrideUse> overrides_;  // By OverrideId.
  IdTable<ConstId, Name> constant_names_;
  Layouts layouts_{module_.types};
  FiniteConstants finite_constants_{module_};
  IdTable<TypeId, const core::StageValue*> stage_members_;  // A struct's first, among the others.
  IdTable<core::FunctionId, const core::EntryPoint*> entry_points_;

  // The globals that the text names, and which part of that list each function has.
  std::vector<GlobalId> mentions_;
  IdTable<GlobalId, const core::Function*> last_mentioned_in_;
  IdTable<core::FunctionId, std::pair<uint32_t, uint32_t>> mentions_of_;
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_PRINTER_H_
