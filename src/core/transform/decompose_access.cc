#include "core/transform/decompose_access.h"

#include <functional>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/transform/byte_address.h"
#include "core/transform/pass_tools.h"
#include "core/transform/word_buffer.h"

namespace umber::core {
namespace {

// What a pointer into one of the buffers has become.
struct Place {
  const WordBuffer* buffer = nullptr;
  ByteAddress address = {};
  Value end = {};  // Where its runtime-sized part ends. Absent for the end of the buffer.
};

Value EndOf(Builder& b, const Place& place) {
  return place.end ? place.end : place.buffer->ByteLength(b);
}

Value BytesLeft(Builder& b, const Place& place) {
  const Value end = EndOf(b, place);
  return FoldU32(b, Op::kSub, end, FoldU32(b, Op::kMin, CountUnits(b, place.address), end));
}

// Which globals have a view with 16-bit parts.
std::vector<bool> FindViewsOfHalves(const Module& module) {
  std::vector<bool> found(module.globals.size());
  ForEachInstruction(module, kBufferViewOps, [&](const Body& body, uint32_t i) {
    if (!module.types[Pointee(body.type(i))].Has(kHas16Bit)) return;
    Value root = body[i].pointer();
    while (root.is_local()) root = body[root.local()].pointer();
    found[root.index()] = true;
  });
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
        kBufferViewOps | Features::With(ops::kAtomic) |
        Features{Op::kAccess, Op::kArrayLength, Op::kLoad, Op::kStore, Op::kBufferContents};
    Rewriter rewriter(context_);
    // The helpers that this adds are finished already.
    for (const FunctionId id : std::vector(module_.live_functions)) {
      places_.assign(module_.functions[id].body.size(), {});
      rewriter.Rewrite(id, kOps, std::bind_front(&Decomposer::Rewrite, this));
    }
  }

 private:
  Replacement Rewrite(Rewriter& b, const Instruction& instruction) {
    const Value pointer = b.old_function().body[b.old_position()].pointer();
    Place place;
    if (pointer.is_local()) {
      place = places_[pointer.local()];
    } else if (const std::optional<WordBuffer>& buffer = buffers_[pointer.index()]) {
      place = {&*buffer, {.type = buffer->contents(), .buffer = buffer->variable()}};
    }
    if (place.buffer == nullptr) return kKeep;

    if (IsAtomicOp(instruction.op)) {
      absl::InlinedVector<Value, 3> operands(instruction.operands.begin(),
                                             instruction.operands.end());
      operands[0] = place.buffer->PointerAt(b, CountUnits(b, place.address));
      return b.Add(instruction.op, instruction.type, operands, instruction.flags);
    }
    switch (instruction.op) {
      case Op::kBufferContents: places_[b.old_position()] = place; return kDone;
      case Op::kLoad:
        if (b.types()[instruction.type].kind == TypeKind::kBufferHandle) {
          places_[b.old_position()] = place;
          return b.Load(pointer);  // Its counter may be used.
        }
        return LoadFrom(context_, b, place.address, [&](Builder& in, const ByteAddress& leaf) {
          return place.buffer->Load(in, leaf.type, CountUnits(in, leaf));
        });
      case Op::kStore:
        StoreTo(context_, b, place.address, instruction.stored_value(),
                [&](Builder& in, const ByteAddress& leaf, Value value) {
                  place.buffer->Store(in, CountUnits(in, leaf), value);
                });
        return kDone;
      case Op::kBufferLength: return EndOf(b, place);
      case Op::kArrayLength:
        return FoldU32(b, Op::kDiv, BytesLeft(b, place),
                       b.U32(b.types()[place.address.type].stride));
      default: places_[b.old_position()] = Derive(b, instruction, place); return kDone;
    }
  }

  // The pointer that an access or a view gives.
  static Place Derive(Builder& b, const Instruction& instruction, Place place) {
    ByteAddress& address = place.address;
    if (instruction.op == Op::kAccess) {
      for (const Value index : instruction.indices()) address = AddressOfPart(b, address, index);
      return place;
    }
    address.type = Pointee(instruction.type);
    const Type result = b.types()[address.type];
    if (instruction.op == Op::kBufferNarrow) {
      if (result.size != 0) place.end = FoldU32(b, Op::kMin, EndOf(b, place), b.U32(result.size));
      return place;
    }
    const Value mask = b.U32(~(result.align - 1));
    const Value start = FoldU32(b, Op::kAnd, b.AsUnsigned(instruction.argument(1)), mask);
    address.base = start.is_constant() ? Value() : start;
    address.offset = NumberOf(b, start);
    if (instruction.op == Op::kBufferArrayView) {
      const Value wanted = b.AsUnsigned(instruction.argument(2));
      const Value size = FoldU32(b, Op::kMin, wanted, BytesLeft(b, place));
      place.end = FoldU32(b, Op::kAdd, start, size);
    }
    return place;
  }

  PassContext& context_;
  Module& module_;
  std::vector<std::optional<WordBuffer>> buffers_;  // By GlobalId.
  std::vector<Place> places_;                       // By position in the old body.
};

auto IsBufferVariable(const Module& module) {
  return [&](const Global& global) {
    return module.types[Pointee(global.type)].kind == TypeKind::kBuffer;
  };
}

}  // namespace

void DecomposeAccess(PassContext& context, std::span<const GlobalId> buffers) {
  Decomposer(context, buffers).Run();
}

bool HasBufferVariables(const Module& module) {
  return AnyGlobal(module, IsBufferVariable(module));
}

void LowerBufferViews(PassContext& context) {
  DecomposeAccess(context, FindGlobals(context.module, IsBufferVariable(context.module)));
}

}  // namespace umber::core
