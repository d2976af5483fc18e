// Barriers and atomic operations.
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

void AddBarrier(FoldingBuilder& b, uint32_t flags) {
  if (flags == (core::kBarrierWorkgroupMemory | core::kBarrierWaits)) {
    b.Add(Op::kWorkgroupBarrier);
  } else if (flags != 0) {
    b.Add(Op::kBarrier, core::kVoid, {Value::Literal(flags)});
  }
}

// Barrier(MEMORY_TYPE_FLAG or a resource, BARRIER_SEMANTIC_FLAG)
void LowerGeneralBarrier(const BuiltinCall& call) {
  constexpr int64_t kUavMemory = 1;
  constexpr int64_t kGroupSharedMemory = 2;
  constexpr int64_t kGroupSync = 1;
  const std::optional<int64_t> memory =
      call.parameter(0).type->Is(TypeKind::kObject) ? kUavMemory : call.Constant(0);
  const std::optional<int64_t> semantics = call.Constant(1);
  if (!memory || !semantics) return;
  uint32_t flags = 0;
  if ((*memory & kUavMemory) != 0) flags |= core::kBarrierDeviceMemory;
  if ((*memory & kGroupSharedMemory) != 0) flags |= core::kBarrierWorkgroupMemory;
  if ((*semantics & kGroupSync) != 0) flags |= core::kBarrierWaits;
  AddBarrier(call.b, flags);
}

// Absent, after a report, if invocations do not share it.
Value PointToDestination(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  if (call.object) {
    const Value word = b.Binary(Op::kShr, call[0], b.U32(2));
    return call.f.PointerTo(ElementOf(call.f, call.object, call.object_type(), word));
  }
  const Place& place = call.PlaceOf(0);
  if (place.kind == Place::Kind::kTexel) {
    if (LeafCount(place.texture->element) != 1)
      return call.Refuse("needs a texture that has one channel");
    const TypeId channel = ScalarType(b.InfoOf(place.root).scalar);
    return b.Add(Op::kTexelPointer, PointerType(Space::kTexel, channel),
                 OperandsOfTexel(b, place).values());
  }
  const Value pointer = call.f.PointerTo(place);
  const Space space = pointer ? SpaceOf(b.TypeOf(pointer)) : Space::kNone;
  if (IsOneOf(space, Space::kWorkgroup, Space::kStorage, Space::kDevice, Space::kTaskPayload))
    return pointer;
  return call.Refuse("needs a destination in groupshared memory, a writable buffer or a texture");
}

void LowerInterlocked(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const Value pointer = PointToDestination(call);
  if (!pointer) return;
  const Op op = call.row.op();
  const bool compares = op == Op::kAtomicCompareExchange;
  const uint32_t count = compares ? 3 : 2;
  const TypeId given = b.TypeOf(call[1]);
  // A byte-address buffer holds words, and only for a comparison of sizes do their signs matter.
  const bool spans_words = call.object && b.types()[given].size == 8;
  const TypeId type = spans_words || op == Op::kAtomicMin || op == Op::kAtomicMax
                          ? given
                          : Pointee(b.TypeOf(pointer));
  Value operands[3] = {pointer};
  for (uint32_t i = 1; i < count; ++i) operands[i] = b.Bitcast(type, call[i]);

  const TypeId result_type =
      compares ? b.types().Result(core::ResultStruct::kCompareExchange, type, b.module().symbols)
               : type;
  const Value result = b.Add(op, result_type, std::span(operands, count));
  if (call.count() > count)
    call.Write(count, b.Bitcast(given, compares ? b.Extract(result, 0) : result));
}

}  // namespace

Value LowerSynchronization(const BuiltinCall& call) {
  switch (call.row.action) {
    case Action::kFixedBarrier: AddBarrier(call.b, call.row.detail); break;
    case Action::kBarrier: LowerGeneralBarrier(call); break;
    case Action::kInterlocked: LowerInterlocked(call); break;
    default: UMBER_UNREACHABLE();
  }
  return {};
}

}  // namespace umber::hlsl::reader
