// The passes that turn core IR into what the MSL printer accepts.
#ifndef UMBER_MSL_WRITER_RAISE_RAISE_H_
#define UMBER_MSL_WRITER_RAISE_RAISE_H_

#include "core/pass/pipeline.h"

namespace umber::msl::writer {

const core::Pipeline& RaisePipeline();

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_RAISE_RAISE_H_
