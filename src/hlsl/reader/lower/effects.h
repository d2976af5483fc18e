// What code may do, with all that it calls, judged from the checked program before it is lowered.
#ifndef UMBER_HLSL_READER_LOWER_EFFECTS_H_
#define UMBER_HLSL_READER_LOWER_EFFECTS_H_

#include <cstdint>
#include <vector>

#include "hlsl/reader/program/statement.h"

namespace umber::hlsl::reader {

class Effects {
 public:
  // Whether it has an atomic operation or a barrier.
  bool Synchronizes(const Function& function) { return (Of(function) & kSynchronizes) != 0; }
  // Whether a method may write to `this`.
  bool WritesObject(const Function& function) { return (Of(function) & kWritesObject) != 0; }
  // Whether evaluating it may change anything that outlasts it.
  bool MayChangeState(const Expr& expression);

 private:
  enum Bit : uint8_t {
    kSynchronizes = 1 << 0,
    kChangesState = 1 << 1,
    kWritesObject = 1 << 2,
    kStarted = 1 << 3,
    kFinished = 1 << 4,
    kWritesLocal = 1 << 5,  // A caller does not inherit it.
  };

  uint8_t Of(const Function& function);
  uint8_t& BitsOf(const Function& function);
  uint8_t Scan(const Stmt* statements, const Expr* expression);
  uint8_t OfNode(const Expr& expression);

  std::vector<uint8_t> bits_;  // By `Function::index`.
  std::vector<const Function*> unfinished_;
  std::vector<const Stmt*> statements_;
  std::vector<const Expr*> expressions_;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_EFFECTS_H_
