#include "wgsl/writer/writer.h"

namespace umber::wgsl::writer {

bool Write(const core::Module&, const GenerateOptions&, Diagnostics& diagnostics, std::string&) {
  diagnostics.Error({}, "WGSL output is not implemented");
  return false;
}

bool Reflect(core::PassContext& context, Reflection&) {
  context.diagnostics.Error({}, "WGSL output is not implemented");
  return false;
}

}  // namespace umber::wgsl::writer
