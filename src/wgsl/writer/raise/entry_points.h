// Keeps the entry points that the options ask for, and refuses those that WGSL has no stage for.
#ifndef UMBER_WGSL_WRITER_RAISE_ENTRY_POINTS_H_
#define UMBER_WGSL_WRITER_RAISE_ENTRY_POINTS_H_

#include "core/pass/pipeline.h"

namespace umber::wgsl::writer {

void ChooseEntryPoints(core::PassContext& context);

inline constexpr core::Pass kEntryPoints = {.name = "EntryPoints", .run = ChooseEntryPoints};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_ENTRY_POINTS_H_
