#include "core/transform/split_copies.h"

#include "core/transform/by_parts.h"

namespace umber::core {
namespace {

// A larger composite is split once, in a helper, and not at each copy.
constexpr uint32_t kMaxInlineBytes = 128;
constexpr uint32_t kMaxInlineDepth = 4;

class Splitter {
 public:
  // `splits` picks the types to take apart, and `name` names their store helpers.
  Splitter(PassContext& context, bool (*splits)(const Type&), std::string_view name)
      : context_(context), splits_(splits), name_(name) {}

  bool Splits(const Builder& b, Value pointer) const {
    return splits_(b.types()[Pointee(b.TypeOf(pointer))]);
  }

  Value Load(Builder& b, Value pointer) const {
    if (!Splits(b, pointer)) return b.Load(pointer);
    const TypeId type = b.TypeOf(pointer);
    if (IsSmall(b, type)) return LoadParts(b, pointer);
    const FunctionId helper =
        context_.Helper({"load_parts", type}, Pointee(type),
                        [&](Builder& in) { in.Return(LoadParts(in, in.Param(type))); });
    return b.Call(helper, {pointer});
  }

  void Store(Builder& b, Value pointer, Value value) const {
    const TypeId type = b.TypeOf(pointer);
    if (!Splits(b, pointer)) return b.Store(pointer, value);
    if (IsSmall(b, type)) return StoreParts(b, pointer, value);
    const FunctionId helper = context_.Helper({name_, type}, kVoid, [&](Builder& in) {
      const Value target = in.Param(type);
      StoreParts(in, target, in.Param(Pointee(type)));
      in.Return();
    });
    b.Call(helper, {pointer, value});
  }

 private:
  static bool IsSmall(const Builder& b, TypeId pointer) {
    const Type type = b.types()[Pointee(pointer)];
    return type.size <= kMaxInlineBytes && type.depth <= kMaxInlineDepth;
  }

  // The reader limits how deeply types nest, and so this recursion.
  Value LoadParts(Builder& b, Value pointer) const {
    return BuildByParts(b, Pointee(b.TypeOf(pointer)),
                        [&](Value index) { return Load(b, b.Access(pointer, index)); });
  }

  void StoreParts(Builder& b, Value pointer, Value value) const {
    ForEachPart(b, value,
                [&](Value index, Value part) { Store(b, b.Access(pointer, index), part); });
  }

  PassContext& context_;
  bool (*splits_)(const Type&);
  std::string_view name_;
};

}  // namespace

Replacement PreservePadding(Rewriter& b, const Instruction& store) {
  if (!store.Has(kKeepsPadding)) return kKeep;
  const Splitter splitter(
      b.context(), [](const Type& type) { return type.Has(kHasPadding); }, "store_padded");
  if (!splitter.Splits(b, store.pointer())) return kKeep;
  splitter.Store(b, store.pointer(), store.stored_value());
  return kDone;
}

Replacement SplitBufferCopy(Rewriter& b, const Instruction& copy) {
  if (!IsBufferSpace(SpaceOf(b.TypeOf(copy.pointer())))) return kKeep;
  const Splitter splitter(
      b.context(), [](const Type& type) { return type.aggregate() || type.array_of_columns(); },
      "store_parts");
  if (!splitter.Splits(b, copy.pointer())) return kKeep;
  if (copy.op == Op::kLoad) return splitter.Load(b, copy.pointer());
  splitter.Store(b, copy.pointer(), copy.stored_value());
  return kDone;
}

}  // namespace umber::core
