// Turns calls of built-in functions and methods, and subscripts of objects, into IR.
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

void Clip(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const Value negative = FoldRows(b, Op::kOr, call[0], [&](Value row) {
    return b.Binary(Op::kLess, row, b.Zero(b.TypeOf(row)));
  });
  b.If(b.TypeOf(negative) == core::kBool ? negative : b.Add(Op::kAny, core::kBool, {negative}));
  b.Add(Op::kDiscard, core::kVoid, {}, core::kMayEnd);
  b.EndIf();
}

// A string variable never changes, so it is its initializer.
const Expr* TextOf(const Expr* string) {
  while (string != nullptr && string->kind == ExprKind::kVariable) {
    const Expr* initializer = string->variable->initializer;
    if (initializer != nullptr && initializer->token >= string->token) return nullptr;
    string = initializer;
  }
  return string != nullptr && string->kind == ExprKind::kString ? string : nullptr;
}

Value Print(const BuiltinCall& call) {
  const Expr* format = TextOf(&call.argument(0));
  if (format == nullptr) return call.Refuse("needs a string literal as its format");
  absl::InlinedVector<Value, 8> operands = {Value::Literal(Index(format->text))};
  for (const Value value : call.values().subspan(1)) {
    if (!call.b.InfoOf(value).scalar_or_vector()) {
      return call.Refuse("prints only scalars and vectors");
    }
    operands.push_back(value);
  }
  call.b.Add(Op::kPrint, core::kVoid, operands);
  return {};
}

Value IsHelperLane(const BuiltinCall& call) {
  const ShaderKind kind = call.f.program().profile.kind;
  if (kind != ShaderKind::kPixel && kind != ShaderKind::kLibrary) return ConstId::kFalse;
  return call.b.Add(Op::kIsHelper, core::kBool);
}

// Components are picked and converted afterwards, so that the operand is the input itself.
Value ReadAttribute(const BuiltinCall& call, Value value, uint32_t depth = 0) {
  constexpr uint32_t kMaxSteps = 8;
  FoldingBuilder& b = call.b;
  for (const Op op : {Op::kSwizzle, Op::kConvert}) {
    const std::optional<core::Instruction> step = b.Match(value, op);
    if (!step || depth == kMaxSteps) continue;
    absl::InlinedVector<Value, 8> operands(step->operands.begin(), step->operands.end());
    if (op == Op::kConvert && !IsFloat(b.InfoOf(operands[0]).scalar)) break;
    operands[0] = ReadAttribute(call, operands[0], depth + 1);
    return b.Add(op, b.TypeOf(value), operands);
  }
  const Scalar scalar = b.InfoOf(value).scalar;
  if (scalar == Scalar::kBool) call.Refuse("cannot read a bool");
  if (scalar != Scalar::kF32 && call.row.op() != Op::kAttributeAtVertex)
    call.Refuse("needs an input of 32-bit floats");
  Value where = call.values().back();
  if (call.row.op() == Op::kAttributeAtOffset) {
    // Only the low four bits count, with their sign.
    const Value spare = b.Number(VectorType(Scalar::kU32, 2), 28);
    where = b.Add(Op::kShl, b.TypeOf(where), {where, spare});
    where = b.Add(Op::kShr, b.TypeOf(where), {where, spare});
  }
  return b.ByRows(b.TypeOf(value), {value}, [&](TypeId type, std::span<const Value> row) {
    const Value operands[] = {row[0], where};
    return b.Add(call.row.op(), type, std::span(operands, call.count()));
  });
}

Value LowerSimple(const BuiltinCall& call) {
  switch (call.row.action) {
    case Action::kOperation: return call.b.ComponentWise(call.row.op(), call.type, call.values());
    case Action::kBuiltin:
      return call.b.Add(Op::kBuiltinInput, call.type, {Value::Literal(call.row.detail)});
    case Action::kClip: Clip(call); return {};
    case Action::kNonUniform: return call.f.MarkNonUniform(call[0]);
    case Action::kPrint: return Print(call);
    case Action::kIsHelperLane: return IsHelperLane(call);
    case Action::kAttribute: return ReadAttribute(call, call[0]);
    case Action::kUnsupported:
      if (call.f.program().abi == Abi::kVulkan) return call.Refuse("has no equivalent in Vulkan");
      [[fallthrough]];
    default: return call.Refuse("is not implemented");
  }
}

