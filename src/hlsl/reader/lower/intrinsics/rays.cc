// Ray tracing functions, and ray queries' methods.
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

using Operands = absl::InlinedVector<Value, 11>;

// Of the 4x3 matrices, which are the ones that the IR has.
constexpr TypeId kTransform = MatrixType(Scalar::kF32, 4, 3);

// A RayDesc's fields are in the IR's order.
void AddRay(FoldingBuilder& b, Value ray, Operands& operands) {
  for (uint32_t i = 0; i < 4; ++i) operands.push_back(b.Extract(ray, i));
}

// The variable through which values of this type pass to other stages.
Value Mailbox(const BuiltinCall& call, Space space, TypeId type, std::string_view name) {
  return call.f.module().SharedGlobal({call.b.module().symbols.InternStable(name),
                                       PointerType(space, type), Span::At(call.b.location())});
}

// The last argument is copied to the other shader, and back.
Value Invoke(const BuiltinCall& call, Op op, Space space, Operands operands) {
  const Place& place = call.PlaceOf(call.count() - 1);
  if (HasObjects(place.type)) return call.Refuse("cannot pass an object to another shader");
  const Value payload = Mailbox(call, space, call.f.TypeOf(place.type), "payload");
  call.b.Store(payload, call.f.Load(place));
  operands.push_back(payload);
  call.b.Add(op, core::kVoid, operands);
  call.f.Store(place, call.b.Load(payload));
  return {};
}

Value TraceRay(const BuiltinCall& call) {
  Operands operands = {call[0], call[1], call[2]};
  AddRay(call.b, call[6], operands);
  operands.insert(operands.end(), {call[3], call[4], call[5]});
  return Invoke(call, Op::kTraceRay, Space::kRayPayload, operands);
}

Value ReportHit(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const Type* type = call.parameter(2).type;
  if (HasObjects(type) || !call[2]) return call.Refuse("needs attributes that are made of numbers");
  b.Store(Mailbox(call, Space::kHitAttribute, b.TypeOf(call[2]), "attributes"), call[2]);
  return b.Add(Op::kReportHit, core::kBool, {call[0], call[1]});
}

void StartQuery(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const Value flags = b.Binary(Op::kOr, call[1], b.U32(call.object_type()->count));
  Operands operands = {call.object, call[0], flags, call[2]};
  AddRay(b, call[3], operands);
  b.Add(Op::kRayQueryStart, core::kVoid, operands);
}

Value ReadQuery(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const auto property = static_cast<core::RayProperty>(call.row.detail);
  const TypeId type =
      IsOneOf(property, core::RayProperty::kObjectToWorld, core::RayProperty::kWorldToObject)
          ? kTransform
          : call.type;
  const Value value = b.Add(Op::kRayQueryGet, type,
                            {call.object, Value::Literal(call.row.detail),
                             Value::Literal(call.row.action == Action::kQueryCommitted)});
  // HLSL asks whether it is not opaque.
  if (property == core::RayProperty::kBoxIsOpaque) return b.Unary(Op::kNot, value);
  return type == call.type ? value : b.Add(Op::kTranspose, call.type, {value});
}

}  // namespace

Value LowerRay(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  if (call.row.receiver == Receiver::kRayQuery && !call.object)
    return call.Refuse("needs a ray query that is a variable");
  switch (call.row.action) {
    case Action::kTraceRay: return TraceRay(call);
    case Action::kCallShader: return Invoke(call, Op::kCallShader, Space::kCallableData, {call[0]});
    case Action::kReportHit: return ReportHit(call);
    case Action::kTransposedBuiltin:
      return b.Add(Op::kTranspose, call.type,
                   {b.Add(Op::kBuiltinInput, kTransform, {Value::Literal(call.row.detail)})});
    case Action::kQueryStart: StartQuery(call); return {};
    case Action::kQueryOperation: {
      Operands operands = {call.object};
      if (call.count() != 0) operands.push_back(call[0]);
      return b.Add(call.row.op(), call.type, operands);
    }
    case Action::kQueryCandidate:
    case Action::kQueryCommitted: return ReadQuery(call);
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace umber::hlsl::reader
