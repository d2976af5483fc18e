// Prints a raised module as text in a C-like language. This class names things, walks each
// function by its Schedule, and prints the statements and expressions that such languages share. A
// writer derives from it, and supplies a Syntax and the virtual functions.
//
// A printer only spells instructions. Whatever must be rewritten is a pass's work.
#ifndef UMBER_TEXT_PRINTER_H_
#define UMBER_TEXT_PRINTER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/compiler.h"
#include "base/diagnostics.h"
#include "base/id_table.h"
#include "base/line_table.h"
#include "core/ir/module.h"
#include "text/buffer.h"
#include "text/names.h"
#include "text/schedule.h"
#include "text/spelling.h"
#include "umber/options.h"

namespace umber::text {

// What a target language can say with data alone.
struct Syntax {
  std::string_view language;  // Its name, for diagnostics.
  const Spellings& spellings;
  const ScheduleRules& schedule_rules;
  Names::ReservationOf reservation_of;
  bool signed_arithmetic_wraps = false;
  bool wraps_native_arithmetic = false;  // Even what need not wrap is spelled so that it does.
  bool logical_operators_take_vectors = false;
  bool for_variable_outlives_loop = false;
  bool literals_have_types = false;  // Otherwise an int takes its type from its surroundings.
  bool shifts_spread_left_side = true;
  bool line_directives_name_files = true;
  bool drops_unused_results = false;  // Such an instruction is printed as if it gave void.
  // Without each of these, PrintSpecial gets such instructions.
  bool has_vector_comparisons = true;  // As operators, with `!` too.
  bool braces_build_aggregates = true;

  // The operators that take a scalar in place of a vector that repeats it.
  core::Features spreading_operators = core::Features::All();
  bool has_line_directives = true;
  char float_suffix = '\0';
  std::string_view discard = "discard";
  bool discard_ends_invocation = false;
};

// What the kit prints, besides the opcodes that have a spelling.
inline constexpr core::Features kCommonOpcodes = [] {
  using enum core::Op;
  return core::Features{
      kIf,      kElse,           kYield,       kEndIf,   kLoop,      kWhile,   kContinuing,
      kBreakIf, kEndLoop,        kSwitch,      kCase,    kEndSwitch, kBreak,   kContinue,
      kReturn,  kCall,           kParam,       kVar,     kLet,       kLoad,    kStore,
      kAccess,  kBufferContents, kCopyLogical, kExtract, kIndex,     kSwizzle, kConstruct,
      kConvert, kMatrixConvert,  kBitcast,     kNegate,  kNot};
}();

// In a language whose matrices hold only floats, any other is an array of its columns.
constexpr bool IsArrayOfColumns(const core::Type& type) {
  return type.kind == core::TypeKind::kMatrix && !IsFloat(type.scalar);
}

class Printer {
 public:
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;

  // Sets `text`, or reports an error and returns false.
  bool PrintModule(std::string& text);

 protected:
  using ConstId = core::ConstId;
  using Instruction = core::Instruction;
  using TypeId = core::TypeId;
  using Value = core::Value;

  struct DeclaredType {
    Name name;
    uint32_t first_member = 0;  // Its members' names start here in `member_names_`.
    bool is_block = false;      // The type has no name, and its members are at file scope.
  };

  // A pair of braces in a function.
  struct Block {
    uint32_t opener = 0;  // The position of its If, Loop or Case.
    uint32_t scope = 0;
    bool is_else_if = false;  // It shares its closing brace with the block around it.
  };

  Printer(const Syntax& syntax, core::Module& module, const GenerateOptions& options,
          Diagnostics& diagnostics);
  ~Printer() = default;

  // A target declares things with these.
  virtual Name NameGlobal(const core::Global& global) = 0;
  virtual void DeclareGlobals() = 0;
  virtual void PrintStruct(TypeId type, const DeclaredType& declared) = 0;
  // Prints up to the body's brace, and calls Define for each parameter.
  virtual void PrintSignature(core::FunctionId id) = 0;
  // The header is printed last, so it can depend on what the shader used.
  virtual void PrintHeader() = 0;