struct Group {
  Value (*lower)(const BuiltinCall&);
  bool uses_objects = false;
};

constexpr Group kSimple = {LowerSimple};
constexpr Group kMath = {LowerMath};
constexpr Group kLinearAlgebra = {LowerLinearAlgebra};
constexpr Group kBits = {LowerBits};
constexpr Group kWave = {LowerWave};
constexpr Group kTessellation = {LowerTessellationFactors};
constexpr Group kSynchronization = {LowerSynchronization, true};
constexpr Group kTexture = {LowerTextureMethod, true};
constexpr Group kBuffer = {LowerBufferMethod, true};
constexpr Group kByteAccess = {LowerByteAccess, true};
constexpr Group kRay = {LowerRay, true};
constexpr Group kVulkan = {LowerVulkan, true};
constexpr Group kStream = {LowerStreamMethod, true};
constexpr Group kMesh = {LowerSetMeshOutputCounts, true};
constexpr Group kAmplification = {LowerDispatchMesh, true};

constexpr Group kGroupOfAction[] = {
#define UMBER_ROW(enumerator, group) group,
    UMBER_HLSL_ACTIONS(UMBER_ROW)
#undef UMBER_ROW
};

Value LowerAction(const BuiltinCall& call) {
  const auto [lower, uses_objects] = kGroupOfAction[Index(call.row.action)];
  // What a mistake has left in place of an object is not fit to use.
  if (uses_objects) return call.f.reporter().failed() ? call.f.Unknown(call.type) : lower(call);

  // One call on a matrix or a long vector can take code, or folding, for each of its scalars.
  constexpr uint32_t kFreeInstructions = 8;
  const uint32_t components = call.count() != 0 ? call.parameter(0).type->count : 0;
  if (!call.f.Spend(components > 4 ? components / 4 : 0)) return call.f.Unknown(call.type);
  const uint32_t free_end = call.b.body().size() + kFreeInstructions;
  const Value result = lower(call);
  if (call.b.body().size() > free_end) call.f.Spend(call.b.body().size() - free_end);
  return result;
}

UMBER_NOINLINE void LocateResult(const BuiltinCall& call, Place& place) {
  switch (call.row.action) {
    case Action::kLoadElement:
      place = ElementOf(call.f, call.object, call.object_type(), call[0]);
      return;
    case Action::kRawLoad:
    case Action::kPointee: place = LocateInDeviceMemory(call); return;
    default: break;
  }
  const uint32_t first = call.b.body().size();
  const Value result = LowerAction(call);
  const bool only_moves = call.b.Match(result, Op::kExtract) || call.b.Match(result, Op::kLet) ||
                          call.b.Match(result, Op::kLoad);
  if (!only_moves) call.f.Relax(call.expression.type, result, first);
  place = Place::OfValue(call.type != core::kVoid ? result : Value(), call.expression.type);
}

UMBER_NOINLINE void LocateElement(FunctionLowering& f, const Expr& subscript, Value object,
                                  Value index, Place& place) {
  const Type* type = subscript.operand(0).type;
  // A heap's element is its index, until a conversion says what it is.
  if (!IsResource(type->object)) {
    place = Place::OfValue(index, subscript.type);
    return;
  }
  f.module().NoteAccess(type->object);
  place = IsBuffer(type->object) ? ElementOf(f, object, type, index)
                                 : Place{.kind = Place::Kind::kTexel,
                                         .type = subscript.type,
                                         .root = object,
                                         .texture = type,
                                         .coordinates = index};
}

}  // namespace

void LocateIntrinsic(FunctionLowering& f, const Expr& call, Place& place) {
  LocateResult(BuiltinCall(f, call), place);
}

void LocateSubscript(FunctionLowering& f, const Expr& subscript, Place& place) {
  const Expr& base = subscript.operand(0);
  const Value object = IsResource(base.type->object) ? f.Evaluate(base) : Value();
  LocateElement(f, subscript, object, f.Evaluate(subscript.operand(1)), place);
}

}  // namespace umber::hlsl::reader
