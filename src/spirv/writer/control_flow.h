// Turns the IR's structure markers into blocks, merges and branches.
#ifndef UMBER_SPIRV_WRITER_CONTROL_FLOW_H_
#define UMBER_SPIRV_WRITER_CONTROL_FLOW_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/ir/module.h"
#include "spirv/writer/phis.h"

namespace umber::spirv::writer {

// For one function at a time.
class ControlFlow {
 public:
  ControlFlow(const core::Module& module, Declarations& declarations, Sections& out, Words& code,
              std::vector<Id>& locals, const GenerateOptions& options)
      : module_(module),
        declarations_(declarations),
        out_(out),
        code_(code),
        locals_(locals),
        economizes_(options.optimization == Optimization::kOn && !options.debug.any()),
        is_guarded_(options.robustness) {}

  // The caller writes the first block's label.
  void BeginFunction(const core::Body& body, Id label);
  // Of a marker or a jump. Returns its result, if it has one.
  Id Emit(const Instruction& instruction, uint32_t position);
  // The variable at this position stands for a phi of the next construct.
  void AddPhi(uint32_t position) { next_phis_.AddVariable(position); }
  // After an instruction that ends its block, though the IR goes on.
  void ResumeUnreached();

  // The label of the open block, or 0 after a jump.
  Id block() const { return block_; }
  bool in_loop() const { return loop_ != 0; }

 private:
  // An `if`, loop or switch that is still open.
  struct Construct {
    Id merge;
    Id header = 0;
    Id next = 0;  // A loop's continue target, or the case that a fallthrough goes to.
    // Where in the code its OpBranchConditional or OpSwitch is, or its OpLoopMerge.
    uint32_t branch = 0;
    uint32_t outer_loop = 0;
    uint32_t outer_breakable = 0;
    uint32_t first_case = 0;  // Its part of `cases_`.
    uint32_t position = 0;    // Of its first marker.
    bool header_is_reached = false;
    bool merge_is_reached = false;
    bool next_is_reached = false;
    bool has_continue = false;
    bool in_last_part = false;
    Id yields[4] = {};  // The value and the block, for each branch of an `if`.
    Phis phis = {};
  };

  Id IdOf(Value value) {
    return value.is_local() ? locals_[value.local()] : declarations_.Constant(value.constant());
  }
  Phis::Output PhiOutput() { return {*body_, locals_, code_, declarations_, out_, is_guarded_}; }

  Construct& Open(Op op);
  void Close();
  void Label(Id label);
  void AddEdge(Construct& target, core::Flags place, Id block);
  void Jump(Id label);
  void JumpTo(Construct& target, core::Flags place);
  bool SkipsEmptyBranch(Id label);
  void BeginIf(const Instruction& instruction);
  void BeginElse();
  Id EndIf(TypeId type);
  void BeginLoop();
  bool StartsWithTest() const;
  void AddLoopMerge(Construct& loop);
  void While(Id condition);
  void BeginContinuing();
  void EndLoop(Id exit_condition);
  void BeginSwitch(const Instruction& instruction);
  void BeginCase(const Instruction& instruction);
  void EndSwitch();
  void EmitExit(const Instruction& instruction);

  const core::Module& module_;
  Declarations& declarations_;
  Sections& out_;
  Words& code_;
  std::vector<Id>& locals_;
  const bool economizes_;  // It leaves out the blocks that it can.
  const bool is_guarded_;

  const core::Body* body_ = nullptr;
  uint32_t position_ = 0;
  Id block_ = 0;
  bool is_reached_ = true;
  Id plain_block_ = 0;         // The latest block of a loop's body that is no merge block.
  uint32_t branch_start_ = 0;  // Where in the code the latest branch of an `if` starts.
  std::vector<Construct> constructs_;
  // Indices in `constructs_`, from 1.
  uint32_t loop_ = 0;
  uint32_t breakable_ = 0;
  std::vector<uint32_t> cases_;  // The words of each open OpSwitch.
  Phis next_phis_;
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_CONTROL_FLOW_H_
