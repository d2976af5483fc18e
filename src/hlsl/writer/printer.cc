#include "hlsl/writer/printer.h"

#include "base/concat.h"
#include "hlsl/writer/reserved_words.h"
#include "hlsl/writer/spellings.h"

namespace umber::hlsl::writer {
namespace {

constexpr bool NeedsStatement(const core::Instruction& instruction) {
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

// Empty for a stage that is not written.
std::string_view ProfileOf(core::Stage stage) {
  switch (stage) {
    case core::Stage::kVertex: return "vs";
    case core::Stage::kFragment: return "ps";
    case core::Stage::kCompute: return "cs";
    default: return {};
  }
}

}  // namespace

bool CanPrint(const core::Module& module) {
  return !module.is_library &&
         (module.entry_points.size() != 1 || !ProfileOf(module.entry_points[0].stage).empty());
}

Printer::Printer(core::Module& module, const GenerateOptions& options, Diagnostics& diagnostics)
    : text::Printer(SyntaxFor(IsForFxc(options), IsBefore2021(options)), module, options,
                    diagnostics),
      fxc_(IsForFxc(options)),
      layouts_(module.types, fxc_) {}

// The first line gives the arguments that the shader must be compiled with.
void Printer::PrintHeader() {
  out_ << (fxc_ ? "// fxc -T " : "// dxc -T ") << ProfileOf(entry_.stage);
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

}  // namespace umber::hlsl::writer
