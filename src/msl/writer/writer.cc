#include "msl/writer/writer.h"

namespace umber::msl::writer {

bool Write(const core::Module&, const GenerateOptions&, Diagnostics& diagnostics, std::string&) {
  diagnostics.Error({}, "MSL output is not implemented");
  return false;
}

bool Reflect(core::PassContext& context, Reflection&) {
  context.diagnostics.Error({}, "MSL output is not implemented");
  return false;
}

}  // namespace umber::msl::writer
