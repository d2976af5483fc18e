// FxcTables, which fxc.h describes.
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "core/transform/pass_tools.h"
#include "hlsl/writer/raise/fxc.h"

namespace umber::hlsl::writer {
namespace {

// Smaller tables are cheap in registers, and keep their names.
constexpr uint32_t kMinTableBytes = 1024;

// The contents of variables, by the word of each variable's Value.
using Tables = absl::flat_hash_map<uint32_t, Value>;

bool IsTable(const core::Module& module, Value value) {
  return value.is_constant() && module.types[module.TypeOfNonLocal(value)].size >= kMinTableBytes;
}

// Adds to `locals` the function's own tables. Removes from both maps each variable that the
// function does anything with but read.
void FindReadOnly(const core::Module& module, const core::Body& body, Tables& globals,
                  Tables& locals) {
  std::vector<Value> roots(body.size());
  const auto root_of = [&](Value value) { return value.is_local() ? roots[value.local()] : value; };
  for (uint32_t i = 0; i < body.size(); ++i) {
    const Instruction instruction = body[i];
    if (instruction.op == Op::kAccess) {
      roots[i] = root_of(instruction.base());
    } else if (instruction.op == Op::kVar && IsTable(module, instruction.optional_value())) {
      roots[i] = Value::Local(i);
      locals[roots[i].word()] = instruction.operand();
    } else if (instruction.op != Op::kLoad && !(globals.empty() && locals.empty())) {
      for (const Value operand : instruction.operands) {
        const Value root = root_of(operand);
        (root.is_global() ? globals : locals).erase(root.word());
      }
    }
  }
}

// Absent unless the pointer, of the old body, leads into one of the tables.
Value ReadTable(Rewriter& b, Value pointer, const Tables& globals, const Tables& locals) {
  const auto [root, indices] = ChainOf(b.old_function().body, pointer);
  const Tables& tables = root.is_global() ? globals : locals;
  const auto table = tables.find(root.word());
  if (table == tables.end()) return {};
  Value part = table->second;
  for (const Value index : indices) {
    const core::Type type = b.types()[b.TypeOf(part)];
    const uint32_t known = index.is_constant() ? NumberOf(b, index) : type.count;
    part = known < type.count ? b.Extract(part, known)
                              : b.Add(Op::kIndex, type.element, {part, b.Mapped(index)});
  }
  return part;
}

}  // namespace

void MakeTablesConstant(core::PassContext& context) {
  core::Module& module = context.module;
  Tables globals;
  for (const GlobalId id : module.live_globals) {
    const core::Global& global = module.globals[id];
    if (SpaceOf(global.type) == Space::kPrivate && IsTable(module, global.initializer)) {
      globals[Value(id).word()] = global.initializer;
    }
  }
  std::vector<Tables> locals(module.live_functions.size());
  for (size_t i = 0; i < locals.size(); ++i) {
    FindReadOnly(module, module.functions[module.live_functions[i]].body, globals, locals[i]);
  }

  Rewriter rewriter(context);
  for (size_t i = 0; i < locals.size(); ++i) {
    const bool has_variables = !globals.empty() || !locals[i].empty();
    const core::FunctionId id = module.live_functions[i];
    if (!has_variables && !module.functions[id].features.Has(Op::kLet)) continue;
    const auto rule = [&](Rewriter& b, const Instruction& read) -> Replacement {
      if (read.op == Op::kLet) {
        return IsTable(module, read.operand()) ? Replacement(read.operand()) : core::kKeep;
      }
      const Value pointer = b.old_function().body[b.old_position()].pointer();
      const Value value = ReadTable(b, pointer, globals, locals[i]);
      return value ? Replacement(value) : core::kKeep;
    };
    rewriter.Rewrite(
        id, has_variables ? core::Features{Op::kLet, Op::kLoad} : core::Features{Op::kLet}, rule);
    if (has_variables) Builder(module, module.functions.Edit(id)).EraseUnused();
  }
  std::erase_if(module.live_globals,
                [&](GlobalId id) { return globals.contains(Value(id).word()); });
}

}  // namespace umber::hlsl::writer
