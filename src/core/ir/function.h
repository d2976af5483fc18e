// A function: one array of instructions in program order. Value::Local(i) is the result of the
// i-th, and every definition comes before its uses. Only a Builder changes a body.
#ifndef UMBER_CORE_IR_FUNCTION_H_
#define UMBER_CORE_IR_FUNCTION_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/source.h"
#include "base/symbols.h"
#include "core/ir/features.h"
#include "core/ir/instruction.h"

namespace umber::core {

class Body {
 public:
  uint32_t size() const { return static_cast<uint32_t>(code_.size()); }

  // The view's operands last until the body next grows.
  Instruction operator[](uint32_t position) const {
    const Packed& packed = code_[position];
    return {packed.op, packed.flags, packed.type, OperandsOf(packed)};
  }

  Op op(uint32_t position) const { return code_[position].op; }
  TypeId type(uint32_t position) const { return code_[position].type; }
  SourceOffset location(uint32_t position) const { return origins_[position].location; }
  // What the source called the result, if anything.
  Symbol name(uint32_t position) const { return origins_[position].name; }

  void Reserve(uint32_t instructions, uint32_t pooled_operands) {
    code_.reserve(instructions);
    origins_.reserve(instructions);
    pool_.reserve(pooled_operands);
  }

 private:
  friend class Builder;
  friend class Rewriter;

  static constexpr uint8_t kMaxInline = 2;
  static constexpr uint8_t kPooled = kMaxInline + 1;

  struct Packed {
    Op op;
    uint8_t flags;
    uint8_t count;  // Of inline operands, or kPooled.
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

  std::vector<Packed> code_;
  std::vector<Origin> origins_;
  std::vector<Value> pool_;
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
