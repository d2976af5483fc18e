// Emits a function's control flow and follows WGSL's behaviour analysis. Statements that cannot
// be reached are checked like any others, and their IR is then dropped.
#ifndef UMBER_WGSL_READER_CHECK_CONTROL_FLOW_H_
#define UMBER_WGSL_READER_CHECK_CONTROL_FLOW_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/ir/builder.h"
#include "wgsl/reader/ir_names.h"

namespace umber::wgsl::reader {

// Code that is kept makes the IR invalid, and fit only for finding what a function uses.
enum class UnreachableCode : uint8_t { kDropped, kKept };

class ControlFlow {
 public:
  ControlFlow(core::Builder& ir, UnreachableCode unreachable)
      : ir_(ir), unreachable_(unreachable) {}

  void BeginFunction() { block_ = {}; }
  // Returns whether control can reach the closing brace.
  bool EndFunction();

  // Where each run of statements that cannot be reached starts.
  std::span<const SourceOffset> unreachable_starts() const { return unreachable_starts_; }

  void Return(Value value);
  void Break();
  void Continue();

  void If(Value condition);
  void Else();
  void EndIf();

  void Loop(uint8_t flags);
  // A While or a BreakIf.
  void ConditionalBreak(Op op, Value condition);
  void Continuing();
  // Returns whether anything leaves the loop.
  bool EndLoop();

  void Switch(Value selector);
  void Case(std::span<const Value> selectors, bool is_default);
  void EndSwitch();

 private:
  // The ways in which control can leave a statement.
  enum Behavior : uint8_t { kNext = 1, kReturn = 2, kBreak = 4, kContinue = 8 };

  struct Block {
    uint8_t behaviors = kNext;
    uint32_t reachable_end = 0;  // Once it lacks kNext: where its unreachable instructions start.
  };

  struct Construct {
    Block outer;
    uint8_t behaviors = 0;     // Of the parts that have ended.
    uint32_t second_part = 0;  // Where what follows its first part starts, once that has ended.
  };

  void Follow(uint8_t behaviors);
  void DropFrom(uint32_t position);
  void Begin();
  bool NoteUnreachableEnd();
  uint8_t EndBlock();
  void BeginNextPart();
  void End(Op op, uint8_t behaviors);

  core::Builder& ir_;
  UnreachableCode unreachable_;
  Block block_;
  std::vector<Construct> constructs_;
  std::vector<SourceOffset> unreachable_starts_;
};

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_CHECK_CONTROL_FLOW_H_
