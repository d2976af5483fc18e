// The functions of the `vk` namespace, and what buffer pointers lead to.
#include <bit>

#include "hlsl/reader/lower/interface/ir_types.h"
#include "hlsl/reader/lower/intrinsics/call.h"
#include "hlsl/reader/lower/intrinsics/inline_spirv.h"

namespace umber::hlsl::reader {
namespace {

constexpr int64_t kDefaultAlignment = 4;
constexpr int64_t kMaxAlignment = 1 << 28;

// 0 if the source does not say.
uint32_t AlignmentOf(const Type* pointer) {
  return pointer->arguments.size() > 1 ? static_cast<uint32_t>(pointer->arguments[1].value) : 0;
}

Place Dereference(const BuiltinCall& call, Value address, const Type* type, int64_t alignment) {
  FunctionLowering& f = call.f;
  if (alignment < 0 || alignment > kMaxAlignment ||
      std::popcount(static_cast<uint64_t>(alignment)) > 1) {
    call.Refuse("needs an alignment that is a power of two");
  }
  IrTypes& types = f.module().types();
  // Only a struct's member can say how a matrix is stored.
  const bool wrapped = type->innermost()->Is(TypeKind::kMatrix);
  const Field field = {{.token = call.expression.token, .type = type}};
  const TypeId pointee = wrapped
                             ? types.LayOutFields(Symbol::kNone, {&field, 1}, LayoutUse::kStorage)
                             : types.LaidOutBlock(type, LayoutUse::kStorage, field.token);
  if (f.reporter().failed()) return Place::OfValue(f.Unknown(f.TypeOf(type)), type);

  Place place = Place::At(call.b.Add(Op::kDereference, PointerType(Space::kDevice, pointee),
                                     {address, Value::Literal(static_cast<uint32_t>(alignment))}),
                          type);
  if (wrapped) place.indices[place.index_count++] = call.b.U32(0);
  return place;
}

// The address is the first argument, and the alignment is at `last`, if the call has one.
Place LocateRaw(const BuiltinCall& call, const Type* type, uint32_t last) {
  const int64_t alignment =
      call.count() > last ? call.Constant(last).value_or(0) : kDefaultAlignment;
  return Dereference(call, call.b.Add(Op::kConvertAddress, call.b.types().Address(), {call[0]}),
                     type, alignment);
}

bool IsOrDerivesFrom(const Type* type, const Type* base) {
  if (type == base) return true;
  if (!type->Is(TypeKind::kRecord) || type->record->fields.empty()) return false;
  const Field& first = type->record->fields[0];
  return first.is_base && IsOrDerivesFrom(first.type, base);
}

Value CastPointer(const BuiltinCall& call) {
  const Type* from = call.parameter(0).type;
  const Type* to = call.expression.type;
  if (call.row.action == Action::kStaticPointerCast &&
      !IsOrDerivesFrom(from->element, to->element)) {
    return call.Refuse("casts only to a pointer to the same type, or to its base");
  }
  if (AlignmentOf(from) != 0 && AlignmentOf(to) > AlignmentOf(from))
    return call.Refuse("cannot raise a pointer's alignment");
  return call[0];
}

Value SetExecutionMode(const BuiltinCall& call, bool takes_ids) {
  SpirvInstruction mode(takes_ids ? SpirvOpcode::kExecutionModeId : SpirvOpcode::kExecutionMode);
  for (uint32_t i = 0; i < call.count(); ++i) {
    if (!call.Constant(i)) return {};
    const ConstId constant = *call.b.AsConstant(call[i]);
    if (takes_ids && i > 0) {
      mode.Id(constant);
    } else {
      mode.Words(constant);
    }
  }
  return mode.AddTo(call.b);
}

Value ReadClock(const BuiltinCall& call) {
  constexpr uint32_t kShaderClockCapability = 5055;
  if (!call.Constant(0)) return call.f.Unknown(call.type);
  SpirvInstruction(SpirvOpcode::kCapability)
      .Words(call.b.U32(kShaderClockCapability))
      .AddTo(call.b);
  return SpirvInstruction(SpirvOpcode::kReadClock).Id(call[0]).AddTo(call.b, call.type);
}

}  // namespace

Place LocateInDeviceMemory(const BuiltinCall& call) {
  const Type* type = call.expression.type;
  if (call.row.action == Action::kRawLoad) return LocateRaw(call, type, 1);
  return Dereference(call, call.object, type, AlignmentOf(call.object_type()));
}

Value LowerVulkan(const BuiltinCall& call) {
  switch (call.row.action) {
    case Action::kReadClock: return ReadClock(call);
    case Action::kExecutionMode: return SetExecutionMode(call, call.row.detail != 0);
    case Action::kRawStore:
      call.f.Store(LocateRaw(call, call.parameter(1).type, 2), call[1]);
      return {};
    case Action::kStaticPointerCast:
    case Action::kReinterpretPointerCast: return CastPointer(call);
    default: UMBER_UNREACHABLE();
  }
}

}  // namespace umber::hlsl::reader
