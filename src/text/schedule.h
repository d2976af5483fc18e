// Decides where a function's instructions go in text: which become statements, which nest in the
// expression of their only user, and what form each loop takes. It walks the body once, backwards,
// and rewrites nothing.
//
// An instruction nests only if that cannot change its result. It stays in its block, and a read
// never moves past a write. C-like languages leave the order within an expression open, so only an
// expression's outermost call may write.
#ifndef UMBER_TEXT_SCHEDULE_H_
#define UMBER_TEXT_SCHEDULE_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/id_table.h"
#include "core/ir/module.h"

namespace umber::text {

enum class Placement : uint8_t {
  kUnused,     // It is not printed.
  kNested,     // It is printed at each use. Only a pointer or a load can have several.
  kAlias,      // It is a texture or a sampler, which goes by the name of `Slot::handle`.
  kStatement,  // It is printed where it stands.
  kForInit,    // It is a Var that the next loop's header declares.
};

// Where a loop's continuing part goes.
enum class LoopForm : uint8_t {
  kTrailing,  // After the body, which has no `continue` to skip it.
  kFor,       // In the header.
  kGated,     // Before the body, under a flag that is false the first time.
};

// What holds of the place in a statement where a value would nest.
enum Surrounding : uint8_t {
  kConditional = 1 << 0,  // It is on the right of `&&` or `||`.
  kInPrecise = 1 << 1,    // It initializes a `precise` variable, which makes it precise too.
};

// The plan for one instruction.
struct Slot {
  bool stands_alone() const {
    return placement == Placement::kStatement || placement == Placement::kForInit;
  }

  // An If's partner is its EndIf, and a Continuing's is its EndLoop. A Loop's is its Continuing if
  // it has one, and otherwise its EndLoop.
  uint32_t partner = 0;
  core::Value handle;  // The global or parameter that an alias stands for.
  Placement placement = Placement::kUnused;
  LoopForm loop_form = LoopForm::kTrailing;
  bool is_compound = false;  // It is a Store whose value is an operator on what it replaces.
  bool carried = false;      // A loop's body defines it, and the continuing part uses it.

  // These come from the places that use the value.
  uint32_t root = 0;  // The statement that evaluates it, if it nests.
  uint32_t last_use = 0;
  uint32_t last_root = 0;  // The last statement that evaluates it. All ones if a use pins it.
  uint8_t depth = 0;
  uint8_t surroundings = 0;
  bool used = false;
  bool pinned = false;  // It must not nest.
};

// What the schedule knows of a target. A writer makes one at compile time.
struct ScheduleRules {
  // These name a place, and so are printed at each use.
  static constexpr core::Features kPaths = {core::Op::kAccess,         core::Op::kAccessGuarded,
                                            core::Op::kBufferContents, core::Op::kBufferCounter,
                                            core::Op::kBufferView,     core::Op::kBufferArrayView,
                                            core::Op::kBufferNarrow,   core::Op::kTexelPointer};

  constexpr ScheduleRules(std::span<const core::OpInfo> dialect,
                          bool (*needs_statement)(const core::Instruction&))
      : needs_statement(needs_statement) {
    using enum core::Op;
    constexpr core::Features kSpecial =
        kPaths | core::Features{kParam, kVar, kLet, kCall, kAnd, kOr};
    plain_effects.fill(core::Effect::kControl);
    for (uint32_t i = 0; i < core::kCoreOpCount + dialect.size(); ++i) {
      const auto op = static_cast<core::Op>(i);
      const core::Effect effect =
          (i < core::kCoreOpCount ? core::kCoreOps[i] : dialect[i - core::kCoreOpCount]).effect;
      const bool only_reads = effect == core::Effect::kPure || effect == core::Effect::kReads;
      if (only_reads && !kSpecial.Has(op) && !needs_statement({op, 0, core::kF32, {}})) {
        plain_effects[i] = effect;
      }
    }
  }

  // Says whether the target has no expression for a value, as when it comes through an `out`
  // parameter. Among scalars, vectors and matrices, the answer may depend only on the opcode.
  bool (*needs_statement)(const core::Instruction&);
  // The effect of each operation that needs no special treatment, and kControl for the others.
  std::array<core::Effect, core::kOpCount> plain_effects = {};

  // A loop can end with a continuing part, so none is gated. A `for` has only one step.
  bool has_continuing = false;
  bool has_compound_assignment = false;  // The printer heeds Slot::is_compound.
  bool aggregates_are_expressions = false;
  bool repeats_loads = false;  // Reading a variable again is plainer than naming what was read.
};

class Schedule {
 public:
  Schedule(const core::Module& module, const ScheduleRules& rules);

  // Replaces the slots with this function's. Its callees must have been planned.
  void Plan(core::FunctionId id);

  const Slot& operator[](uint32_t position) const { return slots_[position]; }

 private:
  // An `if`, a switch or a loop around the current instruction.
  struct Construct {
    uint32_t end = 0;
    uint32_t continuing = 0;  // Zero if there is none.
    uint32_t loop = 0;        // The innermost loop's place in `open_`.
    bool has_continue = false;
    bool fits_header = false;
  };

  bool NestPlainValue(uint32_t position);
  bool UpdatesInPlace(uint32_t position, const core::Instruction& load) const;
  bool MayRepeat(uint32_t position, const core::Instruction& instruction) const;
  bool IsPath(const core::Instruction& instruction) const;
  void ResolveAliases();
  void FollowControl(uint32_t position, core::Op op);
  void FinishLoop(uint32_t position);
  core::Effect EffectOf(const core::Instruction& instruction) const;
  Placement PlaceValue(uint32_t position, const core::Instruction& instruction,
                       core::Effect effect);
  bool CanNest(uint32_t position, const core::Instruction& instruction, core::Effect effect) const;
  bool IsForInit(uint32_t position) const;
  void NoteStatement(uint32_t position, const core::Instruction& instruction);
  void NoteUses(uint32_t position, const core::Instruction& instruction, core::Effect effect);

  const core::Module& module_;
  const ScheduleRules& rules_;
  IdTable<core::FunctionId, bool> writes_;  // Whether a caller can see it change anything.
  std::vector<Slot> slots_;
  std::vector<Construct> open_;
  const core::Body* body_ = nullptr;

  // The function is walked backwards. Each of these is the nearest that follows.
  uint32_t next_control_ = 0;
  uint32_t next_write_ = 0;
  uint32_t next_statement_ = 0;
  uint32_t next_unfit_for_header_ = 0;
  uint32_t steps_ = 0;  // The statements up to the next EndLoop.
  std::vector<uint32_t> aliases_;
};

}  // namespace umber::text

#endif  // UMBER_TEXT_SCHEDULE_H_