  // A target spells types and constants with these.
  virtual void PrintType(TypeId type) = 0;
  virtual void PrintVariable(TypeId type, Name name, core::Flags flags) = 0;
  virtual void PrintZero(TypeId type) = 0;
  virtual void PrintComposite(ConstId id, Precedence needed) = 0;
  // This prints a number that has no plain literal, such as an infinity or one of another width.
  virtual void PrintOddNumber(ConstId id) = 0;
  virtual void PrintConstant(ConstId id, Precedence needed);
  virtual void PrintConstantInitializer(ConstId id) { PrintConstant(id, Precedence::kAny); }
  // Only a target that has no spelling for Bitcast, or whose ints do not wrap, needs this.
  virtual std::string_view BitcastFunction(TypeId /*type*/) { UMBER_UNREACHABLE(); }

  // A target prints the remaining instructions with these.
  virtual void PrintBuiltin(std::string_view name, const Instruction& call, Precedence needed) = 0;
  // This gets an expression that has no spelling, or one whose types the kit cannot handle.
  virtual void PrintSpecial(const Instruction& instruction, Precedence needed) = 0;
  // This prints the statement that gives a declared variable its value, for an instruction that the
  // ScheduleRules say is no expression.
  virtual void PrintResultInto(const Instruction& /*instruction*/, Name /*result*/) {
    UMBER_UNREACHABLE();
  }
  // This prints what goes in the brackets, where an index differs between invocations.
  virtual void PrintNonUniformIndex(const Instruction& /*access*/, Value index) { Print(index); }
  // This prints what comes before an `if`, a switch or a loop that has flags or a count.
  virtual void PrintHints(uint32_t /*position*/) {}
  // This prints whole lines for Demote, Kill, Unreachable and Fallthrough.
  virtual void PrintExit(core::Op op);

  // A target whose syntax is further from C's overrides these too.
  virtual void PrintFunction(core::FunctionId id);
  // Returns the last position that it has dealt with.
  virtual uint32_t PrintStatement(uint32_t position);
  // This prints the first or the last part of a `for`'s header.
  virtual void PrintInHeader(uint32_t position) {
    PrintSimpleStatement(position, (*body_)[position]);
  }
  // This prints an operand that is no local, or is one of the first `outer_locals_`.
  virtual void PrintOuterName(Value value, Precedence needed);
  // This prints the lines that a function's body starts with.
  virtual void PrintPrologue() {}
  virtual void PrintCallArguments(const Instruction& call) {
    PrintArguments(call.call_arguments());
  }
  // This prints a path that is neither assigned to nor the base of another.
  virtual void PrintPart(const Instruction& path) { PrintPath(path); }
  virtual void PrintAssignment(Value pointer, Value value);

  TypeId TypeOf(Value value) const {
    return value.is_local() ? body_->type(value.local()) : module_.TypeOfNonLocal(value);
  }
  core::Scalar ScalarOf(TypeId type) const { return module_.types[type].scalar; }
  // These report only the first error, at the statement or declaration that is being printed.
  UMBER_COLD void Refuse(std::string message);
  UMBER_COLD void RefuseUnimplemented(core::Op op);

  // A declaration is printed when it is first needed, after whatever is being printed. This then
  // moves the text from `start` on to the file's declarations.
  void MoveToDeclarations(size_t start);
  const DeclaredType& DeclareStruct(TypeId type);
  Name MemberName(TypeId type, uint32_t index);

  // Starts a line at the current indentation.
  Buffer& Line();
  void Open(uint32_t opener);
  void Close();
  Name& LocalName(uint32_t position) { return local_names_[position]; }
  // Names the value at this position.
  Name Define(uint32_t position);

  void Print(Value value, Precedence needed = Precedence::kAny);
  // An integer literal takes its type from its surroundings. This one gives it a type.
  void PrintTyped(Value value, Precedence needed = Precedence::kAny);
  void PrintExpression(const Instruction& instruction, Precedence needed);
  void PrintPath(const Instruction& instruction);
  std::optional<Instruction> Nested(Value value) const;
  void PrintAsUnsigned(Value value, Precedence needed);
  void PrintInt(int64_t value);
  void PrintFloat(ConstId id, char suffix = '\0');
  // Has `print` print each of the values, with commas between them.
  template <typename PrintOne>
  void PrintEach(std::span<const Value> values, PrintOne print) {
    for (const Value& value : values) {
      if (&value != values.data()) out_ << ", ";
      print(value);
    }
  }
  // Prints a call whose arguments choose its overload.
  void PrintCall(std::string_view function, std::span<const Value> arguments);
  void PrintArguments(std::span<const Value> arguments);
  // The scalar that is known to fill a vector, or absent.
  Value SplatScalar(Value value) const;

