#include "spirv/writer/raise/kill_on_discard.h"

#include <vector>

namespace umber::spirv {
namespace {

using core::Op;

// DemoteToHelper cannot keep these from having their effect, or from seeing through it.
constexpr core::Features kUnguardable = {Op::kSpirv, Op::kPrint, Op::kIsHelper,
                                         Op::kBeginInterlock};

bool ReadsNeighbours(const core::Instruction& instruction) {
  const Op op = instruction.op;
  if (op == Op::kTextureSample) {
    return !instruction.slot(core::TextureSlot::kLevel) &&
           !instruction.slot(core::TextureSlot::kDdx);
  }
  return IsDerivative(op) || op == Op::kTextureLevel || op == Op::kTextureLevelUnclamped ||
         InRange(op, Op::kQuadBroadcast, Op::kQuadSwapY);
}

// What a stretch of code may do.
struct Summary {
  bool discards = false;
  bool reads_neighbours = false;
};

bool ReadsNeighboursAfterDiscard(const core::Module& module) {
  std::vector<Summary> summaries(module.functions.size());
  for (const core::FunctionId id : CalleesFirst(module)) {
    const core::Body& body = module.functions[id].body;
    Summary& so_far = summaries[Index(id)];
    bool loop_reads = false;  // So far in the outermost loop, whose next iteration may follow.
    uint32_t loops = 0;
    for (uint32_t i = 0; i < body.size(); ++i) {
      const Op op = body.op(i);
      loops += (op == Op::kLoop) - (op == Op::kEndLoop);
      const Summary step = op == Op::kCall ? summaries[Index(body[i].callee())]
                                           : Summary{op == Op::kDiscard, ReadsNeighbours(body[i])};
      loop_reads = loops > 0 && (loop_reads || step.reads_neighbours);
      if ((so_far.discards && step.reads_neighbours) || (loop_reads && step.discards)) return true;
      so_far.discards |= step.discards;
      so_far.reads_neighbours |= step.reads_neighbours;
    }
  }
  return false;
}

core::Replacement Kill(core::Rewriter& b, const core::Instruction&) {
  // Kill must end its block.
  const Op next = b.old_function().body.op(b.old_position() + 1);
  const bool is_last = next == Op::kEndIf || next == Op::kElse;
  if (!is_last) b.If(core::ConstId::kTrue);
  b.Add(Op::kKill);
  if (!is_last) b.EndIf();
  return core::kDone;
}

}  // namespace

void KillOnDiscard(core::PassContext& context) {
  const core::Module& module = context.module;
  if (!module.from_hlsl() || context.target_demotes ||
      context.options.demote_to_helper != DemoteToHelper::kAuto) {
    return;
  }
  const bool can_demote = !module.is_library && !module.LiveFeatures().Intersects(kUnguardable);
  if (can_demote && ReadsNeighboursAfterDiscard(module)) return;
  core::Rewriter rewriter(context);
  for (const core::FunctionId id : module.live_functions) {
    if (!module.functions[id].features.Has(Op::kDiscard)) continue;
    rewriter.Rewrite(id, {Op::kDiscard}, Kill);
    context.module.functions.Edit(id).features -= {Op::kDiscard};
  }
}

}  // namespace umber::spirv
