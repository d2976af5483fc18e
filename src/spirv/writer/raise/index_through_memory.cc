#include "spirv/writer/raise/index_through_memory.h"

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/transform/by_parts.h"

namespace umber::spirv::writer {
namespace {

class Spiller {
 public:
  explicit Spiller(core::PassContext& context) : module_(context.module), rewriter_(context) {}

  void Run(core::FunctionId id) {
    const core::Function& function = module_.functions[id];
    const core::Body& body = function.body;
    indexed_.assign(body.size(), false);
    variables_.resize(body.size());
    core::Features ops = {Op::kIndex};
    for (uint32_t i = 0; i < body.size(); ++i) {
      if (body.op(i) != Op::kIndex || !NeedsMemory(body, body[i])) continue;
      const Value base = body[i].base();
      if (!base.is_local()) continue;
      indexed_[base.local()] = true;
      if (body.op(base.local()) != Op::kParam) ops.Add(body.op(base.local()));
    }

    const auto store_parameters = [&](Rewriter& b) {
      for (uint32_t i = 0, count = function.parameter_count(); i < count; ++i) {
        if (indexed_[i]) variables_[i] = b.Var(body.type(i), Value::Local(i));
      }
    };
    const auto rule = [&](Rewriter& b, const Instruction& instruction) {
      return Rewrite(b, instruction);
    };
    rewriter_.Rewrite(id, ops, rule, store_parameters);
  }

 private:
  bool IsComposite(const core::Body& body, Value base) const {
    return module_.types[module_.TypeOf(body, base)].kind != TypeKind::kVector;
  }

  bool NeedsMemory(const core::Body& body, const Instruction& index) const {
    if (!IsComposite(body, index.base())) return false;
    const uint32_t count = module_.types[module_.TypeOf(body, index.base())].count;
    return !index.rhs().is_constant() || module_.constants[index.rhs().constant()].bits >= count;
  }

  Replacement Rewrite(Rewriter& b, const Instruction& instruction) {
    const uint32_t position = b.old_position();
    const bool replaces = instruction.op == Op::kIndex && IsComposite(b.body(), instruction.base());
    if (!replaces && !indexed_[position]) return kKeep;
    const Value result =
        replaces ? ReadElement(b, instruction) : b.AddAs(instruction.op, instruction);
    if (indexed_[position]) variables_[position] = b.Var(instruction.type, result);
    return result;
  }

  Value ReadElement(Rewriter& b, const Instruction& index) {
    const core::Body& old = b.old_function().body;
    const Instruction original = old[b.old_position()];
    if (!NeedsMemory(old, original)) return PartAt(b, index.base(), index.rhs());
    const Value base = original.base();
    const Value variable = base.is_local() ? variables_[base.local()] : TableOf(base.constant());
    return b.Load(b.Access(variable, index.rhs()));
  }

  Value TableOf(core::ConstId constant) {
    Value& table = tables_[constant];
    if (!table) {
      const TypeId type = module_.constants.TypeOf(constant);
      table =
          module_.AddGlobal({.type = PointerType(Space::kPrivate, type), .initializer = constant});
    }
    return table;
  }

  core::Module& module_;
  Rewriter rewriter_;
  // By position in the old body.
  std::vector<bool> indexed_;
  std::vector<Value> variables_;
  absl::flat_hash_map<core::ConstId, Value> tables_;
};

}  // namespace

void IndexThroughMemory(core::PassContext& context) {
  Spiller spiller(context);
  // The order of the new globals must not depend on the order in which helpers were made.
  context.module.live_functions = CalleesFirst(context.module);
  for (const core::FunctionId id : context.module.live_functions) {
    if (context.module.functions[id].features.Has(core::Trait::kCompositeIndex)) spiller.Run(id);
  }
}

}  // namespace umber::spirv::writer
