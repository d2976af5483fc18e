// The passes that turn core IR into what the WGSL printer accepts.
#ifndef UMBER_WGSL_WRITER_RAISE_RAISE_H_
#define UMBER_WGSL_WRITER_RAISE_RAISE_H_

#include "core/pass/pipeline.h"

namespace umber::wgsl::writer {

// For IR that is just as the WGSL reader built it, and so needs next to nothing.
const core::Pipeline& DirectPipeline();
// For any other.
const core::Pipeline& RaisePipeline();
// For a raised module with a barrier that WGSL's uniformity analysis would refuse.
const core::Pipeline& BarrierPipeline();

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_RAISE_RAISE_H_
