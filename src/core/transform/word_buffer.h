// Reads and writes scalars and vectors at byte offsets, in a buffer that is an array of words.
#ifndef UMBER_CORE_TRANSFORM_WORD_BUFFER_H_
#define UMBER_CORE_TRANSFORM_WORD_BUFFER_H_

#include <cstdint>

#include "core/ir/builder.h"
#include "core/ir/simplify.h"

namespace umber::core {

inline Value FoldU32(Builder& b, Op op, Value lhs, Value rhs) {
  return AddSimplified(b, op, kU32, {lhs, rhs});
}

class WordBuffer {
 public:
  // Gives the variable its new type: an array of vec4<u32> in the uniform space, and elsewhere of
  // u32, or of u16 if it or a view of it has 16-bit parts, since a store must touch nothing else.
  // A buffer's handle stays a handle, to those.
  WordBuffer(Module& module, GlobalId variable, bool viewed_as_halves);

  GlobalId variable() const { return variable_; }
  TypeId contents() const { return contents_; }  // What it held before.
  Value ByteLength(Builder& b) const;

  // The offset is a u32 that is aligned for the type's components. In a module that follows
  // WebGPU's rules, it is aligned for the whole type.
  Value Load(Builder& b, TypeId type, Value offset) const;
  void Store(Builder& b, Value offset, Value value) const;

  Value PointerAt(Builder& b, Value offset) const { return PointerTo(b, UnitAt(b, offset), 0); }

 private:
  Value Words(Builder& b) const;
  Value UnitCount(Builder& b) const;
  Value UnitAt(Builder& b, Value offset) const;
  Value PointerTo(Builder& b, Value first, uint32_t distance) const;
  Value LoadUnits(Builder& b, TypeId type, Value first, uint32_t distance) const;
  Value LoadHalves(Builder& b, const Type& type, Value offset) const;

  GlobalId variable_;
  TypeId contents_;
  Scalar unit_;
  uint32_t bytes_;  // 0 if it is runtime-sized.
  bool in_rows_;    // Of four words.
  bool clamps_;     // It is reached through views, whose offsets nothing has checked.
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_WORD_BUFFER_H_
