// What every pass of one generation shares.
#ifndef UMBER_CORE_PASS_PASS_CONTEXT_H_
#define UMBER_CORE_PASS_PASS_CONTEXT_H_

#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "base/budget.h"
#include "base/diagnostics.h"
#include "base/intern_index.h"
#include "core/ir/builder.h"
#include "core/pass/target_profile.h"
#include "umber/options.h"

namespace umber::core {

// Words that the embedder fills. core/transform/embedder_constants.h reads them.
struct ConstantBlock {
  std::string_view name;
  EmbedderConstants layout;
  bool is_main = false;  // It is the one that the options describe, and holds immediate data.
  Value variable = {};   // Absent until something is loaded.
};

class PassContext {
 public:
  PassContext(Module& module, const GenerateOptions& options, Diagnostics& diagnostics)
      : module(module), options(options), diagnostics(diagnostics) {
    if (options.constants) constant_blocks.push_back({"constants", *options.constants, true});
  }

  // Identifies a helper function. `name` is a literal, and also names the function.
  struct HelperKey {
    std::string_view name;
    TypeId first = kVoid;
    TypeId second = kVoid;
    uint32_t detail = 0;  // Anything else that it depends on, such as a global.

    friend bool operator==(const HelperKey&, const HelperKey&) = default;
  };

  // The one function with this key. The first request runs `build`, which adds the parameters and
  // the body. It is live, so the rest of the current pass and all later ones will see it.
  FunctionId Helper(const HelperKey& key, TypeId return_type,
                    absl::FunctionRef<void(Builder&)> build);

  // Draws on the budget, in IR instructions. When that runs out, reports an error about `what` and
  // returns false.
  [[nodiscard]] bool Spend(uint64_t units, SourceOffset location, std::string_view what) {
    return budget_.Spend(units, diagnostics, Span::At(location), what);
  }

  bool optimizes() const { return options.optimization == Optimization::kOn; }

  Module& module;
  const GenerateOptions& options;
  Diagnostics& diagnostics;

  TargetProfile target;

  // What SubstituteOverrides evaluated, by OverrideId.
  std::vector<Value> override_values;

  // The main block, if there is one, and then the target's defaults for what that lacks.
  absl::InlinedVector<ConstantBlock, 2> constant_blocks;

 private:
  struct KnownHelper {
    HelperKey key;
    FunctionId function;
  };

  Budget budget_{options.limits.added_instructions};
  std::vector<KnownHelper> helpers_;
  InternIndex helper_index_;
};

}  // namespace umber::core

#endif  // UMBER_CORE_PASS_PASS_CONTEXT_H_
