// The writer for each format. A build may leave any of them out.
#ifndef UMBER_API_WRITERS_H_
#define UMBER_API_WRITERS_H_

#include <string>
#include <string_view>

#include "base/diagnostics.h"
#include "core/ir/module.h"
#include "core/pass/pipeline.h"
#include "umber/options.h"
#include "umber/reflection.h"

namespace umber {

// Each function returns whether it succeeded.
struct Writer {
  std::string_view language;
  bool (*write)(const core::Module& frozen, const GenerateOptions&, Diagnostics&,
                std::string& bytes) = nullptr;
  // Describes the interface of what `write` gives. The context's module is an overlay.
  bool (*reflect)(core::PassContext&, Reflection&) = nullptr;
};

// Reports an error, and returns null, if this build has no writer for the format.
const Writer* FindWriter(Format format, Diagnostics& diagnostics);

}  // namespace umber

#endif  // UMBER_API_WRITERS_H_
