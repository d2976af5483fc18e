// Decides where a function's instructions go in HLSL text: which become statements, which nest in
// their one user's expression, and what form each loop takes.
//
// An instruction nests only if that cannot change its result. It stays in its block, and a read
// never moves past a write. HLSL leaves the order within an expression open, so an expression
// holds no write but its outermost call.
#ifndef UMBER_HLSL_WRITER_SCHEDULE_H_
#define UMBER_HLSL_WRITER_SCHEDULE_H_

#include <cstdint>
#include <vector>

#include "base/id_table.h"
#include "core/ir/module.h"

namespace umber::hlsl::writer {

enum class Placement : uint8_t {
  kUnused,     // Not printed.
  kNested,     // Printed at each use: once, unless it is a pointer.
  kAlias,      // A texture or a sampler, which goes by the name of `Slot::handle`.
  kStatement,  // Printed where it stands.
  kForInit,    // A Var that the next loop's header declares.
};

// Where a loop's continuing part goes.
enum class LoopForm : uint8_t {
  kTrailing,  // After the body, which has no `continue` to skip it.
  kFor,       // In the header.
  kGated,     // Before the body, under a flag that is false the first time.
};

struct Slot {
  // Of a value: the statement that evaluates it, if it nests.
  uint32_t root = 0;
  uint32_t last_use = 0;
  // Of an If, its EndIf. Of a Loop, its Continuing, or else its EndLoop. Of a Continuing, its
  // EndLoop.
  uint32_t partner = 0;
  core::Value handle;  // Of an alias: a global or a parameter.
  Placement placement = Placement::kUnused;
  LoopForm loop_form = LoopForm::kTrailing;
  uint8_t depth = 0;
  bool used = false;
  bool pinned = false;       // It must not nest.
  bool conditional = false;  // It would be on the right of `&&` or `||`.
  bool carried = false;      // A loop's body defines it, and the continuing part uses it.
};

class Schedule {
 public:
  explicit Schedule(const core::Module& module);

  // Replaces the slots with this function's. Its callees must have had their turn.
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

  // What an instruction tells the slots of its operands.
  struct Use {
    uint32_t root;
    uint32_t position;
    uint8_t depth;
    bool conditional;
    bool pins = false;
  };

  bool NestPlainValue(uint32_t position);
  bool IsPath(const core::Instruction& instruction) const;
  void ResolveAliases();
  void FollowControl(uint32_t position, core::Op op);
  void FinishLoop(uint32_t position);
  core::Effect EffectOf(const core::Instruction& instruction) const;
  Placement PlaceValue(uint32_t position, const core::Instruction& instruction,
                       core::Effect effect);
  bool CanNest(uint32_t position, core::Op op, core::Effect effect) const;
  bool IsForInit(uint32_t position) const;
  void NoteStatement(uint32_t position, const core::Instruction& instruction);
  void NoteUse(core::Value operand, const Use& use);
  void NoteUses(uint32_t position, const core::Instruction& instruction, core::Effect effect);

  const core::Module& module_;
  IdTable<core::FunctionId, bool> writes_;  // Whether a caller can see it change anything.
  std::vector<Slot> slots_;
  std::vector<Construct> open_;
  const core::Body* body_ = nullptr;

  // The function is walked backwards. Each of these is the nearest that follows.
  uint32_t next_control_ = 0;
  uint32_t next_write_ = 0;
  uint32_t next_statement_ = 0;
  uint32_t next_unfit_for_header_ = 0;
  std::vector<uint32_t> aliases_;
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_SCHEDULE_H_
