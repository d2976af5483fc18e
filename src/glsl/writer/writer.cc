#include "glsl/writer/writer.h"

namespace umber::glsl::writer {

bool Write(const core::Module&, const GenerateOptions&, Diagnostics& diagnostics, std::string&) {
  diagnostics.Error({}, "GLSL output is not implemented");
  return false;
}

bool Reflect(core::PassContext& context, Reflection&) {
  context.diagnostics.Error({}, "GLSL output is not implemented");
  return false;
}

}  // namespace umber::glsl::writer
