// A store that becomes a buffer method before DemoteToHelper sees it would run after `discard`.
#include "hlsl/writer/raise/raise.h"

#include <array>

namespace umber::hlsl::writer {
namespace {

// Whether the real table would compile with `moved` taken out and put straight after `earlier`,
// which stands before it or after it there.
constexpr bool CompilesWith(const core::Pass& moved, const core::Pass& earlier) {
  std::array<const core::Pass*, std::size(kPasses)> passes = {};
  size_t count = 0;
  for (const core::Pass* pass : kPasses) {
    if (pass != &moved) passes[count++] = pass;
    if (pass == &earlier) passes[count++] = &moved;
  }
  return core::Pipeline{passes, kRaisePipeline.accepts, kRaisePipeline.refuses}.IsWellOrdered();
}

static_assert(!CompilesWith(core::kDemoteToHelper, core::kDirectVariableAccess));
static_assert(!CompilesWith(core::kDemoteToHelper, kDecomposeStorageAccess));
static_assert(!CompilesWith(core::kDirectVariableAccess, kDecomposeStorageAccess));

// DecomposeStorageAccess refuses by itself, and not only because DirectVariableAccess does.
static_assert(kDecomposeStorageAccess.forbids.Has(core::Op::kDiscard));

// Robustness would not see the ranges of what the polyfills add.
static_assert(!CompilesWith(core::kRobustness, kCorePolyfills));

// The check does not refuse every change.
static_assert(CompilesWith(core::kDemoteToHelper, core::kBoundLoops));
static_assert(CompilesWith(core::kDemoteToHelper, kShaderIo));

}  // namespace
}  // namespace umber::hlsl::writer
