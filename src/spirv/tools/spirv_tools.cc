#include "spirv/tools/spirv_tools.h"

#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>
#include <utility>
#include <vector>

#include "spirv/tools/environment.h"

namespace umber::spirv::tools {
namespace {

spvtools::MessageConsumer AppendTo(std::string& problem) {
  return [&problem](spv_message_level_t, const char*, const spv_position_t&, const char* message) {
    problem.append(": ").append(message);
  };
}

}  // namespace

bool IsLinked() { return true; }

std::string ValidateSpirv(std::string_view bytes, SpirvRules rules) {
  const std::vector<uint32_t> words = ToWords(bytes);
  spvtools::SpirvTools tools(Environment(words, rules));
  std::string problem = "invalid SPIR-V";
  tools.SetMessageConsumer(AppendTo(problem));
  spvtools::ValidatorOptions options;
  options.SetRelaxBlockLayout(rules.relaxed_layout);
  options.SetScalarBlockLayout(rules.scalar_layout);
  options.SetUniformBufferStandardLayout(rules.standard_uniform_layout);
  return tools.Validate(words.data(), words.size(), options) ? "" : problem;
}

bool AreOptimizerFlags(const std::vector<std::string>& flags) {
  std::string unused;
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
  optimizer.SetMessageConsumer(AppendTo(unused));
  return optimizer.RegisterPassesFromFlags(flags);
}

std::string OptimizeSpirv(const OptimizerSettings& settings, std::string& bytes) {
  // The optimizer trusts its input, and an old one can break what it half understands.
  std::string problem = ValidateSpirv(bytes, settings.rules);
  if (!problem.empty()) return problem;

  std::vector<uint32_t> words = ToWords(bytes);
  spvtools::Optimizer optimizer(Environment(words, settings.rules));
  problem = "the optimizer failed";
  optimizer.SetMessageConsumer(AppendTo(problem));
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  options.set_max_id_bound(settings.max_id);
  options.set_preserve_bindings(settings.preserve_bindings);
  if (!optimizer.RegisterPassesFromFlags(settings.flags) ||
      !optimizer.Run(words.data(), words.size(), &words, options)) {
    return problem;
  }
  std::string optimized(reinterpret_cast<const char*>(words.data()),
                        words.size() * sizeof(uint32_t));
  problem = ValidateSpirv(optimized, settings.rules);
  if (problem.empty()) bytes = std::move(optimized);
  return problem;
}

bool IsTooNew(std::string_view bytes, std::string_view problem) {
  // A newer extension can allow an old instruction in a new place, or adopt an old capability.
  const bool names_extension = bytes.find("SPV_") != std::string_view::npos;
  for (const std::string_view sign : {"unrecognized extension", "ComputeDerivativeGroup"}) {
    if (names_extension && problem.find(sign) != std::string_view::npos) return true;
  }
  const std::vector<uint32_t> words = ToWords(bytes);
  const spvtools::Context context(SPV_ENV_UNIVERSAL_1_6);
  return spvBinaryParse(context.CContext(), nullptr, words.data(), words.size(), nullptr, nullptr,
                        nullptr) != SPV_SUCCESS;
}

}  // namespace umber::spirv::tools
