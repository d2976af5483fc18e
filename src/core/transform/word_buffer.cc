#include "core/transform/word_buffer.h"

#include <optional>

#include "absl/container/inlined_vector.h"
#include "core/transform/by_parts.h"

namespace umber::core {
namespace {

constexpr uint32_t kRowWords = 4;
constexpr TypeId kRow = VectorType(Scalar::kU32, kRowWords);

// Whether a u32 is sure to be a multiple of a power of two. It looks at sums of products, which is
// how offsets are made, and those nest on the left.
bool IsMultiple(const Builder& b, Value number, uint32_t factor) {
  const auto is_constant_multiple = [&](Value value) {
    return value.is_constant() && b.constants()[value.constant()].bits % factor == 0;
  };
  const auto is_term_multiple = [&](Value term) {
    const std::optional<Instruction> product = b.Match(term, Op::kMul);
    return is_constant_multiple(product ? product->rhs() : term);
  };
  while (const std::optional<Instruction> sum = b.Match(number, Op::kAdd)) {
    if (!is_term_multiple(sum->rhs())) return false;
    number = sum->lhs();
  }
  return is_term_multiple(number);
}

// `bytes` is no more than the alignment that WebGPU gives the vector at the offset.
bool VectorStartsOn(const Builder& b, Value offset, uint32_t bytes) {
  return b.module().original().follows_webgpu_rules || IsMultiple(b, offset, bytes);
}

}  // namespace

WordBuffer::WordBuffer(Module& module, GlobalId variable, bool viewed_as_halves)
    : variable_(variable) {
  TypeId& declared = module.globals.Edit(variable).type;
  const Type handle = module.types[Pointee(declared)];
  const bool is_handle = handle.kind == TypeKind::kBufferHandle;
  const TypeId pointer = is_handle ? handle.contents_pointer() : declared;
  contents_ = Pointee(pointer);
  const Type contents = module.types[contents_];
  const bool halves = viewed_as_halves || contents.Has(kHas16Bit);
  bytes_ = contents.Has(kRuntimeSized) ? 0 : contents.size;
  in_rows_ = SpaceOf(pointer) == Space::kUniform;
  clamps_ = contents.kind == TypeKind::kBuffer;
  unit_ = !in_rows_ && (halves || bytes_ % 4 != 0) ? Scalar::kU16 : Scalar::kU32;

  const TypeId element = in_rows_ ? kRow : ScalarType(unit_);
  const uint32_t stride = module.types[element].size;
  const auto count = static_cast<uint32_t>(RoundUp(bytes_, stride) / stride);
  const TypeId words = module.types.Array(element, count);
  declared = WithPointee(
      declared, is_handle ? module.types.BufferHandle(handle.buffer_kind(), words) : words);
}

Value WordBuffer::Words(Builder& b) const {
  const Type type = b.types()[Pointee(b.TypeOf(variable_))];
  if (type.kind != TypeKind::kBufferHandle) return variable_;
  return b.Add(Op::kBufferContents, type.contents_pointer(), {b.Load(variable_)});
}

Value WordBuffer::UnitCount(Builder& b) const {
  if (bytes_ == 0) return b.Add(Op::kArrayLength, kU32, {Words(b)});
  return b.U32((bytes_ - 1) / ByteSize(unit_) + 1);
}

Value WordBuffer::ByteLength(Builder& b) const {
  return bytes_ != 0 ? b.U32(bytes_) : b.Binary(Op::kMul, UnitCount(b), b.U32(ByteSize(unit_)));
}

Value WordBuffer::UnitAt(Builder& b, Value offset) const {
  return FoldU32(b, Op::kDiv, offset, b.U32(ByteSize(unit_)));
}

Value WordBuffer::PointerTo(Builder& b, Value first, uint32_t distance) const {
  Value index = FoldU32(b, Op::kAdd, first, b.U32(distance));
  if (clamps_ && index != b.U32(0)) {
    index = FoldU32(b, Op::kMin, index, FoldU32(b, Op::kSub, UnitCount(b), b.U32(1)));
  }
  if (!in_rows_) return b.Access(Words(b), index);
  const Value indices[] = {FoldU32(b, Op::kDiv, index, b.U32(kRowWords)),
                           FoldU32(b, Op::kRem, index, b.U32(kRowWords))};
  return b.Access(Words(b), indices);
}

// The type takes from one to four whole units.
Value WordBuffer::LoadUnits(Builder& b, TypeId type, Value first, uint32_t distance) const {
  const uint32_t count = b.types()[type].size / ByteSize(unit_);
  Value units[4];
  for (uint32_t i = 0; i < count; ++i) units[i] = b.Load(PointerTo(b, first, distance + i));
  if (count == 1) return b.Bitcast(type, units[0]);
  return b.Bitcast(type, b.Add(Op::kConstruct, VectorType(unit_, count), std::span(units, count)));
}

// Loads one 16-bit component, or three that start on a word.
Value WordBuffer::LoadHalves(Builder& b, const Type& type, Value offset) const {
  const Value components =
      LoadUnits(b, VectorType(type.scalar, type.count + 1), UnitAt(b, offset), 0);
  if (type.count == 3) return b.Swizzle(components, {0, 1, 2});
  return PartAt(b, components,
                FoldU32(b, Op::kRem, FoldU32(b, Op::kDiv, offset, b.U32(2)), b.U32(2)));
}

Value WordBuffer::Load(Builder& b, TypeId type, Value offset) const {
  const Type info = b.types()[type];
  if (in_rows_ && !clamps_ && type == b.types().WithScalar(kRow, info.scalar) && info.size == 16 &&
      VectorStartsOn(b, offset, 16)) {
    const Value row = FoldU32(b, Op::kDiv, offset, b.U32(16));
    return b.Bitcast(type, b.Load(b.Access(Words(b), row)));
  }
  const uint32_t unit = ByteSize(unit_);
  if (info.count > 1 && ByteSize(info.scalar) < unit && !VectorStartsOn(b, offset, unit)) {
    return BuildByParts(b, type, [&](Value index) {
      const Value distance = FoldU32(b, Op::kMul, index, b.U32(ByteSize(info.scalar)));
      return Load(b, info.element, FoldU32(b, Op::kAdd, offset, distance));
    });
  }
  if (info.size % unit != 0) return LoadHalves(b, info, offset);
  const Value first = UnitAt(b, offset);
  if (info.size / unit <= 4) return LoadUnits(b, type, first, 0);

  absl::InlinedVector<Value, 4> components;
  for (uint32_t i = 0; i < info.count; ++i) {
    components.push_back(LoadUnits(b, info.element, first, i * info.stride / unit));
  }
  return b.Add(Op::kConstruct, type, components);
}

void WordBuffer::Store(Builder& b, Value offset, Value value) const {
  const Type info = b.types()[b.TypeOf(value)];
  const uint32_t units_in_component = ByteSize(info.scalar) / ByteSize(unit_);
  const Value first = UnitAt(b, offset);
  for (uint32_t i = 0; i < info.count; ++i) {
    const Value component = info.count == 1 ? value : b.Extract(value, i);
    const Value units = b.Bitcast(VectorType(unit_, units_in_component), component);
    for (uint32_t j = 0; j < units_in_component; ++j) {
      const Value unit = units_in_component == 1 ? units : b.Extract(units, j);
      b.Store(PointerTo(b, first, i * units_in_component + j), unit);
    }
  }
}

}  // namespace umber::core
