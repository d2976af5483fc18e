#include "core/transform/byte_address.h"

#include <utility>

#include "core/transform/by_parts.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

Value Times(Builder& b, Value value, uint32_t factor) {
  return factor == 1 ? value : b.Add(Op::kMul, kU32, {value, b.U32(factor)});
}

void CountInBytes(Builder& b, ByteAddress& address) {
  if (address.base) address.base = Times(b, address.base, address.unit);
  address.unit = 1;
}

// Moves to the first element, column or component, and returns the distance between them.
uint32_t EnterSequence(const Type& sequence, ByteAddress& address) {
  address.type = sequence.element;
  if (sequence.kind == TypeKind::kMatrix && sequence.Has(kHasRowMajor)) {
    address.component_stride = sequence.stride;
    return ByteSize(sequence.scalar);
  }
  return address.component_stride != 0 ? std::exchange(address.component_stride, 0)
                                       : sequence.stride;
}

// Many buffers can share one large struct, and each gets helpers of its own.
bool SpendOnHelper(PassContext& context, const ByteAddress& address) {
  constexpr uint64_t kUnitsPerPart = 8;
  const Type type = context.module.types[address.type];
  return context.Spend(kUnitsPerPart * (type.kind == TypeKind::kStruct ? type.count + 4 : 8),
                       context.module.globals[address.buffer].span.begin, "copying this buffer");
}

// The readers limit how deeply types nest, and so the recursion through these two.
Value LoadPartsFrom(PassContext& context, Builder& b, const ByteAddress& whole,
                    LeafLoader load_leaf) {
  return BuildByParts(b, whole.type, [&](Value index) {
    return LoadFrom(context, b, AddressOfPart(b, whole, index), load_leaf);
  });
}

void StorePartsTo(PassContext& context, Builder& b, const ByteAddress& whole, Value value,
                  LeafStorer store_leaf) {
  ForEachPart(b, value, [&](Value index, Value part) {
    StoreTo(context, b, AddressOfPart(b, whole, index), part, store_leaf);
  });
}

}  // namespace

ByteAddress AddressOfPart(const Types& types, ByteAddress whole, uint32_t index) {
  const Type type = types[whole.type];
  if (type.kind == TypeKind::kStruct) {
    const Member& member = types.Members(whole.type)[index];
    whole.type = member.type;
    whole.offset += member.offset;
  } else {
    whole.offset += index * EnterSequence(type, whole);
  }
  return whole;
}

ByteAddress AddressOfPart(Builder& b, ByteAddress whole, Value index) {
  if (index.is_constant()) return AddressOfPart(b.types(), whole, NumberOf(b, index));
  const uint32_t stride = EnterSequence(b.types()[whole.type], whole);
  if (stride % whole.unit != 0) CountInBytes(b, whole);
  const Value step = Times(b, b.Bitcast(kU32, index), stride / whole.unit);
  whole.base = whole.base ? b.Add(Op::kAdd, kU32, {whole.base, step}) : step;
  return whole;
}

std::optional<ByteAddress> TraceAddress(Builder& b, Value pointer, uint32_t unit) {
  const auto [root, indices] = ChainOf(b.body(), pointer);
  if (root.is_local()) return std::nullopt;
  ByteAddress address = {.type = Pointee(b.TypeOf(root)), .unit = unit, .buffer = root.global()};
  for (const Value index : indices) address = AddressOfPart(b, address, index);
  return address;
}

Value CountUnits(Builder& b, const ByteAddress& address) {
  const uint32_t units = address.offset / address.unit;
  if (!address.base) return b.U32(units);
  return units == 0 ? address.base : b.Add(Op::kAdd, kU32, {address.base, b.U32(units)});
}

Value CountElements(Builder& b, const ByteAddress& array, Value buffer_bytes) {
  if (array.offset != 0) buffer_bytes = b.Add(Op::kSub, kU32, {buffer_bytes, b.U32(array.offset)});
  return b.Add(Op::kDiv, kU32, {buffer_bytes, b.U32(b.types()[array.type].stride)});
}

Value LoadFrom(PassContext& context, Builder& b, const ByteAddress& address, LeafLoader load_leaf) {
  const TypeId type = address.type;
  const Type info = b.types()[type];
  if (info.scalar_or_vector() && address.component_stride == 0) return load_leaf(b, address);
  if (!info.aggregate()) return LoadPartsFrom(context, b, address, load_leaf);

  ByteAddress start = address;
  if (start.offset % start.unit != 0) CountInBytes(b, start);
  const bool in_rows = start.unit != 1;
  const FunctionId helper = context.Helper(
      {in_rows ? "load_rows" : "load_parts", type, kVoid, Index(start.buffer)}, type,
      [&](Builder& in) {
        const Value base = in.Name(in.Param(kU32), in_rows ? "row" : "offset");
        const ByteAddress whole = {
            .type = type, .base = base, .unit = start.unit, .buffer = start.buffer};
        in.Return(SpendOnHelper(context, whole) ? LoadPartsFrom(context, in, whole, load_leaf)
                                                : in.Zero(type));
      });
  return b.Call(helper, {CountUnits(b, start)});
}

void StoreTo(PassContext& context, Builder& b, const ByteAddress& address, Value value,
             LeafStorer store_leaf) {
  const TypeId type = address.type;
  const Type info = b.types()[type];
  if (info.scalar_or_vector() && address.component_stride == 0)
    return store_leaf(b, address, value);
  if (!info.aggregate()) return StorePartsTo(context, b, address, value, store_leaf);

  const FunctionId helper =
      context.Helper({"store_parts", type, kVoid, Index(address.buffer)}, kVoid, [&](Builder& in) {
        const Value base = in.Name(in.Param(kU32), "offset");
        const Value stored = in.Name(in.Param(type), "value");
        const ByteAddress whole = {.type = type, .base = base, .buffer = address.buffer};
        if (SpendOnHelper(context, whole)) StorePartsTo(context, in, whole, stored, store_leaf);
        in.Return();
      });
  b.Call(helper, {CountUnits(b, address), value});
}

}  // namespace umber::core
