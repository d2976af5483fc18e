#include <vector>

#include "spirv/writer/raise/buffers.h"

namespace umber::spirv::writer {
namespace {

// Of a word, a buffer, or whatever holds or points to those.
TypeId Widened(core::Types& types, TypeId id) {
  if (IsPointer(id)) return WithPointee(id, Widened(types, Pointee(id)));
  const core::Type type = types[id];
  if (type.kind == TypeKind::kScalar) return ScalarType(Scalar::kU64);
  const TypeId element = Widened(types, type.element);
  return type.kind == TypeKind::kArray ? types.Array(element, type.count)
                                       : types.BufferHandle(type.buffer_kind(), element);
}

class Widener {
 public:
  explicit Widener(core::Module& module) : module_(module), twins_(module.globals.size()) {}

  Replacement Rewrite(Rewriter& b, const Instruction& atomic) {
    const bool is_wide =
        atomic.op != Op::kAtomicLoad && b.types()[b.TypeOf(atomic.stored_value())].size >
                                            b.types()[Pointee(b.TypeOf(atomic.pointer()))].size;
    if (!is_wide) return kKeep;
    std::vector<Value> operands(atomic.operands.begin(), atomic.operands.end());
    operands[0] = Retrace(b, atomic.pointer());
    return b.Add(atomic.op, atomic.type, operands, atomic.flags);
  }

 private:
  // The same steps, from the buffer's twin.
  Value Retrace(Rewriter& b, Value value) {
    if (value.is_global()) return TwinOf(value.global());
    const Instruction step = b.body()[value.local()];
    std::vector<Value> operands(step.operands.begin(), step.operands.end());
    operands[0] = Retrace(b, operands[0]);
    if (Pointee(step.type) == core::kU32) {
      operands.back() = b.Binary(Op::kShr, operands.back(), b.U32(1));
    }
    return b.Add(step.op, Widened(b.types(), step.type), operands, step.flags);
  }

  Value TwinOf(GlobalId id) {
    Value& twin = twins_[Index(id)];
    if (twin) return twin;
    core::Global& original = module_.globals.Edit(id);
    original.resource.aliased = true;
    core::Global copy = original;
    copy.type = Widened(module_.types, copy.type);
    return twin = module_.AddGlobal(copy);
  }

  core::Module& module_;
  std::vector<Value> twins_;  // By global.
};

}  // namespace

void WidenWordAtomics(core::PassContext& context) {
  constexpr core::Features kAtomics = core::Features::With(core::ops::kAtomic);
  core::Module& module = context.module;
  Widener widener(module);
  Rewriter rewriter(context);
  for (const core::FunctionId id : module.live_functions) {
    if (!module.functions[id].features.Has(core::Trait::kWideWordAtomic)) continue;
    rewriter.Rewrite(id, kAtomics, [&](Rewriter& b, const Instruction& atomic) {
      return widener.Rewrite(b, atomic);
    });
    Builder(module, module.functions.Edit(id)).EraseUnused();
  }
}

}  // namespace umber::spirv::writer
