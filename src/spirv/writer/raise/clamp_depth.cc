#include "spirv/writer/raise/clamp_depth.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/concat.h"

namespace umber::spirv::writer {
namespace {

using core::GlobalId;
using core::Op;
using core::Value;

template <typename Test>
std::optional<GlobalId> FindLiveGlobal(const core::Module& module, Test test) {
  for (const GlobalId id : module.live_globals) {
    if (test(module.globals[id])) return id;
  }
  return std::nullopt;
}

// An entry point has one block of push constants, so the shader's own become its first member.
GlobalId AddRangeTo(core::Module& module, std::optional<GlobalId> own, uint32_t offset) {
  std::vector<core::Member> members;
  if (own) members.push_back({module.globals[*own].name, Pointee(module.globals[*own].type)});
  members.push_back({module.symbols.InternStable("min_depth"), core::kF32, offset});
  members.push_back({module.symbols.InternStable("max_depth"), core::kF32, offset + 4});
  const uint32_t align = own ? std::max(module.types[members[0].type].align, 4U) : 4;
  const core::TypeId block = module.types.AddStruct(
      {module.symbols.InternStable("PushConstants"), members}, /*size=*/offset + 8, align);
  if (own) std::erase(module.live_globals, *own);
  return module.AddGlobal({.name = module.symbols.InternStable("push_constants"),
                           .type = PointerType(core::Space::kImmediate, block, core::Access::kRead),
                           .span = module.entry_points[0].span});
}

}  // namespace

void ClampDepth(core::PassContext& context) {
  constexpr uint32_t kMaxOffset = 1 << 16;
  core::Module& module = context.module;
  const std::optional<uint32_t> offset = context.options.spirv.depth_range_offset;
  if (!offset) return;
  const std::optional<GlobalId> depth = FindLiveGlobal(module, [](const core::Global& global) {
    return global.io.builtin == core::Builtin::kFragDepth;
  });
  if (!depth) return;
  const std::optional<GlobalId> own = FindLiveGlobal(module, [](const core::Global& global) {
    return SpaceOf(global.type) == core::Space::kImmediate;
  });
  // Vulkan lets nothing into the padding at the end of a struct or a matrix.
  const core::Type held = module.types[own ? Pointee(module.globals[*own].type) : core::kVoid];
  const uint64_t taken =
      own ? core::RoundUp(held.size, held.scalar_or_vector() ? 4 : std::max(held.align, 4U)) : 0;
  if (*offset % 4 != 0 || *offset < taken || *offset > kMaxOffset) {
    context.diagnostics.Error(module.globals[own.value_or(*depth)].span,
                              Concat("the depth range's offset must be a multiple of 4 from ",
                                     taken, " to ", kMaxOffset));
    return;
  }

  const GlobalId block = AddRangeTo(module, own, *offset);
  const auto rule = [&](core::Rewriter& b, const core::Instruction& use) -> core::Replacement {
    if (use.op == Op::kStore) {
      if (use.pointer() != *depth) return core::kKeep;
      const Value low = b.Load(b.Access(block, b.U32(own ? 1 : 0)));
      const Value high = b.Load(b.Access(block, b.U32(own ? 2 : 1)));
      b.Store(*depth, b.Add(Op::kClamp, core::kF32, {use.stored_value(), low, high}));
      return core::kDone;
    }
    if (!own || std::ranges::count(use.operands, *own) == 0) return core::kKeep;
    std::vector<Value> operands(use.operands.begin(), use.operands.end());
    std::ranges::replace(operands, *own, b.Access(block, b.U32(0)));
    return b.Add(use.op, use.type, operands, use.flags);
  };
  core::Rewriter rewriter(context);
  for (const core::FunctionId id : module.live_functions) {
    rewriter.Rewrite(id, {Op::kStore, Op::kLoad, Op::kAccess, Op::kAccessGuarded, Op::kCall}, rule);
  }
}

}  // namespace umber::spirv::writer
