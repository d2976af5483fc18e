// The extension that each capability comes from.
#ifndef UMBER_SPIRV_WRITER_EXTENSIONS_H_
#define UMBER_SPIRV_WRITER_EXTENSIONS_H_

#include <optional>
#include <spirv/unified1/spirv.hpp11>
#include <string_view>

#include "umber/options.h"

namespace umber::spirv::writer {

struct Extension {
  spv::Capability capability;
  std::string_view name;
  std::optional<SpirvVersion> core_since = {};
  SpirvVersion least_version = SpirvVersion::k1_0;
  std::string_view older_name = {};  // Of an extension that will do as well.
};

// Null if every version has the capability.
const Extension* FindExtension(spv::Capability capability);

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_EXTENSIONS_H_
