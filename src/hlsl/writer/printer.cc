#include "hlsl/writer/printer.h"

#include "base/concat.h"
#include "hlsl/writer/spellings.h"

namespace umber::hlsl::writer {
namespace {

constexpr bool NeedsStatement(const Instruction& instruction) {
  return kOpsWithOutParameter.Has(instruction.op) || GivesStatus(instruction);
}

constexpr text::ScheduleRules kScheduleRules(kDialect, NeedsStatement);

constexpr text::Syntax SyntaxFor(bool fxc, bool before_2021) {
  return {.language = "HLSL",
          .spellings = kSpellings,
          .schedule_rules = kScheduleRules,
          .reservation_of = ReservationOf,
          .signed_arithmetic_wraps = fxc,
          .logical_operators_take_vectors = before_2021,
          .for_variable_outlives_loop = before_2021,
          .float_suffix = 'f'};
}

// Indexed by Stage.
constexpr std::string_view kProfiles[] = {"vs", "ps", "cs"};

}  // namespace

Printer::Printer(core::Module& module, const GenerateOptions& options, Diagnostics& diagnostics)
    : text::Printer(SyntaxFor(IsForFxc(options), IsBefore2021(options)), module, options,
                    diagnostics),
      fxc_(IsForFxc(options)),
      layouts_(module.types, fxc_) {}

// The first line gives the arguments that the shader must be compiled with.
void Printer::PrintHeader() {
  out_ << (fxc_ ? "// fxc -T " : "// dxc -T ") << kProfiles[Index(entry_.stage)];
  if (fxc_) {
    out_ << (options_.hlsl.direct3d11 ? "_5_0" : "_5_1");
  } else {
    out_ << "_6_" << Index(options_.hlsl.shader_model) << " -HV "
         << (options_.hlsl.hlsl_2018 ? "2018" : "2021");
  }
  if (uses_16_bit_types_) out_ << " -enable-16bit-types";
  if (options_.spirv.strict_floats) out_ << " -Gis";
  constexpr std::string_view kDenormals[] = {"", " -denorm preserve", " -denorm ftz"};
  out_ << kDenormals[Index(options_.spirv.denormals)] << " -E " << function_names_[entry_.function]
       << '\n';
}

void Printer::RequireShaderModel(HlslShaderModel model, std::string_view feature) {
  if (HasShaderModel(options_, model)) return;
  Refuse(Concat(feature, " needs DXC and shader model 6.", Index(model), ", but the target is ",
                fxc_ ? Concat("FXC, with shader model 5.", options_.hlsl.direct3d11 ? 0 : 1)
                     : Concat("shader model 6.", Index(options_.hlsl.shader_model))));
}

void Printer::Require16BitTypes() {
  uses_16_bit_types_ = true;
  RequireShaderModel(HlslShaderModel::k6_2, "'f16'");
}

void Printer::PrintHints(uint32_t position) {
  const Instruction opener = (*body_)[position];
  if (opener.op != Op::kLoop) {
    out_ << (opener.Has(core::kPreferBranch) ? "[branch] " : "[flatten] ");
  } else if (opener.Has(core::kPreferBranch) || opener.operands.empty()) {
    out_ << (opener.Has(core::kPreferBranch) ? "[loop] " : "[unroll] ");
  } else {
    // DXC takes a count as a limit on the iterations, so it gets one only where that is harmless.
    if (!loops_) loops_.emplace(module_, *body_);
    const uint32_t count = opener.operand().literal();
    if (loops_->EndsWithin(position, count)) out_ << "[unroll(" << count << ")] ";
  }
}

void Printer::PrintExit(Op op) {
  if (op == Op::kFallthrough && fxc_)
    Refuse("falling into the next case is not implemented for FXC");
  text::Printer::PrintExit(op);
}

}  // namespace umber::hlsl::writer
