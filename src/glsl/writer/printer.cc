#include "glsl/writer/printer.h"

#include "glsl/writer/spellings.h"

namespace umber::glsl::writer {
namespace {

constexpr bool NeedsStatement(const Instruction& /*instruction*/) { return false; }

constexpr text::ScheduleRules kScheduleRules = [] {
  text::ScheduleRules rules(kDialect, NeedsStatement);
  rules.aggregates_are_expressions = true;
  return rules;
}();

constexpr text::Syntax kSyntax = {
    .language = "GLSL",
    .spellings = kSpellings,
    .schedule_rules = kScheduleRules,
    .reservation_of = ReservationOf,
    .signed_arithmetic_wraps = true,
    .literals_have_types = true,
    .shifts_spread_left_side = false,
    .line_directives_name_files = false,
    .drops_unused_results = true,
    .has_vector_comparisons = false,
    .braces_build_aggregates = false,
    .spreading_operators = core::Features::All() - core::Features{Op::kMatrixMul},
    .discard_ends_invocation = true};

}  // namespace

Printer::Printer(core::Module& module, const GenerateOptions& options, Diagnostics& diagnostics)
    : text::Printer(kSyntax, module, options, diagnostics),
      es_(IsEs(options)),
      layouts_(module.types, /*has_doubles=*/!es_),
      uniforms_(module, options) {}

void Printer::PrintHeader() {
  out_ << (es_ ? "#version 310 es\n" : "#version 450\n") << "// "
       << core::kStageNames[Index(entry_.stage)] << " shader\n";
  for (uint32_t i = 1; extensions_ >> i != 0; ++i) {
    const std::string_view name = es_ ? kExtensionNames[i].es : kExtensionNames[i].desktop;
    if ((extensions_ >> i & 1) != 0 && !name.empty()) {
      out_ << "#extension " << name << " : require\n";
    }
  }
  if (es_) out_ << "precision highp float;\nprecision highp int;\n";
}

void Printer::Lacks(std::string_view what) {
  if (!diagnostics_.failed()) Refuse(NoEquivalent(what, options_));
}

void Printer::PrintSignature(core::FunctionId id) {
  PrintType(function_->return_type);
  out_ << ' ' << function_names_[id] << '(';
  const uint32_t parameters = function_->parameter_count();
  for (uint32_t i = 0; i < parameters; ++i) {
    if (i != 0) out_ << ", ";
    if (IsPointer(body_->type(i))) out_ << "inout ";
    PrintVariable(Pointee(body_->type(i)), Define(i), 0);
  }
  out_ << ')';
}

}  // namespace umber::glsl::writer
