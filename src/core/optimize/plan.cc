#include "core/optimize/plan.h"

#include <algorithm>
#include <tuple>

#include "absl/container/inlined_vector.h"
#include "core/analysis/pointers.h"
#include "core/ir/inline_spirv.h"

namespace umber::core {
namespace {

// A function this small costs about what a call to it does.
constexpr uint64_t kAlwaysInlinedSize = 16;
// Well within what any target allows, so that inlining never makes a shader too deep.
constexpr uint32_t kMaxInlinedDepth = 128;
constexpr size_t kMaxOuterWrites = 128;

bool IsOwnMemory(TypeId pointer) {
  return SpaceOf(pointer) == Space::kFunction || SpaceOf(pointer) == Space::kPrivate;
}

auto KeyOf(const Write& write) {
  return std::tuple(write.root.word(), write.first_slot, write.slot_count);
}

// The writes through parameters and to globals, each once. Too many become coarser ones.
std::vector<Write> FindOuterWrites(const Body& body, std::span<const Write> writes,
                                   SlotLayout& layout) {
  std::vector<Write> outer;
  for (const Write& write : writes) {
    if (!write.root.is_local() || body.op(write.root.local()) == Op::kParam) outer.push_back(write);
  }
  const auto merge = [&] {
    std::ranges::sort(outer, {}, KeyOf);
    const auto same = [](const Write& a, const Write& b) { return KeyOf(a) == KeyOf(b); };
    outer.erase(std::unique(outer.begin(), outer.end(), same), outer.end());
  };
  merge();
  if (outer.size() <= kMaxOuterWrites) return outer;
  for (Write& write : outer) {
    write = write.root.is_local()
                ? Write{0, write.root, 0, layout.Count(Pointee(body.type(write.root.local())))}
                : Write{0, Value()};
  }
  merge();
  return outer;
}

}  // namespace

std::span<const Write> FunctionPlan::WritesBetween(uint32_t begin, uint32_t end) const {
  return {std::ranges::lower_bound(writes, begin, {}, &Write::position),
          std::ranges::lower_bound(writes, end, {}, &Write::position)};
}

Plan::Plan(const Module& module, SlotLayout& layout, uint64_t growth)
    : module_(module), layout_(layout) {
  const std::vector<FunctionId> order = CalleesFirst(module);
  functions_.resize(order.size());
  for (uint32_t i = 0; i < order.size(); ++i) indices_[order[i]] = i;
  for (const FunctionId id : order) CountCalls(id);
  for (const EntryPoint& entry : module.entry_points) At(entry.function).must_stay = true;
  for (const FunctionId id : module.exports) At(id).must_stay = true;

  for (const FunctionId id : order) {
    Summarize(id);
    FunctionPlan& plan = At(id);
    const uint64_t added = plan.size <= kAlwaysInlinedSize ? 0 : (plan.call_count - 1) * plan.size;
    plan.inlined =
        !plan.must_stay && added <= growth && plan.deepest_call + plan.depth < kMaxInlinedDepth;
    if (plan.inlined) {
      growth -= added;
    } else {
      roots_.push_back(id);
      total_size_ += plan.size;
    }
  }
  FindLocalStatics(order);
}

void Plan::CountCalls(FunctionId id) {
  const Function& function = module_.functions[id];
  if (!function.features.Has(Op::kCall)) return;
  uint32_t depth = 0;
  for (uint32_t i = 0; i < function.body.size(); ++i) {
    const Op op = function.body.op(i);
    depth += Is(op, ops::kOpens) - Is(op, ops::kCloses);
    if (op != Op::kCall) continue;
    const Instruction call = function.body[i];
    FunctionPlan& callee = At(call.callee());
    ++callee.call_count;
    callee.deepest_call = std::max(callee.deepest_call, depth);
    callee.must_stay |= call.Has(kPreferBranch);
  }
}

// The slots that a pointer into the invocation's own memory may lead to. It is exact if the slots
// are laid out as its pointee's are.
Write Plan::Locate(const Body& body, uint32_t position, Value pointer, bool& is_exact) {
  absl::InlinedVector<uint32_t, 4> chain;
  for (const Value root = RootOf(body, pointer); pointer != root;
       pointer = body[pointer.local()].base()) {
    chain.push_back(pointer.local());
  }
  TypeId type = Pointee(module_.TypeOf(body, pointer));
  uint32_t first = 0;
  is_exact = true;
  for (auto access = chain.rbegin(); access != chain.rend() && is_exact; ++access) {
    for (const Value index : body[*access].indices()) {
      is_exact = index.is_constant() && layout_.IsSplit(type);
      if (!is_exact) break;
      const uint64_t number = module_.constants[index.constant()].bits;
      first += layout_.Offset(type, number);
      type = module_.types.Part(type, static_cast<uint32_t>(number));
    }
  }
  return {position, pointer, first, layout_.Count(type)};
}

void Plan::Escape(const Body& body, Value pointer, FunctionPlan& plan) {
  if (!IsOwnMemory(module_.TypeOf(body, pointer))) return;
  const Value root = RootOf(body, pointer);
  if (root.is_global()) {
    escaping_statics_[root.global()] = true;
    return;
  }
  plan.escaping.resize(body.size());
  plan.escaping[root.local()] = true;
}

void Plan::SummarizeCall(const Body& body, uint32_t position, FunctionPlan& plan) {
  const Instruction call = body[position];
  const FunctionPlan& callee = At(call.callee());
  plan.observable |= callee.observable;
  plan.written_spaces |= callee.written_spaces;
  for (uint32_t i = 0; i < call.call_arguments().size(); ++i) {
    if (!callee.inlined || callee.Escapes(i)) Escape(body, call.call_arguments()[i], plan);
  }
  if (callee.inlined) plan.size += callee.size;
  for (Write write : callee.outer_writes) {
    if (write.root.is_local()) {
      bool is_exact = false;
      const Write argument =
          Locate(body, position, call.call_arguments()[write.root.local()], is_exact);
      write = is_exact ? Write{0, argument.root, argument.first_slot + write.first_slot,
                               write.slot_count}
                       : argument;
    }
    write.position = position;
    plan.writes.push_back(write);
  }
}

void Plan::Summarize(FunctionId id) {
  constexpr Features kOfInterest = Features::With(Effect::kControl) |
                                   Features::With(Effect::kWrites) | Features::With(ops::kAtomic) |
                                   Features::DialectOps();
  const Function& function = module_.functions[id];
  const Body& body = function.body;
  FunctionPlan& plan = At(id);
  plan.size = body.size();
  uint32_t depth = 0;
  for (uint32_t i = 0; i < body.size(); ++i) {
    const Op op = body.op(i);
    if (!kOfInterest.Has(op) || op == Op::kVar) continue;
    if (IsControl(op)) {
      depth += Is(op, ops::kOpens) - Is(op, ops::kCloses);
      plan.depth = std::max(plan.depth, depth);
      plan.returns_early |= (op == Op::kReturn || op == Op::kUnreachable) && depth != 0;
      plan.observable |= op == Op::kKill;
      continue;
    }
    const Instruction instruction = body[i];
    if (op == Op::kCall) {
      SummarizeCall(body, i, plan);
      const FunctionPlan& callee = At(instruction.callee());
      if (callee.inlined)
        plan.depth = std::max(plan.depth, depth + callee.depth + callee.returns_early);
      continue;
    }
    plan.written_spaces |= EffectsOf(module_, body, instruction).writes;
    if (op == Op::kStore && IsOwnMemory(module_.TypeOf(body, instruction.pointer()))) {
      bool is_exact = false;
      plan.writes.push_back(Locate(body, i, instruction.pointer(), is_exact));
      continue;
    }
    plan.observable = true;
    if (op != Op::kSpirv) continue;
    for (const Value operand : instruction.operands) Escape(body, operand, plan);
    plan.must_stay |=
        std::ranges::count(instruction.operands.subspan(1), MarkOperand(SpirvMark::kFunction)) != 0;
  }
  if (function.features.Intersects(Features::With(ops::kOpens))) plan.structure = Structure(body);
  plan.outer_writes = FindOuterWrites(body, plan.writes, layout_);
  if (!function.features.Intersects({Op::kLoop, Op::kLoopGuarded})) plan.writes = {};
}

void Plan::FindLocalStatics(std::span<const FunctionId> order) {
  const auto is_private = [&](GlobalId id) {
    return SpaceOf(module_.globals[id].type) == Space::kPrivate;
  };
  if (std::ranges::none_of(module_.live_globals, is_private)) return;

  // Whether each function's code ends up in one that is called.
  std::vector<bool> is_called(order.size());
  for (const FunctionId id : module_.exports) is_called[indices_.Get(id)] = true;
  for (size_t next = order.size(); next-- > 0;) {
    const FunctionPlan& plan = functions_[next];
    if (!is_called[next] && (plan.inlined || plan.call_count == 0)) continue;
    const Body& body = module_.functions[order[next]].body;
    for (uint32_t i = 0; i < body.size(); ++i) {
      if (body.op(i) == Op::kCall) is_called[indices_.Get(body[i].callee())] = true;
      for (const Value operand : body[i].operands) {
        if (operand.is_global()) escaping_statics_[operand.global()] = true;
      }
    }
  }
  for (const GlobalId id : module_.live_globals) {
    if (is_private(id) && !escaping_statics_.Get(id)) local_statics_.push_back(id);
  }
}

}  // namespace umber::core
