#include "hlsl/reader/lower/module_lowering.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "core/analysis/call_graph.h"
#include "hlsl/reader/lower/constant_folder.h"
#include "hlsl/reader/lower/function_lowering.h"
#include "hlsl/reader/lower/intrinsics/inline_spirv.h"

namespace umber::hlsl::reader {
namespace {

// Whether it has an operation that a writer may refuse in another stage, used or not.
bool MayNeedPixels(const core::Module& module, const core::Function& function) {
  using core::TextureSlot;
  if (!function.features.Intersects({Op::kTextureSample, Op::kTextureLoad})) return false;
  for (uint32_t i = 0; i < function.body.size(); ++i) {
    if (!IsTextureOp(function.body.op(i))) continue;
    const core::Instruction use = function.body[i];
    const bool finds_level = use.op == Op::kTextureSample && !use.slot(TextureSlot::kLevel) &&
                             !use.slot(TextureSlot::kDdx);
    const TypeId texture = module.TypeOf(function.body, use.slot(TextureSlot::kTexture));
    if (finds_level || module.types[texture].texture().subpass()) return true;
  }
  return false;
}

}  // namespace

ModuleLowering::ModuleLowering(Program& program)
    : program_(program),
      types_(program),
      globals_(program, types_),
      folder_(std::make_unique<ConstantFolder>(*this)) {}

ModuleLowering::~ModuleLowering() = default;

std::optional<ConstId> ModuleLowering::Fold(const Expr& expression) {
  if (expression.kind == ExprKind::kConstant) return expression.constant;
  const Value value = folder_->Fold(expression);
  return value ? std::optional(value.constant()) : std::nullopt;
}

bool ModuleLowering::Spend(uint64_t units, std::optional<TokenId> token) {
  if (budget_.Spend(units)) return true;
  if (token && !std::exchange(reported_exhaustion_, true)) {
    reporter().Error(
        *token, Concat("the shader is too complex: expanding its code exceeds the work limit of ",
                       budget_.limit()));
  }
  return false;
}

bool ModuleLowering::SpendOnScan(uint64_t items, TokenId token) {
  constexpr uint64_t kItemsInUnit = 32;
  return !ir().is_library || Spend(1 + items / kItemsInUnit, token);
}

FunctionId ModuleLowering::Instantiate(const Function& function,
                                       std::span<const TypeId> parameters) {
  if (last_instance_.empty()) last_instance_.resize(program_.functions.size());
  uint32_t& last = last_instance_[function.index];
  for (uint32_t next = last; next != 0; next = instances_[next - 1].previous) {
    const Instance& known = instances_[next - 1];
    // Only types from the source tell instances apart, but their combinations can be many.
    if (std::ranges::equal(known.parameters, parameters) || !Spend(1, function.token)) {
      return known.id;
    }
  }
  const FunctionId id = ir().AddFunction({});
  instances_.push_back({&function, program_.arena.Copy(parameters), id, last});
  last = static_cast<uint32_t>(instances_.size());
  return id;
}

GlobalId ModuleLowering::SharedGlobal(const core::Global& global) {
  for (const GlobalId id : ir().live_globals) {
    if (ir().globals[id].type == global.type && ir().globals[id].io.builtin == global.io.builtin)
      return id;
  }
  return ir().AddGlobal(global);
}

const ModuleLowering::Static& ModuleLowering::UseStatic(const Variable& variable) {
  if (statics_.empty()) statics_.resize(program_.globals.size());
  Static& known = statics_[variable.index];
  if (known.value) return known;
  if (IsSpirvVariable(variable)) known.value = DeclareSpirvVariable(*this, variable);
  if (known.value) return known;

  const TypeId type = TypeOf(variable.type, variable.token);
  const bool shared = variable.storage == Storage::kGroupShared;
  Value initial;
  if (!shared && variable.initializer != nullptr) {
    initial = folder_->Fold(*variable.initializer);
    // `(f(), 1)` has a constant value, but must still run.
    if (initial && effects_.MayChangeState(*variable.initializer)) initial = {};
    known.initialized_by_code = !initial;
  } else if (!shared && ir().types[type].constructible()) {
    initial = ir().constants.Zero(type);
  }
  if (initial && (!variable.written || variable.Has(kConst))) {
    known.value = initial;
    return known;
  }

  const Span span = reporter().SpanOf(variable.token);
  const Space space = shared ? Space::kWorkgroup : Space::kPrivate;
  known.value = ir().AddGlobal({variable.name, PointerType(space, type), span, initial});
  if (known.initialized_by_code && variable.storage == Storage::kStaticLocal) {
    known.has_run = ir().AddGlobal({ir().symbols.InternStable("initialized"),
                                    PointerType(space, core::kBool), span, ConstId::kFalse});
  } else if (known.initialized_by_code) {
    unexplored_initializers_.push_back(&variable);
  }
  return known;
}

std::vector<const Variable*> ModuleLowering::StaticsToInitialize() const {
  std::vector<const Variable*> variables;
  for (size_t i = 0; i < statics_.size(); ++i) {
    const bool runs_at_start = statics_[i].initialized_by_code && !statics_[i].has_run;
    if (runs_at_start) variables.push_back(program_.globals[i]);
  }
  return variables;
}

// Their initializers run even if nothing uses them.
void ModuleLowering::UseStaticsWithEffects() {
  for (const Variable* variable : program_.globals) {
    if (variable->storage == Storage::kStatic && variable->initializer != nullptr &&
        effects_.MayChangeState(*variable->initializer)) {
      UseStatic(*variable);
    }
  }
}

FunctionId ModuleLowering::Reach(const Function& function, std::span<const TypeId> parameters) {
  if (instances_.empty()) {
    folder_->TrustUnwrittenStatics();
    UseStaticsWithEffects();
  }
  const FunctionId id = Instantiate(function, parameters);
  LowerPending();
  return id;
}

void ModuleLowering::LowerPending() {
  constexpr uint32_t kTypicalInstructions = 64;
  constexpr size_t kRoomyFunctions = 4096;  // Unused room in very many would add up.
  while (lowered_instances_ < instances_.size() || !unexplored_initializers_.empty()) {
    core::Function result;
    if (lowered_instances_ < kRoomyFunctions) {
      result.body.Reserve(kTypicalInstructions, kTypicalInstructions);
    }
    FunctionLowering lowering(*this, result);
    if (lowered_instances_ == instances_.size()) {
      // This only finds what an initializer reaches. Its turn to run may come before another's.
      const Variable* variable = unexplored_initializers_.back();
      unexplored_initializers_.pop_back();
      lowering.At(variable->token);
      lowering.Evaluate(*variable->initializer);
      continue;
    }
    const Instance instance = instances_[lowered_instances_++];
    const Function& function = *instance.function;
    result.name = function.name;
    result.return_type = ResultOf(function);
    result.span = reporter().SpanOf(function.token);
    lowering.LowerBody(function, instance.parameters);
    if (instance.previous != 0 && !Spend(result.body.size(), function.token)) return;
    ir().functions.Replace(instance.id, std::move(result));
  }
}

// Lists the live functions, each after those that it calls. Reports recursion, and returns false.
bool ModuleLowering::OrderFunctions() {
  core::CallGraph graph(ir());
  ir().live_functions = graph.CalleesFirst();
  std::vector<bool> finished(ir().functions.size());
  for (const FunctionId id : ir().live_functions) {
    for (const FunctionId callee : graph.Callees(id)) {
      if (finished[Index(callee)]) continue;
      const Function& function = *std::ranges::find(instances_, callee, &Instance::id)->function;
      reporter().Error(function.token, Concat("'", ir().symbols[function.name],
                                              "' is recursive, which HLSL does not allow"));
      return false;
    }
    finished[Index(id)] = true;
  }
  return true;
}

// Adds the functions and globals that an entry point reaches to its lists.
void ModuleLowering::ListUses(core::EntryPoint& entry) {
  core::Reach reach = ReachOf(ir(), entry.function);
  uint64_t scanned = 0;
  for (const FunctionId id : reach.functions) scanned += ir().functions[id].body.size() + 8;
  SpendOnScan(scanned, TokenId::kNone);

  entry.functions = std::move(reach.functions);
  std::ranges::sort(entry.functions);
  std::vector<GlobalId>& globals = entry.globals;
  globals.insert(globals.end(), reach.globals.begin(), reach.globals.end());
  std::ranges::sort(globals);
  globals.erase(std::unique(globals.begin(), globals.end()), globals.end());
}

void ModuleLowering::Finish() {
  LowerPending();
  if (reporter().failed() || !OrderFunctions()) return;
  core::Module& module = ir();
  module.NoteLongVectors();
  module.IndexEntryPoints();
  if ((marks_ & core::kPrecise) != 0) SpreadPrecise();
  if ((marks_ & core::kNonUniform) != 0) SpreadNonUniform();
  for (core::EntryPoint& entry : module.entry_points) {
    if (!reporter().failed()) ListUses(entry);
  }
}

void ModuleLowering::EraseUnused() {
  for (const FunctionId id : ir().live_functions) {
    core::Function& function = ir().functions.Edit(id);
    if (program_.profile.kind == ShaderKind::kPixel || !MayNeedPixels(ir(), function))
      core::Builder(ir(), function).EraseUnused();
  }
}

}  // namespace umber::hlsl::reader
