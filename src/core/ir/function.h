// A function: one array of instructions in program order. Value::Local(i) is the result of the
// i-th, and every definition comes before its uses. Only a Builder changes a body.
#ifndef UMBER_CORE_IR_FUNCTION_H_
#define UMBER_CORE_IR_FUNCTION_H_

#include <cstdint>
#include <span>
#include <utility>

#include "base/room.h"
#include "base/source.h"
#include "base/symbols.h"
#include "core/ir/features.h"
#include "core/ir/instruction.h"

namespace umber::core {

class Body {
 public:
  Body() = default;
  Body(const Body& other);
  Body(Body&& other) noexcept
      : size_(std::exchange(other.size_, 0)),
        pool_size_(std::exchange(other.pool_size_, 0)),
        code_(std::move(other.code_)),
        origins_(std::move(other.origins_)),
        pool_(std::move(other.pool_)) {}
  Body& operator=(Body other) noexcept;

  uint32_t size() const { return size_; }

  // The view's operands last until the body next grows.
  Instruction operator[](uint32_t position) const {
    const Packed& packed = code_[Checked(position)];
    return {packed.op, packed.flags, packed.type, OperandsOf(packed)};
  }

  Op op(uint32_t position) const { return code_[Checked(position)].op; }
  TypeId type(uint32_t position) const { return code_[Checked(position)].type; }
  SourceOffset location(uint32_t position) const { return origins_[Checked(position)].location; }
  // What the source called the result, if anything.
  Symbol name(uint32_t position) const { return origins_[Checked(position)].name; }

  void Reserve(uint32_t instructions, uint32_t pooled_operands) {
    if (instructions > code_.capacity()) Grow(instructions);
    if (pooled_operands > pool_.capacity()) pool_.Grow(pooled_operands, pool_size_);
  }

 private:
  friend class Builder;
  friend class Rewriter;

  static constexpr uint8_t kMaxInline = 2;
  static constexpr uint8_t kPooled = kMaxInline + 1;

  struct Packed {
    Op op;
    uint16_t count : 2;  // Of inline operands, or kPooled.
    Flags flags : kFlagBits;
    TypeId type;
    Value words[kMaxInline];  // If pooled: the literal start and count of a range of the pool.
  };
  static_assert(sizeof(Packed) == 16);

  struct Origin {
    SourceOffset location;
    Symbol name;
  };

  std::span<const Value> OperandsOf(const Packed& packed) const {
    if (packed.count != kPooled) return {packed.words, packed.count};
    return {pool_.data() + packed.words[0].literal(), packed.words[1].literal()};
  }
  std::span<Value> OperandsOf(Packed& packed) {
    if (packed.count != kPooled) return {packed.words, packed.count};
    return {pool_.data() + packed.words[0].literal(), packed.words[1].literal()};
  }

  uint32_t Checked(uint32_t position) const {
    UMBER_ASSERT(position < size_);
    return position;
  }

  bool HasRoom(size_t count) const { return size_ + count <= code_.capacity(); }
  void MakeRoom(size_t count) {
    if (!HasRoom(count)) Grow(size_t{2} * size_ + count);
  }
  void Grow(size_t capacity);
  // Returns where they start.
  uint32_t AddToPool(std::span<const Value> operands) {
    const size_t end = pool_size_ + operands.size();
    if (end > pool_.capacity()) pool_.Grow(2 * end, pool_size_);
    Value* place = pool_.data() + pool_size_;
    for (const Value operand : operands) *place++ = operand;
    return std::exchange(pool_size_, static_cast<uint32_t>(end));
  }
  // Starts again, with no instructions but with the other's pool, and with room to spare.
  void PrepareToCopy(const Body& other, uint32_t spare);
  // Appends the other's instructions, from this one's size up to `end`, without their pool.
  void CopyFrom(const Body& other, uint32_t end);

  uint32_t size_ = 0;
  uint32_t pool_size_ = 0;
  Room<Packed> code_;
  Room<Origin> origins_;  // It has the same capacity.
  Room<Value> pool_;
};

struct Function {
  Symbol name = Symbol::kNone;
  TypeId return_type = kVoid;
  Span span = {};
  Features features = {};
  Body body = {};

  // The parameters are the locals from 0 up to this.
  uint32_t parameter_count() const {
    uint32_t count = 0;
    while (count < body.size() && body.op(count) == Op::kParam) ++count;
    return count;
  }
};

}  // namespace umber::core

#endif  // UMBER_CORE_IR_FUNCTION_H_
