#include "hlsl/writer/raise/buffer_address.h"

#include "absl/container/inlined_vector.h"
#include "core/transform/by_parts.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {
namespace {

using core::Builder;
using core::kU32;
using core::Op;
using core::TypeId;
using core::TypeKind;
using core::Value;

Value Times(Builder& b, Value value, uint32_t factor) {
  return factor == 1 ? value : b.Add(Op::kMul, kU32, {value, b.U32(factor)});
}

BufferAddress InBytes(Builder& b, BufferAddress address) {
  if (address.base) address.base = Times(b, address.base, address.unit);
  address.unit = 1;
  return address;
}

// The address of a part of the composite at `address`. `type` becomes the part's.
BufferAddress Advance(Builder& b, BufferAddress address, TypeId& type, Value index) {
  const core::Type composite = b.types()[type];
  if (index.is_constant()) {
    const auto number = static_cast<uint32_t>(b.constants()[index.constant()].bits);
    address.offset += composite.kind == TypeKind::kStruct ? b.types().Members(type)[number].offset
                                                          : number * composite.stride;
    type = b.types().Part(type, number);
    return address;
  }
  if (composite.stride % address.unit != 0) address = InBytes(b, address);
  const Value step = Times(b, b.Bitcast(kU32, index), composite.stride / address.unit);
  address.base = address.base ? b.Add(Op::kAdd, kU32, {address.base, step}) : step;
  type = composite.element;
  return address;
}

// A helper belongs to one buffer, whose id stands in its key for a second type.
core::PassContext::HelperKey KeyFor(std::string_view name, TypeId type, core::GlobalId buffer) {
  return {name, type, TypeId{Index(buffer)}};
}

// Many buffers can share one large struct, and each gets helpers of its own.
bool SpendOnHelper(core::PassContext& context, const BufferAddress& address, TypeId type) {
  constexpr uint64_t kUnitsPerPart = 8;
  const core::Type info = context.module.types[type];
  return context.Spend(kUnitsPerPart * (info.kind == TypeKind::kStruct ? info.count + 4 : 8),
                       context.module.globals[address.buffer].span.begin, "copying this buffer");
}

// The reader limits how deeply types nest, and so the recursion here.
Value LoadParts(core::PassContext& context, Builder& b, const BufferAddress& address, TypeId type,
                LeafLoader load_leaf) {
  return BuildByParts(b, type, [&](Value index) {
    TypeId part = type;
    const BufferAddress place = Advance(b, address, part, index);
    return LoadFrom(context, b, place, part, load_leaf);
  });
}

void StoreParts(core::PassContext& context, Builder& b, const BufferAddress& address, Value value) {
  ForEachPart(b, value, [&](Value index, Value part) {
    TypeId type = b.TypeOf(value);
    StoreTo(context, b, Advance(b, address, type, index), part);
  });
}

}  // namespace

BufferAddress TraceAddress(Builder& b, Value pointer, uint32_t unit) {
  absl::InlinedVector<Value, 8> reversed;
  while (pointer.is_local()) {
    const core::Instruction access = b.body()[pointer.local()];
    for (size_t i = access.operands.size(); i-- > 1;) reversed.push_back(access.operands[i]);
    pointer = access.base();
  }
  BufferAddress address = {pointer.global(), unit};
  TypeId type = Pointee(b.TypeOf(pointer));
  for (size_t i = reversed.size(); i-- > 0;) address = Advance(b, address, type, reversed[i]);
  return address;
}

Value CountUnits(Builder& b, const BufferAddress& address) {
  const uint32_t units = address.offset / address.unit;
  if (!address.base) return b.U32(units);
  return units == 0 ? address.base : b.Add(Op::kAdd, kU32, {address.base, b.U32(units)});
}

Value LoadFrom(core::PassContext& context, Builder& b, const BufferAddress& address, TypeId type,
               LeafLoader load_leaf) {
  const core::Type info = b.types()[type];
  if (info.scalar_or_vector()) return load_leaf(b, address, type);
  if (!info.aggregate()) return LoadParts(context, b, address, type, load_leaf);

  const BufferAddress start = address.offset % address.unit == 0 ? address : InBytes(b, address);
  const bool in_rows = start.unit != 1;
  const core::FunctionId helper = context.Helper(
      KeyFor(in_rows ? "load_rows" : "load_parts", type, start.buffer), type, [&](Builder& in) {
        const Value base = in.Name(in.Param(kU32), in_rows ? "row" : "offset");
        in.Return(SpendOnHelper(context, start, type)
                      ? LoadParts(context, in, {start.buffer, start.unit, base}, type, load_leaf)
                      : in.Zero(type));
      });
  return b.Call(helper, {CountUnits(b, start)});
}

void StoreTo(core::PassContext& context, Builder& b, const BufferAddress& address, Value value) {
  const TypeId type = b.TypeOf(value);
  const core::Type info = b.types()[type];
  if (info.scalar_or_vector()) {
    b.Add(kBufferStore, core::kVoid, {address.buffer, CountUnits(b, address), value});
    return;
  }
  if (!info.aggregate()) return StoreParts(context, b, address, value);

  const core::FunctionId helper =
      context.Helper(KeyFor("store_parts", type, address.buffer), core::kVoid, [&](Builder& in) {
        const Value base = in.Name(in.Param(kU32), "offset");
        const Value whole = in.Name(in.Param(type), "value");
        if (SpendOnHelper(context, address, type)) {
          StoreParts(context, in, {address.buffer, 1, base}, whole);
        }
        in.Return();
      });
  b.Call(helper, {CountUnits(b, address), value});
}

}  // namespace umber::hlsl::writer
