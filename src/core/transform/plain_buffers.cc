#include "core/transform/plain_buffers.h"

#include "base/concat.h"
#include "base/id_table.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

GlobalId AddCounter(Module& module, GlobalId buffer) {
  const Global owner = module.globals[buffer];
  return module.AddGlobal(
      {.name = module.symbols.Intern(Concat(module.symbols[owner.name], "_counter")),
       .type = kCounterPointer,
       .span = owner.span,
       .binding = owner.resource.counter_binding});
}

}  // namespace

void MakeBuffersPlain(PassContext& context) {
  Module& module = context.module;
  IdTable<GlobalId, bool> is_plain;
  for (const GlobalId id : module.live_globals) {
    const Type type = module.types[Pointee(module.globals[id].type)];
    if (type.kind != TypeKind::kBufferHandle) continue;
    module.globals.Edit(id).type = type.contents_pointer();
    is_plain[id] = true;
  }

  // Until its contents or its counter is taken, the variable stands for the handle.
  IdTable<GlobalId, Value> counters;
  const auto rule = [&](Rewriter& b, const Instruction& instruction) -> Replacement {
    const Value buffer = instruction.operand();
    if (!buffer.is_global() || !is_plain.Get(buffer.global())) return kKeep;
    if (instruction.op == Op::kBufferCounter) {
      Value& counter = counters[buffer.global()];
      if (!counter) counter = AddCounter(module, buffer.global());
      return counter;
    }
    const bool is_handle = b.types()[instruction.type].kind == TypeKind::kBufferHandle;
    return is_handle || instruction.op == Op::kBufferContents ? Replacement(buffer) : kKeep;
  };
  RewriteFunctions(context, {Op::kLoad, Op::kLet, Op::kBufferContents, Op::kBufferCounter}, rule);
}

}  // namespace umber::core
