#include "hlsl/writer/raise/buffer_sizes.h"

#include <algorithm>

#include "core/ir/slots.h"
#include "hlsl/writer/dialect.h"
#include "hlsl/writer/raise/shader_io.h"

namespace umber::hlsl::writer {
namespace {

constexpr uint32_t kSizesInRow = 4;

}  // namespace

void AddBufferSizes(core::PassContext& context) {
  core::Module& module = context.module;
  const auto count = static_cast<uint32_t>(context.options.hlsl.sized_buffers.size());
  const auto is_storage = [&](core::GlobalId id) {
    return SpaceOf(module.globals[id].type) == core::Space::kStorage;
  };
  if (count == 0 || std::ranges::none_of(module.live_globals, is_storage)) return;
  const core::TypeId rows = module.types.Array(core::kVec4U, (count - 1) / kSizesInRow + 1);
  AddRootConstants(context, "buffer_sizes", rows, kBufferSizesRegister);
}

core::Value SizeOfBuffer(core::Rewriter& b, core::GlobalId buffer) {
  const core::Module& module = b.module();
  const HlslOptions& options = b.options().hlsl;
  const core::BindingPoint source = *module.original().globals[buffer].binding;
  const auto listed = std::ranges::find(options.sized_buffers, SlotOf(source));
  if (listed == options.sized_buffers.end()) return b.Add(kBufferSize, core::kU32, {buffer});

  const core::BindingPoint slot = {options.root_constant_space, kBufferSizesRegister};
  const auto sizes = std::find_if(module.live_globals.rbegin(), module.live_globals.rend(),
                                  [&](auto id) { return module.globals[id].binding == slot; });
  const auto place = static_cast<uint32_t>(listed - options.sized_buffers.begin());
  const core::Value indices[] = {b.U32(place / kSizesInRow), b.U32(place % kSizesInRow)};
  return b.Load(b.Access(*sizes, indices));
}

}  // namespace umber::hlsl::writer
