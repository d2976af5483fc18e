#include "msl/writer/printer.h"

#include "base/concat.h"
#include "msl/writer/spellings.h"

namespace umber::msl::writer {
namespace {

constexpr bool HasOutParameter(const Instruction& instruction) {
  return instruction.op == Op::kFrexp || instruction.op == Op::kModf;
}

constexpr text::ScheduleRules kScheduleRules = [] {
  text::ScheduleRules rules(kDialect, HasOutParameter);
  rules.aggregates_are_expressions = true;
  rules.repeats_loads = true;
  return rules;
}();

// HLSL's signed arithmetic wraps in Vulkan, and hashes depend on that.
text::Syntax SyntaxFor(const core::Module& module) {
  return {.language = "MSL",
          .spellings = kSpellings,
          .schedule_rules = kScheduleRules,
          .reservation_of = ReservationOf,
          .wraps_native_arithmetic = !module.original().follows_webgpu_rules,
          .logical_operators_take_vectors = true,
          .literals_have_types = true,
          .shifts_spread_left_side = false,
          .drops_unused_results = true,
          .braces_build_aggregates = false,
          .spreading_operators = core::Features::All() - core::Features{Op::kMatrixMul},
          .float_suffix = 'f',
          .discard = "discard_fragment()"};
}

// Indexed by MslVersion.
constexpr std::string_view kVersions[] = {"2.2", "2.3", "2.4", "3.0", "3.1", "3.2"};

// Metal has only the weak operation, which may fail although the values are equal.
constexpr std::string_view kCompareExchangeText = R"(
template <typename Pointer, typename T>
T compare_exchange(Pointer object, T expected, T desired) {
  T old = expected;
  while (!atomic_compare_exchange_weak_explicit(object, &old, desired, memory_order_relaxed,
                                                memory_order_relaxed) && old == expected) {}
  return old;
}
)";

// A buffer can hold resources only as the members of a struct.
constexpr std::string_view kDescriptorText = R"(
template <typename Resource>
struct descriptor {
  Resource value;
};
)";

}  // namespace

Printer::Printer(core::Module& module, const Bindings& bindings, const GenerateOptions& options,
                 Diagnostics& diagnostics)
    : text::Printer(SyntaxFor(module), module, options, diagnostics),
      bindings_(bindings),
      layouts_(module.types),
      needs_exact_math_(options.spirv.strict_floats) {}

// The first line gives the arguments that the shader must be compiled with.
void Printer::PrintHeader() {
  const MslVersion version = options_.msl.version;
  out_ << (version < MslVersion::k3_0 ? "// metal -std=macos-metal" : "// metal -std=metal")
       << kVersions[Index(version)];
  if (is_invariant_) out_ << " -fpreserve-invariance";
  if (needs_exact_math_) out_ << " -fno-fast-math";
  out_ << "\n#include <metal_stdlib>\nusing namespace metal;\n";
  if (version >= MslVersion::k3_2) {
    out_ << "#pragma METAL fp math_mode(" << (needs_exact_math_ ? "safe" : "relaxed") << ")\n";
  }
  if (compares_and_exchanges_) out_ << kCompareExchangeText;
  if (has_descriptor_tables_) out_ << kDescriptorText;
}

void Printer::RequireVersion(MslVersion version, std::string_view feature) {
  if (options_.msl.version >= version) return;
  Refuse(Concat(feature, kNotInMsl, " ", kVersions[Index(options_.msl.version)], ": it needs ",
                kVersions[Index(version)]));
}

void Printer::RefuseMissing(std::string_view what, std::string_view ending) {
  Refuse(Concat(what, ending));
}

}  // namespace umber::msl::writer
