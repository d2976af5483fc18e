// SPIR-V has no matrix of integers, so one that a buffer stores row by row is declared as an array
// of its rows. Nothing can then point to a column. This pass reads and writes a column scalar by
// scalar, and gives each scalar's Access both of its indices, which the emitter swaps.
//
//   %c = Access %m, %i             %x = Load (Access %m, %i, 0u)
//   %v = Load %c             =>    %y = Load (Access %m, %i, 1u)
//                                  %v = Construct %x, %y
#ifndef UMBER_SPIRV_WRITER_RAISE_INTEGER_ROWS_H_
#define UMBER_SPIRV_WRITER_RAISE_INTEGER_ROWS_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

constexpr bool IsIntegerRows(const core::Type& type) {
  return type.array_of_columns() && type.Has(core::kHasRowMajor);
}

// Whether the Access's last two indices pick a scalar of such a matrix.
bool PicksFromIntegerRows(const core::Module& module, const core::Body& body,
                          const core::Instruction& access);

bool HasIntegerRows(const core::Module& module);
void ReachIntegerRowsByScalars(core::PassContext& context);

inline constexpr core::Pass kIntegerRows = {
    .name = "IntegerRows",
    .forbids = {core::Trait::kAggregateBufferCopy, core::Trait::kSharedPointerParameter},
    .run = ReachIntegerRowsByScalars,
    .is_needed = HasIntegerRows,
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_INTEGER_ROWS_H_
