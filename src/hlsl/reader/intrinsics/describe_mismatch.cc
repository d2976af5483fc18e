// Says why a call fits no overload, in terms of the one that comes nearest.
#include <algorithm>
#include <bit>

#include "base/concat.h"
#include "hlsl/reader/intrinsics/overloads.h"

namespace umber::hlsl::reader {
namespace {

// Such as "2, 3 or 5 arguments".
std::string DescribeCounts(const IntrinsicUse& use) {
  uint32_t counts = 0;  // By bit.
  for (const IntrinsicRow& row : OverloadsOf(use)) {
    if (!Receives(row, use.object)) continue;
    uint32_t count = 0;
    for (const Pattern& pattern : row.parameters()) {
      if (!Applies(pattern, use.object)) continue;
      if (pattern.repeats) return Concat(count, " or more arguments");
      if (pattern.optional) counts |= 1U << count;
      ++count;
    }
    counts |= 1U << count;
  }
  if (counts == 1U << 1) return "1 argument";
  std::string text;
  for (; counts != 0; counts &= counts - 1) {
    if (!text.empty()) text += std::has_single_bit(counts) ? " or " : ", ";
    text += Concat(std::countr_zero(counts));
  }
  return text + " arguments";
}

std::string_view DescribeDomain(Domain domain) {
  switch (domain) {
    case Domain::kBits16: return "have 16-bit scalars";
    case Domain::kBits32: return "have 32-bit scalars";
    case Domain::kAtomicInteger: return "be a 32- or 64-bit integer";
    case Domain::kAtomicNumber: return "be a 32- or 64-bit integer, or a float";
    default: return "be a float";
  }
}

std::string DescribeRequirement(Program& program, const IntrinsicRow& row, const Fit& fit) {
  switch (fit.misfit) {
    case Misfit::kNotNumeric: return "be a scalar, a vector or a matrix";
    case Misfit::kScalar: return std::string(DescribeDomain(row.generic.domain));
    case Misfit::kShape:
      return row.generic.shapes == Shapes::kVector ? "be a vector" : "be a matrix";
    default: break;
  }
  const IntrinsicParameter& parameter = fit.parameters.back();
  if (parameter.type != nullptr) {
    return Concat(parameter.passing == Passing::kOut ? "be able to hold '" : "convert to '",
                  NameOf(parameter.type, program.module.symbols), "'");
  }
  switch (row.patterns[std::min<uint32_t>(fit.argument, row.parameter_count - 1)].of) {
    case Pattern::Of::kRay: return "be a 'RayDesc'";
    case Pattern::Of::kPointer: return "be a 'vk::BufferPointer'";
    default: return "have a value";
  }
}

}  // namespace

std::string DescribeMismatch(Program& program, const IntrinsicUse& use) {
  const IntrinsicRow* nearest = nullptr;
  Fit best;
  for (const IntrinsicRow& row : OverloadsOf(use)) {
    if (!Receives(row, use.object)) continue;
    Fit fit = FitRow(program, row, use);
    if (nearest != nullptr && fit.misfit <= best.misfit) continue;
    nearest = &row;
    best = std::move(fit);
  }

  const std::string name = Concat("'", nearest->name, "'");
  switch (best.misfit) {
    case Misfit::kCount:
      return Concat(name, " takes ", DescribeCounts(use), ", not ", use.arguments.size());
    case Misfit::kTemplateArguments:
      if (use.template_arguments.empty()) return Concat(name, " needs a template argument");
      return Concat(name, " does not take the template arguments '",
                    NameOf(use.template_arguments, program.module.symbols), "'");
    case Misfit::kShaderModel:
      return Concat(name, " needs shader model 6.", uint32_t{nearest->minor_model}, " or later");
    case Misfit::kNotWritable:
      return Concat("argument ", best.argument + 1, " of ", name,
                    " is written to, so it must be a variable that can be changed");
    default:
      return Concat("argument ", best.argument + 1, " of ", name, " must ",
                    DescribeRequirement(program, *nearest, best), ", but its type is '",
                    NameOf(use.arguments[best.argument]->type, program.module.symbols), "'");
  }
}

}  // namespace umber::hlsl::reader
