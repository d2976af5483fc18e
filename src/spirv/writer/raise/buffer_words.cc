#include <vector>

#include "absl/container/flat_hash_set.h"
#include "core/transform/embedder_constants.h"
#include "spirv/writer/raise/buffers.h"

namespace umber::spirv::writer {
namespace {

// In a uniform buffer, Vulkan aligns matrices, arrays, structs and their strides to 16 bytes, and
// lets nothing follow them before the next such boundary.
class UniformLayoutChecker {
 public:
  explicit UniformLayoutChecker(const core::Types& types) : types_(types) {}

  // The reader limits how deeply types nest.
  bool Allows(TypeId type) {
    const core::Type info = types_[type];
    if (info.kind == TypeKind::kMatrix) return info.stride % kAlignment == 0;
    if (info.kind == TypeKind::kArray) return info.stride % kAlignment == 0 && Allows(info.element);
    if (info.kind != TypeKind::kStruct || allowed_.contains(type)) return true;

    uint64_t free_from = 0;
    bool nests = false;
    for (const core::Member& member : types_.Members(type)) {
      if (member.offset < free_from) return false;
      const core::Type inner = types_[member.type];
      if (inner.scalar_or_vector()) continue;
      if (member.offset % kAlignment != 0 || !Allows(member.type)) return false;
      free_from = core::RoundUp(uint64_t{member.offset} + inner.size, kAlignment);
      nests |= inner.aggregate();
    }
    // Structs can share member types to an exponential total size.
    if (nests || info.count > kQuickToCheck) allowed_.insert(type);
    return true;
  }

 private:
  static constexpr uint32_t kAlignment = 16;
  static constexpr uint32_t kQuickToCheck = 32;

  const core::Types& types_;
  absl::flat_hash_set<TypeId> allowed_;
};

}  // namespace

void LowerBuffersToWords(core::PassContext& context) {
  const core::Module& module = context.module;
  const SpirvOptions& options = context.options.spirv;
  UniformLayoutChecker checker(module.types);
  std::vector<GlobalId> buffers;
  for (const GlobalId id : module.live_globals) {
    const TypeId type = module.globals[id].type;
    const Space space = SpaceOf(type);
    const core::Type contents = module.types[Pointee(type)];
    const bool has_halves = contents.Has(core::kHas16Bit);
    if (contents.kind == TypeKind::kBuffer ||
        (space == Space::kUniform &&
         ((has_halves && !options.uniform_16bit) ||
          (!options.relaxed_uniform_layout && !checker.Allows(Pointee(type)))))) {
      buffers.push_back(id);
    }
    if (space == Space::kImmediate && has_halves && !options.immediate_16bit)
      MainBlock(context);  // ImmediateData will move it there.
  }
  if (!buffers.empty()) DecomposeAccess(context, buffers);
}

}  // namespace umber::spirv::writer
