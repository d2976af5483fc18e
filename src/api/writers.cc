#include "api/writers.h"

#include "base/concat.h"
#include "base/id.h"
#include "glsl/writer/writer.h"
#include "hlsl/writer/writer.h"
#include "msl/writer/writer.h"
#include "spirv/writer/writer.h"
#include "wgsl/writer/writer.h"

namespace umber {
namespace {

// The functions of a writer that the build leaves out never reach the linker.
consteval Writer IfBuilt(bool is_built, Writer writer) {
  return is_built ? writer : Writer{writer.language};
}

// By Format. The build defines each macro as 1 or 0.
constexpr Writer kWriters[] = {
    IfBuilt(UMBER_SPIRV_WRITER, {"SPIR-V", spirv::writer::Write, spirv::writer::Reflect}),
    IfBuilt(UMBER_HLSL_WRITER, {"HLSL", hlsl::writer::Write, hlsl::writer::Reflect}),
    IfBuilt(UMBER_HLSL_WRITER, {"HLSL", hlsl::writer::Write, hlsl::writer::Reflect}),
    IfBuilt(UMBER_WGSL_WRITER, {"WGSL", wgsl::writer::Write, wgsl::writer::Reflect}),
    IfBuilt(UMBER_MSL_WRITER, {"MSL", msl::writer::Write, msl::writer::Reflect}),
    IfBuilt(UMBER_GLSL_WRITER, {"GLSL", glsl::writer::Write, glsl::writer::Reflect}),
};
static_assert(std::size(kWriters) == Index(Format::kGlsl) + 1);

}  // namespace

const Writer* FindWriter(Format format, Diagnostics& diagnostics) {
  const Writer* writer = Index(format) < std::size(kWriters) ? &kWriters[Index(format)] : nullptr;
  if (writer != nullptr && writer->write != nullptr) return writer;
  diagnostics.Error({}, writer == nullptr
                            ? "unknown output format"
                            : Concat("this build of Umber has no ", writer->language, " writer"));
  return nullptr;
}

}  // namespace umber
