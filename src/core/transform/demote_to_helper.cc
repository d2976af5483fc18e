#include "core/transform/demote_to_helper.h"

#include <algorithm>

#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

constexpr Features kAtomicWrites = Features::With(ops::kAtomic) - Features{Op::kAtomicLoad};

bool UsesTargetsDemote(const PassContext& context) {
  const DemoteToHelper choice = context.options.demote_to_helper;
  return choice == DemoteToHelper::kAuto ? context.target.demotes
                                         : choice == DemoteToHelper::kNever;
}

// An invocation must leave the interlock before it ends.
bool MayEndInvocation(const PassContext& context) {
  const auto must_go_on = [](const Body& body, uint32_t i) {
    return body.op(i) == Op::kBeginInterlock || !body[i].Has(kMayEnd);
  };
  return context.options.demote_to_helper == DemoteToHelper::kAuto &&
         !AnyInstruction(context.module, {Op::kBeginInterlock, Op::kDiscard}, must_go_on);
}

Replacement Demote(Rewriter& b, const Instruction&) { return b.Add(Op::kDemote); }

Replacement Kill(Rewriter& b, const Instruction&) {
  // Kill must end its block.
  const Op next = b.old_function().body.op(b.old_position() + 1);
  const bool is_last = next == Op::kEndIf || next == Op::kElse;
  if (!is_last) b.If(ConstId::kTrue);
  b.Add(Op::kKill);
  if (!is_last) b.EndIf();
  return kDone;
}

// A helper invocation's atomic gives zero.
Value WriteIfAlive(Builder& b, const Instruction& write, Value alive) {
  b.If(b.Load(alive));
  const Value result = b.AddAs(write.op, write);
  if (write.type != kVoid) {
    b.Yield(result);
    b.Else();
    b.Yield(b.Zero(write.type));
  }
  return b.EndIf(write.type);
}

Replacement RewriteWithFlag(Builder& b, const Instruction& instruction, Value alive) {
  switch (instruction.op) {
    case Op::kDiscard: b.Store(alive, ConstId::kFalse); return kDone;
    case Op::kReturn:
      b.If(b.Unary(Op::kNot, b.Load(alive)));
      b.Add(Op::kKill);
      b.EndIf();
      return b.AddAs(Op::kReturn, instruction);
    case Op::kTextureStore: return WriteIfAlive(b, instruction, alive);
    default: {
      // A pointer's type has its space, even in a parameter.
      const Space space = SpaceOf(b.TypeOf(instruction.pointer()));
      const bool is_seen =
          space == Space::kStorage || space == Space::kTexel || space == Space::kDevice;
      return is_seen ? WriteIfAlive(b, instruction, alive) : kKeep;
    }
  }
}

}  // namespace

void LowerDiscard(PassContext& context) {
  Module& module = context.module;
  const bool demotes = UsesTargetsDemote(context);
  if (demotes || MayEndInvocation(context)) {
    const bool kills = !demotes && context.target.ending_discard == Op::kKill;
    return RewriteFunctions(context, {Op::kDiscard}, kills ? Kill : Demote);
  }

  const GlobalId alive = module.AddGlobal({.name = module.symbols.InternStable("alive"),
                                           .type = PointerType(Space::kPrivate, kBool),
                                           .initializer = ConstId::kTrue});
  Rewriter rewriter(context);
  for (const FunctionId id : module.live_functions) {
    const Features& features = module.functions[id].features;
    Features ops = kAtomicWrites | Features{Op::kDiscard, Op::kTextureStore};
    if (features.Has(Trait::kStorageStore)) ops.Add(Op::kStore);
    if (std::ranges::count(module.entry_points, id, &EntryPoint::function) != 0) {
      ops.Add(Op::kReturn);
    }
    if (!features.Intersects(ops)) continue;
    rewriter.Rewrite(id, ops, [&](Rewriter& b, const Instruction& instruction) {
      return RewriteWithFlag(b, instruction, alive);
    });
  }
}

}  // namespace umber::core
