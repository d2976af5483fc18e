#include "core/transform/zero_workgroup_memory.h"

#include <algorithm>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "core/transform/grid.h"
#include "core/transform/stage_values.h"

namespace umber::core {
namespace {

// A step from a variable towards one of its parts.
struct PathStep {
  bool is_member;
  uint32_t number;  // The member, or the array's length.
};

// One store, done for each element of the arrays on the way to it.
struct Target {
  GlobalId variable;
  absl::InlinedVector<PathStep, 4> path = {};
  uint32_t count = 1;  // The product of those arrays' lengths.
};

class Zeroer {
 public:
  explicit Zeroer(PassContext& context) : context_(context), module_(context.module) {}

  void Run(const EntryPoint& entry_point) {
    for (const GlobalId id : module_.live_globals) {
      if (SpaceOf(module_.globals[id].type) != Space::kWorkgroup) continue;
      Target target{id};
      Collect(StoreType(id), target);
    }
    if (targets_.empty() || context_.diagnostics.failed()) return;
    std::ranges::stable_sort(targets_, {}, &Target::count);

    Rewriter(context_).Prepend(
        entry_point.function, [&](Rewriter& b) { AddStores(b, CountInvocations(b, entry_point)); });
  }

 private:
  // No type has more than 2^31 parts, so a counter that steps by this cannot wrap.
  Value CountInvocations(Builder& b, const EntryPoint& entry_point) {
    const Value size = WorkgroupSize(b, entry_point);
    if (size.is_constant()) return b.U32(KnownInvocations(module_, entry_point));
    const Value area = b.Add(Op::kMul, kU32, {b.Extract(size, 0), b.Extract(size, 1)});
    return b.Binary(Op::kMul, area, b.Extract(size, 2));
  }

  // A buffer is zeroed through a view of all its bytes.
  TypeId StoreType(GlobalId id) {
    const TypeId type = Pointee(module_.globals[id].type);
    const Type info = module_.types[type];
    if (info.kind != TypeKind::kBuffer) return type;
    const Scalar unit = info.size % 4 == 0 ? Scalar::kU32 : Scalar::kF16;
    return module_.types.Array(ScalarType(unit), info.size / ByteSize(unit));
  }

  // The reader limits how deeply types nest.
  void Collect(TypeId type, Target& target) {
    if (!context_.Spend(1 + target.path.size(), module_.globals[target.variable].span.begin,
                        "zeroing this variable")) {
      return;
    }
    const Type info = module_.types[type];
    if (!info.aggregate() || !info.Has(kHasArray | kHasAtomic)) {
      targets_.push_back(target);
    } else if (info.kind == TypeKind::kArray) {
      target.path.push_back({false, info.count});
      target.count *= info.count;
      Collect(info.element, target);
      target.count /= info.count;
      target.path.pop_back();
    } else {
      for (uint32_t i = 0; i < info.count; ++i) {
        target.path.push_back({true, i});
        Collect(module_.types.Part(type, i), target);
        target.path.pop_back();
      }
    }
  }

  void AddStores(Builder& b, Value step) {
    // Where it is not known, each group needs a loop.
    const uint64_t invocations = step.is_constant() ? b.constants()[step.constant()].bits : 0;
    const Value self = AddBuiltinInput(b, Builtin::kLocalInvocationIndex);
    for (auto next = targets_.begin(); next != targets_.end();) {
      const uint32_t count = next->count;
      const auto store_group = [&](Value element) {
        for (; next != targets_.end() && next->count == count; ++next) AddStore(b, *next, element);
      };
      if (count == invocations) {
        store_group(self);
      } else if (count < invocations) {
        b.If(b.Binary(Op::kLess, self, b.U32(count)));
        store_group(self);
        b.EndIf();
      } else {
        const Builder::CountedLoop loop = b.BeginCountedLoop(self, b.U32(count));
        store_group(loop.index);
        b.EndCountedLoop(loop, step);
      }
    }
    b.Add(Op::kWorkgroupBarrier);
  }

  void AddStore(Builder& b, const Target& target, Value element) {
    absl::InlinedVector<Value, 4> indices;
    uint32_t inner = target.count;  // Elements in each one of the current array's.
    for (const PathStep step : target.path) {
      if (step.is_member) {
        indices.push_back(b.U32(step.number));
        continue;
      }
      const bool is_outermost = inner == target.count;
      inner /= step.number;
      Value index = inner == 1 ? element : b.Binary(Op::kDiv, element, b.U32(inner));
      if (!is_outermost) index = b.Binary(Op::kRem, index, b.U32(step.number));
      indices.push_back(index);
    }

    Value root = target.variable;
    const TypeId view = WithPointee(b.TypeOf(root), StoreType(target.variable));
    if (view != b.TypeOf(root)) root = b.Add(Op::kBufferView, view, {root, b.U32(0)});
    const Value pointer = b.Access(root, indices);
    const TypeId type = Pointee(b.TypeOf(pointer));
    if (b.types()[type].kind == TypeKind::kAtomic) {
      b.Add(Op::kAtomicStore, kVoid, {pointer, b.Zero(b.types()[type].element)});
    } else {
      b.Store(pointer, b.Zero(type));
    }
  }

  PassContext& context_;
  Module& module_;
  std::vector<Target> targets_;
};

}  // namespace

void ZeroWorkgroupMemory(PassContext& context) {
  if (!context.options.zero_workgroup_memory || context.target.zeroes_workgroup_memory) return;
  for (const EntryPoint& entry_point : context.module.entry_points) {
    if (entry_point.stage == Stage::kCompute) Zeroer(context).Run(entry_point);
  }
}

}  // namespace umber::core
