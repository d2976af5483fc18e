// Reads HLSL into core IR: preprocess, parse, check, and lower what the entry points reach.
#ifndef UMBER_HLSL_READER_READER_H_
#define UMBER_HLSL_READER_READER_H_

#include <string>

#include "base/diagnostics.h"
#include "core/ir/module.h"
#include "hlsl/reader/abi.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {

// `sources` receives the files, and must outlive the module. Returns whether there were no errors.
bool Read(std::string source, const HlslReadOptions& options, Sources& sources,
          core::Module& module, Settled& settled, Diagnostics& diagnostics);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_READER_H_
