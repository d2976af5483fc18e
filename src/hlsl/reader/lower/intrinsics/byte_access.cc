// Loads and stores of any type in a byte-address buffer, which is an array of 32-bit words.
//
// A 16-bit scalar shares its word, perhaps with one that another invocation writes. It is stored
// together with its neighbour where the value has both, and otherwise atomically.
#include <utility>

#include "core/transform/byte_address.h"
#include "hlsl/reader/lower/interface/ir_types.h"
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

using core::ByteAddress;
using core::kU32;

constexpr TypeId kU16 = ScalarType(Scalar::kU16);
constexpr TypeId kF16 = ScalarType(Scalar::kF16);
constexpr TypeId kHalfPair = VectorType(Scalar::kF16, 2);

// An array with more bytes than this takes a loop.
constexpr uint32_t kMaxUnrolledBytes = 256;

// These move a 16-bit scalar from and to the low bits of a u32. A half goes by way of a pair, since
// a target may have halves and no integers of that size.
Value FromLowBits(FoldingBuilder& b, TypeId type, Value word) {
  if (type == kF16) return b.Extract(b.Bitcast(kHalfPair, word), 0);
  return b.Bitcast(type, b.Convert(kU16, word));
}

Value ToLowBits(FoldingBuilder& b, Value value) {
  if (b.TypeOf(value) != kF16) return b.Convert(kU32, b.Bitcast(kU16, value));
  return b.Bitcast(kU32, b.Add(Op::kConstruct, kHalfPair, {value, b.Zero(kF16)}));
}

// The words from one address on.
class Words {
 public:
  // `phase` is the address's distance past the start of a word, if that is known.
  Words(const BuiltinCall& call, Value contents, Value address, std::optional<uint32_t> phase)
      : call_(call), b_(call.b), contents_(contents), address_(address), phase_(phase) {}

  Value Load(TypeId type, const ByteAddress& part) {
    const core::Type info = b_.types()[type];
    if (!Spend()) return call_.f.Unknown(type);
    if (info.kind == core::TypeKind::kScalar) return LoadScalar(type, part.offset);
    if (NeedsLoop(part)) {
      const Value array = b_.Var(type);
      Loop(part, [&](Words& words, Value index, const ByteAddress& element) {
        const Value value = words.Load(info.element, element);
        b_.Store(b_.Access(array, index), value);
      });
      return b_.Load(array);
    }
    absl::InlinedVector<Value, 8> parts;
    for (uint32_t i = 0; i < info.count; ++i) {
      parts.push_back(Load(b_.types().Part(type, i), AddressOfPart(b_.types(), part, i)));
    }
    return b_.Add(Op::kConstruct, type, parts);
  }

  void StoreAll(Value value, const ByteAddress& part) {
    Store(value, part);
    Flush();
  }

 private:
  // Structs can nest to an exponential size.
  bool Spend() { return call_.f.module().Spend(1, call_.expression.token); }

  bool NeedsLoop(const ByteAddress& part) const {
    const core::Type type = b_.types()[part.type];
    return type.kind == core::TypeKind::kArray && type.count > 1 && type.size > kMaxUnrolledBytes;
  }

  void Loop(const ByteAddress& array,
            absl::FunctionRef<void(Words&, Value index, const ByteAddress& element)> body) {
    const core::Type type = b_.types()[array.type];
    const Value first = Plus(address_, array.offset);
    const core::Builder::CountedLoop loop = b_.BeginCountedLoop(b_.U32(0), b_.U32(type.count));
    const Value address =
        b_.Binary(Op::kAdd, first, b_.Binary(Op::kMul, loop.index, b_.U32(type.stride)));
    std::optional<uint32_t> phase;
    if (phase_ && type.stride % 4 == 0) phase = (*phase_ + array.offset) % 4;
    Words words(call_, contents_, address, phase);
    body(words, loop.index, {type.element, 0});
    b_.EndCountedLoop(loop, b_.U32(1));
  }

  Value Plus(Value value, uint32_t number) {
    return number == 0 ? value : b_.Binary(Op::kAdd, value, b_.U32(number));
  }

  // Counting from the word that the address is in.
  Value PointToWord(uint32_t word) {
    if (!first_word_) first_word_ = b_.Binary(Op::kShr, address_, b_.U32(2));
    return b_.Access(contents_, Plus(first_word_, word));
  }

  Value LoadWord(uint32_t word) {
    if (!loaded_ || loaded_word_ != word) loaded_ = b_.Load(PointToWord(word));
    loaded_word_ = word;
    return loaded_;
  }

  // In the low bits of a u32.
  Value LoadHalf(uint32_t offset) {
    if (phase_) {
      const Value word = LoadWord((*phase_ + offset) / 4);
      return (*phase_ + offset) % 4 == 0 ? word : b_.Binary(Op::kShr, word, b_.U32(16));
    }
    const Value address = Plus(address_, offset);
    const Value word = b_.Load(b_.Access(contents_, b_.Binary(Op::kShr, address, b_.U32(2))));
    return b_.Binary(Op::kShr, word,
                     b_.Binary(Op::kShl, b_.Binary(Op::kAnd, address, b_.U32(2)), b_.U32(3)));
  }

