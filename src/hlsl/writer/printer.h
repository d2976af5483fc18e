// Prints raised IR as HLSL, with a file for each part of the language.
//
// A WGSL matCxR is an HLSL floatCxR: a column is a row there, so indexing is the same and the
// operands of a product change places.
#ifndef UMBER_HLSL_WRITER_PRINTER_H_
#define UMBER_HLSL_WRITER_PRINTER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/diagnostics.h"
#include "base/id_table.h"
#include "base/line_table.h"
#include "core/analysis/loops.h"
#include "core/ir/module.h"
#include "hlsl/writer/names.h"
#include "hlsl/writer/schedule.h"
#include "hlsl/writer/text_buffer.h"
#include "umber/options.h"

namespace umber::hlsl::writer {

// How tightly an expression binds. Operators that readers often mix up share kBitwise.
enum class Precedence : uint8_t {
  kAny,
  kLogical,
  kBitwise,
  kComparison,
  kAdditive,
  kMultiplicative,
  kUnary,
  kPostfix,
};

class Printer {
 public:
  Printer(core::Module& module, const GenerateOptions& options, Diagnostics& diagnostics);

  // Sets `text`, or reports an error and returns false.
  bool PrintModule(std::string& text);

 private:
  using ConstId = core::ConstId;
  using Instruction = core::Instruction;
  using TypeId = core::TypeId;
  using Value = core::Value;

  struct DeclaredType {
    Name name;
    uint32_t first_member = 0;  // In `member_names_`.
    bool is_block = false;      // Only its members are declared, in a `cbuffer` or `tbuffer`.
  };

  struct FloatText {
    char text[19];  // A float's shortest form has at most 15 characters.
    uint8_t size;
  };

  // A pair of braces in a function.
  struct Block {
    uint32_t opener = 0;  // The If, Loop or Case.
    uint32_t scope = 0;
    bool is_else_if = false;  // It shares its closing brace with the block around it.
  };

  // printer.cc
  TypeId TypeOf(Value value) const { return module_.TypeOf(*body_, value); }
  core::Scalar ScalarOf(TypeId type) const { return module_.types[type].scalar; }
  void PrintHeader();
  Name NameGlobal(Symbol wanted, const core::Global& holder);
  // These report the first error only, at the statement or declaration being printed.
  [[gnu::cold]] void Refuse(std::string message);
  [[gnu::cold]] void RefuseUnimplemented(core::Op op);
  void RequireShaderModel(HlslShaderModel model, std::string_view feature);
  void Require16BitTypes();

  // print_declarations.cc
  // Declarations are printed on demand, after whatever is being printed, and then moved.
  void MoveToDeclarations(size_t start);
  void PrintType(TypeId type);  // Of an array, its innermost element's.
  void PrintDimensions(TypeId type);
  void PrintDeclarator(TypeId type, Name name);
  void PrintTextureType(const core::Type& type);
  const DeclaredType& DeclareStruct(TypeId type);
  Name DeclareArray(TypeId type);
  void DeclareGlobal(core::GlobalId id);
  void DeclareConstantBuffer(const core::Global& global, Name name);
  void PrintRegister(char kind, core::BindingPoint binding);
  void PrintStageValue(std::span<const core::StageValue> all, uint32_t index, Name name);
  void PrintEntryAttributes();
  void PrintFunction(core::FunctionId id);

  // print_buffers.cc
  bool IsBlock(const core::Global& global) const;
  Name NameBlock(const core::Global& block);
  void DeclareResource(const core::Global& global, Name name);
  void DeclareBlock(const core::Global& global, Name name, char register_class);
  void PrintBufferType(const core::Type& type);
  void PrintMatrixOrder(TypeId type);

  // print_statements.cc
  // Prints the instructions from `position` up to `end`.
  void PrintStatements(uint32_t position, uint32_t end);
  // Returns the last position that it has dealt with.
  uint32_t PrintStatement(uint32_t position);
  void PrintSimpleStatement(uint32_t position, const Instruction& instruction);
  Name& LocalName(uint32_t position) { return local_names_[name_places_[position]]; }
  Name Define(uint32_t position);
  void Carry(uint32_t position);
  void PrintZeroReturn();
  void PrintIf(uint32_t position);
  uint32_t PrintElse(uint32_t position);
  void PrintEndIf(uint32_t position);
  TextBuffer& LoopLine(uint32_t position);
  TextBuffer& BranchLine(uint32_t position);
  uint32_t PrintLoop(uint32_t position);
  void PrintForSteps(uint32_t continuing);
  void PrintGatedLoop(uint32_t position);
  uint32_t PrintContinuing(uint32_t position);
  void PrintBreak(Value condition, bool when);
  void PrintCase(uint32_t position);
  void EndCase(uint32_t position);
  uint32_t NextStatement(uint32_t position) const;
  TextBuffer& Line();
  void PrintLineDirective(SourceOffset offset);
  void Open(uint32_t opener);
  void Close();

