// Reads WGSL into core IR.
#ifndef UMBER_WGSL_READER_READER_H_
#define UMBER_WGSL_READER_READER_H_

#include "base/diagnostics.h"
#include "base/source.h"
#include "umber/options.h"

namespace umber::core {
class Module;
}  // namespace umber::core

namespace umber::wgsl::reader {

// Fills an empty module, whose names then point into the file's text. Returns false if there is a
// shader-creation error, and the module is then of no use.
bool Read(const SourceFile& file, const ReadOptions& options, core::Module& module,
          Diagnostics& diagnostics);

// Reads again a file that Read has accepted, and keeps the code that cannot be reached. The module
// is then not valid IR, and is fit only for finding what its entry points use.
bool ReadWithUnreachableCode(const SourceFile& file, const ReadLimits& limits, core::Module& module,
                             Diagnostics& diagnostics);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_READER_H_