  Value LoadScalar(TypeId type, uint32_t offset) {
    const Scalar scalar = b_.types()[type].scalar;
    if (BitWidth(scalar) == 16) return FromLowBits(b_, type, LoadHalf(offset));
    const Value low = LoadWord(offset / 4);
    if (scalar == Scalar::kBool) return b_.Convert(type, low);
    if (BitWidth(scalar) == 32) return b_.Bitcast(type, low);
    return b_.Bitcast(type, b_.Add(Op::kConstruct, core::kVec2U, {low, LoadWord(offset / 4 + 1)}));
  }

  void Store(Value value, const ByteAddress& part) {
    const core::Type info = b_.InfoOf(value);
    if (!Spend()) return;
    if (!phase_) return StoreInEitherPhase(value, part);
    if (info.kind == core::TypeKind::kScalar) return StoreScalar(value, *phase_ + part.offset);
    if (NeedsLoop(part)) {
      Loop(part, [&](Words& words, Value index, const ByteAddress& element) {
        words.StoreAll(b_.Add(Op::kIndex, info.element, {value, index}), element);
      });
      return;
    }
    for (uint32_t i = 0; i < info.count; ++i)
      Store(b_.Extract(value, i), AddressOfPart(b_.types(), part, i));
  }

  void StoreInEitherPhase(Value value, const ByteAddress& part) {
    b_.If(b_.Binary(Op::kEqual, b_.Binary(Op::kAnd, address_, b_.U32(2)), b_.U32(0)));
    Words(call_, contents_, address_, 0).StoreAll(value, part);
    b_.Else();
    Words(call_, contents_, address_, 2).StoreAll(value, part);
    b_.EndIf();
  }

  // `byte` counts from the start of the address's word.
  void StoreScalar(Value value, uint32_t byte) {
    const Scalar scalar = b_.InfoOf(value).scalar;
    if (BitWidth(scalar) == 16) return StoreHalf(ToLowBits(b_, value), byte);
    if (BitWidth(scalar) == 32) {
      return StoreWord(byte / 4,
                       scalar == Scalar::kBool ? b_.Convert(kU32, value) : b_.Bitcast(kU32, value));
    }
    const Value pair = b_.Bitcast(core::kVec2U, value);
    for (uint32_t i = 0; i < 2; ++i) StoreWord(byte / 4 + i, b_.Extract(pair, i));
  }

  void StoreWord(uint32_t word, Value bits) { b_.Store(PointToWord(word), bits); }

  void StoreHalf(Value bits, uint32_t byte) {
    const uint32_t word = byte / 4;
    if (byte % 4 == 0) {
      Flush();
      waiting_ = bits;
      waiting_word_ = word;
      return;
    }
    const Value high = b_.Binary(Op::kShl, bits, b_.U32(16));
    if (!waiting_ || waiting_word_ != word) return Merge(word, 0x0000ffff, high);
    StoreWord(word, b_.Binary(Op::kOr, std::exchange(waiting_, {}), high));
  }

  void Flush() {
    if (waiting_) Merge(waiting_word_, 0xffff0000, std::exchange(waiting_, {}));
  }

  void Merge(uint32_t word, uint32_t kept, Value bits) {
    const Value pointer = PointToWord(word);
    b_.Add(Op::kAtomicAnd, kU32, {pointer, b_.U32(kept)});
    b_.Add(Op::kAtomicOr, kU32, {pointer, bits});
  }

  const BuiltinCall& call_;
  FoldingBuilder& b_;
  const Value contents_;
  const Value address_;
  const std::optional<uint32_t> phase_;
  Value first_word_;

  Value loaded_;  // The last word that was read.
  uint32_t loaded_word_ = 0;
  Value waiting_;  // A word's low half, whose high half may be stored next.
  uint32_t waiting_word_ = 0;
};

}  // namespace

Value LowerByteAccess(const BuiltinCall& call) {
  FoldingBuilder& b = call.b;
  const bool stores = call.row.action == Action::kStoreBytes;
  const Type* type = stores ? call.parameter(1).type : call.expression.type;
  if (HasObjects(type) || LeafCount(type) == 0)
    return call.Refuse("works only on types that are made of numbers");
  IrTypes& types = call.f.module().types();
  const ByteAddress whole = {types.LaidOut(type, LayoutUse::kBytes, 0, call.expression.token), 0};
  if (call.f.reporter().failed()) return stores ? Value() : call.f.Unknown(call.type);

  // An address is a multiple of its type's alignment.
  const Value address = call[0];
  std::optional<uint32_t> phase;
  const core::Type part = b.types()[b.types().Innermost(whole.type)];
  if ((part.kind == core::TypeKind::kStruct ? part.align : ByteSize(part.scalar)) >= 4) {
    phase = 0;
  } else if (address.is_constant()) {
    phase = b.constants()[address.constant()].bits & 2;
  }

  Words words(call, ElementOf(call.f, call.object, call.object_type(), address).root, address,
              phase);
  if (!stores) return words.Load(call.type, whole);
  words.StoreAll(call[1], whole);
  return {};
}

}  // namespace umber::hlsl::reader