  // print_expressions.cc
  // An integer literal takes its type from its surroundings, unless it is printed `Typed`.
  void Print(Value value, Precedence needed = Precedence::kAny);
  void PrintName(Value value);
  void PrintNested(uint32_t position, Precedence needed);
  void PrintTyped(Value value, Precedence needed = Precedence::kAny);
  void PrintInitializer(Value value);
  void PrintConstruct(const Instruction& instruction);
  void PrintExpression(const Instruction& instruction, Precedence needed);
  void PrintIntrinsic(std::string_view name, const core::Instruction& instruction,
                      Precedence needed);
  void PrintSpecial(const Instruction& instruction, Precedence needed);
  void PrintPrefix(const Instruction& instruction, Precedence needed);
  void PrintOperator(const Instruction& instruction, Precedence needed);
  void PrintLogical(const Instruction& instruction, Precedence needed);
  void PrintWrapping(const Instruction& instruction, Precedence needed);
  void PrintAsUnsigned(Value value, Precedence needed);
  void PrintCall(std::string_view function, std::span<const Value> arguments);
  void PrintArguments(std::span<const Value> arguments);
  void PrintCast(TypeId type, Value value, Precedence needed);
  void PrintSelect(const Instruction& instruction, Precedence needed);
  void PrintPath(const Instruction& instruction);
  std::string_view BitcastFunction(TypeId type);
  bool Wraps(const Instruction& instruction) const;
  std::optional<Instruction> Nested(Value value) const;
  Value LaneOfSplat(Value value) const;
  std::pair<Value, Value> OperandsWithoutSplat(const Instruction& instruction) const;

  // print_constants.cc
  void PrintConstant(ConstId id, Precedence needed);
  void PrintScalar(ConstId id, Precedence needed);
  void PrintComposite(ConstId id, Precedence needed);
  void PrintInt(int64_t value);
  void PrintFloat(ConstId id);
  void PrintFloatBits(const core::Constant& constant);
  void PrintZero(TypeId type);
  void PrintConstantElements(ConstId id);
  void PrintConstantInitializer(ConstId id);
  Name DeclareConstant(ConstId id);

  // print_resources.cc
  void PrintBufferLoad(const Instruction& instruction);
  void PrintBufferStore(const Instruction& instruction);
  void PrintConstantLoad(const Instruction& instruction);
  void PrintWithOutParameter(const Instruction& instruction, Name result);
  void PrintCoordinates(const Instruction& instruction, core::Scalar scalar, Value last = {});
  void PrintSampling(const Instruction& instruction, bool has_status);
  void PrintTextureLoad(const Instruction& instruction, bool has_status);
  void PrintTexel(const Instruction& instruction);
  void PrintTextureStore(const Instruction& instruction);
  void PrintTextureRead(const Instruction& instruction, Name sparse = {});
  void PrintMethodCall(std::string_view method, const Instruction& instruction);
  void PrintOffset(const Instruction& instruction, bool required);
  uint32_t ChannelsOf(const core::Type& type) const;

  // print_ray_queries.cc
  void PrintRayQuery(const Instruction& instruction);

  core::Module& module_;
  const GenerateOptions& options_;
  Diagnostics& diagnostics_;
  const core::EntryPoint& entry_;
  const bool fxc_;

  std::optional<LineTable> lines_;  // If the options ask for `#line`.
  TextBuffer out_;
  TextBuffer declarations_;
  Names names_;
  Schedule schedule_;
  bool uses_16_bit_types_ = false;

  IdTable<core::GlobalId, Name> global_names_;
  IdTable<core::FunctionId, Name> function_names_;
  IdTable<ConstId, Name> constant_names_;
  IdTable<ConstId, FloatText> float_texts_;
  IdTable<TypeId, DeclaredType> types_;
  std::vector<Name> member_names_;

  // The function being printed.
  const core::Function* function_ = nullptr;
  const core::Body* body_ = nullptr;
  std::vector<Name> local_names_;      // The first is no name.
  std::vector<uint32_t> name_places_;  // By position: a place in `local_names_`.
  std::vector<Name> carried_;          // The lasting names of the values that are being defined.
  std::vector<Block> blocks_;
  uint32_t indent_ = 0;
  std::optional<uint32_t> for_init_;
  std::optional<core::Loops> loops_;  // Worked out when a loop has a count.
  SourceOffset location_ = kNoOffset;
};

// Puts what is printed during its life in parentheses, if it binds too loosely.
class Parentheses {
 public:
  Parentheses(TextBuffer& out, Precedence own, Precedence needed)
      : out_(own < needed ? &out : nullptr) {
    if (out_ != nullptr) *out_ << '(';
  }
  Parentheses(const Parentheses&) = delete;
  Parentheses& operator=(const Parentheses&) = delete;
  ~Parentheses() {
    if (out_ != nullptr) *out_ << ')';
  }

 private:
  TextBuffer* out_;
};

inline constexpr std::string_view kLanes = "xyzw";

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_PRINTER_H_
