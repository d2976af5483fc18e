// The passes that turn core IR into what the SPIR-V emitter accepts.
#ifndef UMBER_SPIRV_WRITER_RAISE_RAISE_H_
#define UMBER_SPIRV_WRITER_RAISE_RAISE_H_

#include "core/pass/pipeline.h"

namespace umber::spirv::writer {

const core::Pipeline& RaisePipeline();

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_RAISE_RAISE_H_