  // print_parts.cc
  // A larger constant has a name wherever it is used, since constants that share their parts can be
  // exponentially large when written out.
  static constexpr uint32_t kMaxInlineBytes = 256;
  // Prints the parts of a composite, with commas between them.
  void PrintElements(ConstId id);
  // Prints each value that is not absent, after a comma.
  void PrintMore(std::initializer_list<Value> values);
  // Prints the brackets of an array's type.
  void PrintDimensions(TypeId type);
  // Prints `name`. Its first use chooses it, and declares it with the text that `declare` prints.
  void PrintDeclared(Name& name, Symbol wanted, std::string_view fallback,
                     absl::FunctionRef<void()> declare);
  // Moves the one declaration that `print` prints, if any, to the file's. It gets its semicolon.
  void Declare(absl::FunctionRef<void()> print);
  // Takes the text from `start` on out of the output.
  Symbol TakeSymbol(size_t start);
  bool IsArray(const core::Type& type) const {
    return type.kind == core::TypeKind::kArray ||
           (!syntax_.braces_build_aggregates && IsArrayOfColumns(type));
  }
  core::TextureType TextureOf(const Instruction& use) const {
    return module_.types[TypeOf(use.operand())].texture();
  }

  const Syntax syntax_;
  core::Module& module_;
  const GenerateOptions& options_;
  Diagnostics& diagnostics_;
  const core::EntryPoint& entry_;
  SourceOffset location_ = kNoOffset;

  Buffer out_;
  Buffer declarations_;
  Names names_;
  IdTable<core::GlobalId, Name> global_names_;
  IdTable<core::FunctionId, Name> function_names_;
  IdTable<TypeId, DeclaredType> types_;
  std::vector<Name> member_names_;

  // The function that is being printed.
  const core::Function* function_ = nullptr;
  const core::Body* body_ = nullptr;
  Schedule schedule_;
  std::vector<Block> blocks_;
  uint32_t outer_locals_ = 0;
  Name implicit_result_;  // If it is set, what a Return with no value gives.

 private:
  void NameEntryPoint();

  // print_statements.cc
  // Finds the first position after this one that must be printed where it stands.
  uint32_t NextStatement(uint32_t position) const;
  void PrintStatements(uint32_t position, uint32_t end);
  // Those that return a position give the last one that they have dealt with.
  void PrintSimpleStatement(uint32_t position, const Instruction& instruction);
  void Carry(uint32_t position);
  Buffer& LineWithHints(uint32_t position);
  void PrintIf(uint32_t position);
  uint32_t PrintElse(uint32_t position);
  void PrintEndIf(uint32_t position);
  uint32_t PrintLoop(uint32_t position);
  void PrintGatedLoop(uint32_t position);
  uint32_t PrintContinuing(uint32_t position);
  void PrintBreak(Value condition, bool when);
  void PrintCase(uint32_t position);
  void EndCase(uint32_t position);
  void PrintLineDirective(SourceOffset offset);

  // print_expressions.cc
  void PrintName(Value value, Precedence needed);
  void PrintNested(uint32_t position, Precedence needed);
  void PrintInitializer(Value value);
  void PrintUnspelled(const Instruction& instruction, Precedence needed);
  void PrintConstruct(const Instruction& instruction, Precedence needed);
  void PrintPlace(Value value, Precedence needed);
  void PrintPrefix(const Instruction& instruction, Precedence needed);
  void PrintOperator(const Instruction& instruction, Precedence needed);
  void PrintLogical(const Instruction& instruction, Precedence needed);
  bool NeedsUnsigned(const Instruction& instruction) const;
  void PrintOnUnsigned(const Instruction& instruction, Precedence needed);
  std::pair<Value, Value> OperandsWithoutSplat(const Instruction& instruction) const;

  std::optional<LineTable> lines_;  // Present if the options ask for `#line`.
  IdTable<ConstId, ShortText> float_texts_;

  std::vector<Name> local_names_;     // By position.
  std::vector<Name> carried_;         // The lasting names of the values that are being defined.
  std::optional<uint32_t> for_init_;  // The Var that the next loop's header declares.
  uint32_t indent_ = 0;
};

}  // namespace umber::text

#endif  // UMBER_TEXT_PRINTER_H_
