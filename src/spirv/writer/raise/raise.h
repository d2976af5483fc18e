// The passes that turn core IR into what the SPIR-V emitter accepts.
#ifndef UMBER_SPIRV_WRITER_RAISE_RAISE_H_
#define UMBER_SPIRV_WRITER_RAISE_RAISE_H_

#include "core/ir/pipeline.h"

namespace umber::spirv {

const core::Pipeline& RaisePipeline();

}  // namespace umber::spirv

#endif  // UMBER_SPIRV_WRITER_RAISE_RAISE_H_
