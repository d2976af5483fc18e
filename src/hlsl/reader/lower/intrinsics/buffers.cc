// Structured buffers' methods, and the sizes of buffers.
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

// Gives the index of the element that is added or taken.
Value MoveCounter(const BuiltinCall& call, bool up) {
  FoldingBuilder& b = call.b;
  const Value counter = b.Add(Op::kBufferCounter, core::kCounterPointer, {call.object});
  const Value before = b.Add(up ? Op::kAtomicAdd : Op::kAtomicSub, core::kI32, {counter, b.I32(1)});
  return up ? before : b.Binary(Op::kSub, before, b.I32(1));
}

void GetBufferDimensions(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const Value contents = b.ContentsOf(call.object);
  const Value length = b.Add(Op::kArrayLength, core::kU32, {contents});
  const Value stride = b.U32(b.types()[Pointee(b.TypeOf(contents))].stride);
  if (call.count() == 1) return call.Write(0, b.Binary(Op::kMul, length, stride));
  call.Write(0, length);
  call.Write(1, stride);
}

// Direct3D's methods move an element whole, so the HLSL writer must find one Store or Load.
void Append(const BuiltinCall& call, const Place& element) {
  const Value whole = call.f.PointerTo(element);
  if (whole) call.b.Store(whole, call.f.ChangeLayout(call[0], Pointee(call.b.TypeOf(whole))));
}

Value Consume(const BuiltinCall& call, const Place& element) {
  const Value whole = call.f.PointerTo(element);
  return whole ? call.f.ChangeLayout(call.b.Load(whole), call.type) : call.f.Unknown(call.type);
}

}  // namespace

Place ElementOf(FunctionLowering& f, Value buffer, const Type* buffer_type, Value index) {
  const Type* element =
      buffer_type->element != nullptr ? buffer_type->element : ScalarType(Basic::kUint);
  if (f.reporter().failed()) return Place::OfValue(f.Unknown(f.TypeOf(element)), element);
  Place place = Place::At(f.builder().ContentsOf(buffer), element);
  place.indices[place.index_count++] = index;
  return place;
}

Value LowerBufferMethod(const BuiltinCall& call) {
  const auto element = [&](Value index) {
    return ElementOf(call.f, call.object, call.object_type(), index);
  };
  switch (call.row.action) {
    case Action::kBufferDimensions: GetBufferDimensions(call); return {};
    case Action::kMoveCounter: return call.b.AsUnsigned(MoveCounter(call, call.row.detail != 0));
    case Action::kAppend: Append(call, element(MoveCounter(call, /*up=*/true))); return {};
    case Action::kConsume: return Consume(call, element(MoveCounter(call, /*up=*/false)));
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace umber::hlsl::reader
