// What the lowering of all functions shares: types, globals, constants, and the functions that
// calls have reached.
#ifndef UMBER_HLSL_READER_LOWER_MODULE_LOWERING_H_
#define UMBER_HLSL_READER_LOWER_MODULE_LOWERING_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.h"
#include "core/ir/module.h"
#include "hlsl/reader/limits.h"
#include "hlsl/reader/lower/effects.h"
#include "hlsl/reader/lower/interface/globals.h"
#include "hlsl/reader/lower/interface/ir_types.h"
#include "hlsl/reader/program/program.h"

namespace umber::hlsl::reader {

class ConstantFolder;
class Signature;
struct ElementRange;

// The streams of the geometry shader that is being lowered. A stream's value is its position here.
struct Streams {
  Signature* outputs = nullptr;
  const ElementRange* vertices = nullptr;
  uint32_t count = 0;
};

class ModuleLowering {
 public:
  explicit ModuleLowering(Program& program);
  ~ModuleLowering();

  Program& program() const { return program_; }
  core::Module& ir() const { return program_.module; }
  Reporter& reporter() const { return program_.reporter; }
  IrTypes& types() { return types_; }
  // The external variables. Statics and groupshared variables are not among them.
  Globals& globals() { return globals_; }

  // The IR type of an HLSL type's values.
  TypeId TypeOf(const Type* type, TokenId token = TokenId::kNone) {
    return types_.ValueType(type, token);
  }

  // A ray query is returned through a parameter.
  TypeId ResultOf(const Function& function) {
    return function.type->Is(Object::kRayQuery) ? core::kVoid
                                                : TypeOf(function.type, function.token);
  }

  // It is a Folder.
  std::optional<ConstId> Fold(const Expr& expression);

  // Lowers a function and all that it reaches, so that the statics which they use are known. An
  // entry point's wrapper does this first. It then builds a core::Function with a FunctionLowering
  // (InitializeStatics, Call), and gives that to `ir().AddFunction`.
  FunctionId Reach(const Function& function, std::span<const TypeId> parameters);

  // What is lowered after this writes these streams, so it shares no code with what came before.
  void SetStreams(Streams streams) {
    streams_ = streams;
    last_instance_.clear();
  }
  const Streams& streams() const { return streams_; }

  // Likewise for a hull shader's spacing, which rounds its tessellation factors.
  void SetSpacing(std::optional<Mode> spacing) {
    spacing_ = spacing;
    last_instance_.clear();
  }
  std::optional<Mode> spacing() const { return spacing_; }

  // After the last entry point: lowers what the wrappers reached, reports recursion, puts the live
  // functions in order, and fills in each entry point's `functions` and adds to its `globals`.
  void Finish();
  // Drops the instructions whose results nothing uses.
  void EraseUnused();

  // The IR function whose parameters, `this` first, have these types. Its body comes later.
  FunctionId Instantiate(const Function& function, std::span<const TypeId> parameters);

  // The global with this one's type and built-in value, which is added if there is none.
  GlobalId SharedGlobal(const core::Global& global);

  // A static or groupshared variable.
  struct Static {
    Value value;  // A constant, or else the global that holds it.
    bool initialized_by_code = false;
    Value has_run = {};  // A global bool, which says so of a static local's initializer.
  };
  const Static& UseStatic(const Variable& variable);
  // The statics that an entry point must initialize, in order.
  std::vector<const Variable*> StaticsToInitialize() const;

  Effects& effects() { return effects_; }
  // Says that some instruction has a flag that must spread.
  void NoteMark(core::InstructionFlag flag) { marks_ |= flag; }

  // An entry point that may reach a rasterizer-ordered resource needs an interlock.
  void NoteAccess(Object object) { accesses_ordered_ |= IsRasterizerOrdered(object); }
  bool accesses_ordered() const { return accesses_ordered_; }

  // When the budget runs out, reports that at `token`, if there is one, and returns false.
  bool Spend(uint64_t units, std::optional<TokenId> token);
  // The same, for the instructions or declarations that each entry point looks through again.
  bool SpendOnScan(uint64_t items, TokenId token);

 private:
  struct Instance {
    const Function* function;
    std::span<const TypeId> parameters;
    FunctionId id;
    uint32_t previous;  // The same function's instance before it, plus one.
  };

  void UseStaticsWithEffects();
  void ListUses(core::EntryPoint& entry);
  void LowerPending();
  bool OrderFunctions();
  // spread_flags.cc
  void SpreadPrecise();
  void SpreadNonUniform();

  Program& program_;
  IrTypes types_;
  Globals globals_;
  Streams streams_;
  std::optional<Mode> spacing_;
  Effects effects_;
  std::unique_ptr<ConstantFolder> folder_;
  Budget budget_{MaxLoweringWork(program_.reporter.limits())};
  bool reported_exhaustion_ = false;
  uint8_t marks_ = 0;
  bool accesses_ordered_ = false;

  std::vector<Instance> instances_;
  size_t lowered_instances_ = 0;
  std::vector<uint32_t> last_instance_;  // By `Function::index`, plus one.
  std::vector<Static> statics_;          // By `Variable::index`.
  std::vector<const Variable*> unexplored_initializers_;
};

// Declares the globals, has each entry point and what that reaches lowered, and fills in the
// module's entry points. The program must be whole, and have no errors. This may report more.
void LowerEntryPoints(ModuleLowering& lowering);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_MODULE_LOWERING_H_
