#include "absl/container/inlined_vector.h"
#include "core/analysis/pointers.h"
#include "core/transform/by_parts.h"
#include "core/transform/embedder_constants.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

Value LoadImmediate(PassContext& context, Builder& b, const ByteAddress& address);

Value LoadImmediateParts(PassContext& context, Builder& b, const ByteAddress& whole) {
  absl::InlinedVector<Value, 8> parts;
  for (uint32_t i = 0; i < b.types()[whole.type].count; ++i) {
    parts.push_back(LoadImmediate(context, b, AddressOfPart(b.types(), whole, i)));
  }
  return b.Add(Op::kConstruct, whole.type, parts);
}

// The readers limit how deeply types nest, and the block's size limits the helpers.
Value LoadImmediate(PassContext& context, Builder& b, const ByteAddress& address) {
  const Type type = b.types()[address.type];
  if (type.aggregate()) {
    const auto build = [&](Builder& in) { in.Return(LoadImmediateParts(context, in, address)); };
    return b.Call(context.Helper({"load_immediate", address.type, kVoid, address.offset},
                                 address.type, build),
                  {});
  }
  const auto load = [&](TypeId words, uint32_t offset) {
    return LoadConstant(context, b, MainBlock(context), words, offset);
  };
  const uint32_t width = BitWidth(type.scalar);
  if (type.scalar_or_vector() && width == 32 && address.component_stride == 0)
    return load(address.type, address.offset);
  if (type.kind != TypeKind::kScalar) return LoadImmediateParts(context, b, address);
  if (width == 64) return b.Bitcast(address.type, load(kVec2U, address.offset));
  const Value halves = b.Bitcast(VectorType(type.scalar, 2), load(kU32, address.offset / 4 * 4));
  return b.Extract(halves, address.offset / 2 % 2);
}

// Loads what the leading constant indices pick, and applies the others to that value.
Value LoadThroughChain(Rewriter& b, Value pointer, uint32_t start) {
  const auto [root, indices] = ChainOf(b.old_function().body, pointer);
  ByteAddress address = {.type = Pointee(b.TypeOf(root)), .offset = start};
  auto index = indices.begin();
  for (; index != indices.end() && b.Mapped(*index).is_constant(); ++index) {
    address = AddressOfPart(b, address, b.Mapped(*index));
  }
  Value value = LoadImmediate(b.context(), b, address);
  for (; index != indices.end(); ++index) value = PartAt(b, value, b.Mapped(*index));
  return value;
}

}  // namespace

void MoveImmediateData(PassContext& context) {
  const std::optional<GlobalId> data = FindImmediateData(context);
  if (!data) return;
  VariableOf(context, MainBlock(context));
  if (context.diagnostics.failed()) return;
  const uint32_t start = MainBlock(context).layout.immediate_data;
  const auto rule = [&](Rewriter& b, const Instruction& use) -> Replacement {
    const Body& old = b.old_function().body;
    const Value pointer = old[b.old_position()].pointer();
    if (SpaceOf(b.module().TypeOf(old, pointer)) != Space::kImmediate ||
        RootOf(old, pointer) != *data) {
      return kKeep;
    }
    return use.op == Op::kLoad ? LoadThroughChain(b, pointer, start) : kDone;
  };
  RewriteFunctions(context, {Op::kAccess, Op::kLoad}, rule);
  std::erase(context.module.live_globals, *data);
  for (EntryPoint& entry : context.module.entry_points) std::erase(entry.globals, *data);
}

}  // namespace umber::core
