// FxcStores, which fxc.h describes.
#include "core/transform/by_parts.h"
#include "core/transform/pass_tools.h"
#include "hlsl/writer/raise/fxc.h"

namespace umber::hlsl::writer {
namespace {

bool IsShared(const Builder& b, Value pointer) {
  return SpaceOf(b.TypeOf(pointer)) == Space::kWorkgroup;
}

// Counts the indices that come before the first that FXC cannot store through.
size_t CountHarmless(const Builder& b, Value root, std::span<const Value> indices) {
  TypeId type = Pointee(b.TypeOf(root));
  bool in_struct = false;
  for (size_t i = 0; i < indices.size(); ++i) {
    const TypeKind kind = b.types()[type].kind;
    in_struct |= kind == TypeKind::kStruct && !IsShared(b, root);
    if (!indices[i].is_constant() && (kind != TypeKind::kArray || in_struct)) return i;
    type = PartTypeAt(b, type, indices[i]);
  }
  return indices.size();
}

void StoreComponent(Builder& b, Value vector, Value index, Value value) {
  const TypeId type = Pointee(b.TypeOf(vector));
  const uint32_t count = b.types()[type].count;
  const core::ConstId numbers[] = {b.constants().U32(0), b.constants().U32(1), b.constants().U32(2),
                                   b.constants().U32(3)};
  const TypeId uints = VectorType(Scalar::kU32, count);
  const Value hit = b.Binary(Op::kEqual, b.Splat(uints, index),
                             b.constants().Composite(uints, std::span(numbers, count)));
  b.Store(vector, b.Add(Op::kSelect, type, {hit, b.Splat(type, value), b.Load(vector)}));
}

// The reader limits how deeply types nest, and so this recursion.
void StoreThrough(Builder& b, Value root, std::span<const Value> indices, Value value) {
  const size_t harmless = CountHarmless(b, root, indices);
  const Value whole = b.Access(root, indices.first(harmless));
  if (harmless == indices.size()) return b.Store(whole, value);

  const TypeId type = Pointee(b.TypeOf(whole));
  const core::Type info = b.types()[type];
  if (info.kind == TypeKind::kArray) {
    const Value copy = b.Var(type, b.Load(whole));
    StoreThrough(b, copy, indices.subspan(harmless), value);
    return b.Store(whole, b.Load(copy));
  }
  const Value index = b.Bitcast(kU32, indices[harmless]);
  if (info.kind == TypeKind::kVector && !IsShared(b, root))
    return StoreComponent(b, whole, index, value);
  for (uint32_t i = 0; i < info.count; ++i) {
    b.If(b.Binary(Op::kEqual, index, b.U32(i)));
    StoreThrough(b, b.Access(whole, b.U32(i)), indices.subspan(harmless + 1), value);
    b.EndIf();
  }
}

Replacement RewriteStore(Rewriter& b, const Instruction& store) {
  const auto [root, indices] = ChainOf(b.body(), store.pointer());
  if (CountHarmless(b, root, indices) == indices.size()) return core::kKeep;
  const auto spend = [&](uint32_t added) {
    return b.context().Spend(added, b.location(), "rewriting stores for FXC");
  };
  if (!spend(0)) return core::kKeep;
  const uint32_t before = b.body().size();
  StoreThrough(b, root, indices, store.stored_value());
  spend(b.body().size() - before);
  return core::kDone;
}

}  // namespace

void RewriteIndexedStores(core::PassContext& context) {
  RewriteFunctions(context, {Op::kAccess}, {Op::kStore}, RewriteStore);
}

}  // namespace umber::hlsl::writer
