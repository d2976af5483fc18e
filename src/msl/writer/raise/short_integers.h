// C++ does arithmetic on a 16-bit scalar as an int, which neither wraps at 16 bits nor keeps the
// type, and a vector's shift counts must be as wide as it is. So these work in 32 bits, and a
// vector of 64-bit integers is shifted by its components.
//
//   %c: u16 = Add %a, %b   =>   %c: u16 = Convert (Add (Convert %a), (Convert %b))
#ifndef UMBER_MSL_WRITER_RAISE_SHORT_INTEGERS_H_
#define UMBER_MSL_WRITER_RAISE_SHORT_INTEGERS_H_

#include "core/pass/pipeline.h"

namespace umber::msl::writer {

void WidenShortIntegers(core::PassContext& context);

inline constexpr core::Pass kShortIntegers = {
    .name = "MslShortIntegers",
    .run = WidenShortIntegers,
    // WGSL has no such types.
    .is_needed = [](const core::Module& module) { return module.resources_are_values; },
};

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_RAISE_SHORT_INTEGERS_H_
