#include "core/transform/decompose_access.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/transform/by_parts.h"
#include "core/transform/word_buffer.h"

namespace umber::core {
namespace {

// What a pointer into one of the buffers has become.
struct Place {
  const WordBuffer* buffer = nullptr;
  Value offset = {};
  Value end = {};            // Where its runtime-sized part ends. Absent for the end of the buffer.
  uint32_t lane_stride = 0;  // In a column of a row-major matrix.
};

Place PartOf(Builder& b, Place place, TypeId composite, Value index) {
  const Type type = b.types()[composite];
  Value distance;
  if (type.kind == TypeKind::kStruct) {
    distance = b.U32(b.types().Members(composite)[b.constants()[index.constant()].bits].offset);
  } else {
    uint32_t stride = std::exchange(place.lane_stride, 0);
    if (stride == 0) stride = type.stride;
    if (type.kind == TypeKind::kMatrix && type.Has(kHasRowMajor)) {
      place.lane_stride = std::exchange(stride, ByteSize(type.scalar));
    }
    distance = FoldU32(b, Op::kMul, b.AsUnsigned(index), b.U32(stride));
  }
  place.offset = FoldU32(b, Op::kAdd, place.offset, distance);
  return place;
}

Value EndOf(Builder& b, const Place& place) {
  return place.end ? place.end : place.buffer->ByteLength(b);
}

Value BytesLeft(Builder& b, const Place& place) {
  const Value end = EndOf(b, place);
  return FoldU32(b, Op::kSub, end, FoldU32(b, Op::kMin, place.offset, end));
}

// Which globals have a view with 16-bit parts.
std::vector<bool> FindViewsOfHalves(const Module& module) {
  std::vector<bool> found(module.globals.size());
  for (const FunctionId id : module.live_functions) {
    if (!module.functions[id].features.Intersects(kBufferViewOps)) continue;
    const Body& body = module.functions[id].body;
    std::vector<Value> roots(body.size());
    for (uint32_t i = 0; i < body.size(); ++i) {
      if (!kBufferViewOps.Has(body.op(i))) continue;
      const Value base = body[i].pointer();
      roots[i] = base.is_local() ? roots[base.local()] : base;
      if (module.types[Pointee(body.type(i))].Has(kHas16Bit)) found[roots[i].index()] = true;
    }
  }
  return found;
}

class Decomposer {
 public:
  Decomposer(PassContext& context, std::span<const GlobalId> buffers)
      : context_(context), module_(context.module), buffers_(module_.globals.size()) {
    const std::vector<bool> viewed_as_halves = FindViewsOfHalves(module_);
    for (const GlobalId id : buffers) {
      buffers_[Index(id)].emplace(module_, id, viewed_as_halves[Index(id)]);
    }
  }

  void Run() {
    constexpr Features kOps =
        kBufferViewOps | Features{Op::kAccess, Op::kArrayLength, Op::kLoad, Op::kStore};
    Rewriter rewriter(context_);
    // The helpers that this adds are finished already.
    for (const FunctionId id : std::vector(module_.live_functions)) {
      places_.assign(module_.functions[id].body.size(), {});
      rewriter.Rewrite(id, kOps, [&](Rewriter& b, const Instruction& instruction) {
        return Rewrite(b, instruction);
      });
    }
  }

 private:
  Replacement Rewrite(Rewriter& b, const Instruction& instruction) {
    const Body& old = b.old_function().body;
    const Value pointer = old[b.old_position()].pointer();
    Place place;
    TypeId type = kVoid;
    if (pointer.is_local()) {
      place = places_[pointer.local()];
      type = Pointee(old.type(pointer.local()));
    } else if (const std::optional<WordBuffer>& buffer = buffers_[pointer.index()]) {
      place = {&*buffer, b.U32(0)};
      type = buffer->contents();
    }
    if (place.buffer == nullptr) return kKeep;

    switch (instruction.op) {
      case Op::kLoad: return Load(b, place, type);
      case Op::kStore: Store(b, place, instruction.stored_value()); return kDone;
      case Op::kBufferLength: return EndOf(b, place);
      case Op::kArrayLength:
        return FoldU32(b, Op::kDiv, BytesLeft(b, place), b.U32(b.types()[type].stride));
      default: places_[b.old_position()] = Derive(b, instruction, place, type); return kDone;
    }
  }

  // The pointer that an access or a view gives.
  static Place Derive(Builder& b, const Instruction& instruction, Place place, TypeId type) {
    const Type result = b.types()[Pointee(instruction.type)];
    if (instruction.op == Op::kAccess) {
      for (const Value index : instruction.indices()) {
        place = PartOf(b, place, type, index);
        type = PartTypeAt(b, type, index);
      }
    } else if (instruction.op == Op::kBufferNarrow) {
      if (result.size != 0) place.end = FoldU32(b, Op::kMin, EndOf(b, place), b.U32(result.size));
    } else {
      const Value mask = b.U32(~(result.align - 1));
      place.offset = FoldU32(b, Op::kAnd, b.AsUnsigned(instruction.argument(1)), mask);
      if (instruction.op == Op::kBufferArrayView) {
        const Value wanted = b.AsUnsigned(instruction.argument(2));
        const Value size = FoldU32(b, Op::kMin, wanted, BytesLeft(b, place));
        place.end = FoldU32(b, Op::kAdd, place.offset, size);
      }
    }
    return place;
  }

  // The reader limits how deeply types nest, and so the recursion from here on.
  Value Load(Builder& b, const Place& place, TypeId type) {
    const Type info = b.types()[type];
    if (info.scalar_or_vector() && place.lane_stride == 0) {
      return place.buffer->Load(b, type, place.offset);
    }
    if (!info.aggregate()) return LoadParts(b, place, type);
    const FunctionId helper = context_.Helper(
        {"load_words", type, kVoid, Index(place.buffer->variable())}, type, [&](Builder& in) {
          in.Return(LoadParts(in, {place.buffer, in.Param(kU32)}, type));
        });
    return b.Call(helper, {place.offset});
  }

  Value LoadParts(Builder& b, const Place& place, TypeId type) {
    return BuildByParts(b, type, [&](Value index) {
      return Load(b, PartOf(b, place, type, index), PartTypeAt(b, type, index));
    });
  }

  void Store(Builder& b, const Place& place, Value value) {
    const TypeId type = b.TypeOf(value);
    const Type info = b.types()[type];
    if (info.scalar_or_vector() && place.lane_stride == 0) {
      return place.buffer->Store(b, place.offset, value);
    }
    if (!info.aggregate()) return StoreParts(b, place, value);
    const FunctionId helper = context_.Helper(
        {"store_words", type, kVoid, Index(place.buffer->variable())}, kVoid, [&](Builder& in) {
          const Value offset = in.Param(kU32);
          StoreParts(in, {place.buffer, offset}, in.Param(type));
          in.Return();
        });
    b.Call(helper, {place.offset, value});
  }

  void StoreParts(Builder& b, const Place& place, Value value) {
    ForEachPart(b, value, [&](Value index, Value part) {
      Store(b, PartOf(b, place, b.TypeOf(value), index), part);
    });
  }

  PassContext& context_;
  Module& module_;
  std::vector<std::optional<WordBuffer>> buffers_;  // By GlobalId.
  std::vector<Place> places_;                       // By position in the old body.
};

}  // namespace

void DecomposeAccess(PassContext& context, std::span<const GlobalId> buffers) {
  Decomposer(context, buffers).Run();
}

}  // namespace umber::core
