#include "api/writers.h"

#include "base/concat.h"

// The build defines each of these as 1 if it has the writer.
#if UMBER_SPIRV_WRITER
#include "spirv/writer/writer.h"
#endif
#if UMBER_HLSL_WRITER
#include "hlsl/writer/writer.h"
#endif
#if UMBER_WGSL_WRITER
#include "wgsl/writer/writer.h"
#endif
#if UMBER_MSL_WRITER
#include "msl/writer/writer.h"
#endif
#if UMBER_GLSL_WRITER
#include "glsl/writer/writer.h"
#endif

namespace umber {
namespace {

#if UMBER_SPIRV_WRITER
constexpr Writer kSpirvWriter = {"SPIR-V", spirv::writer::Write, spirv::writer::Reflect};
#else
constexpr Writer kSpirvWriter = {"SPIR-V"};
#endif

#if UMBER_HLSL_WRITER
constexpr Writer kHlslWriter = {"HLSL", hlsl::writer::Write, hlsl::writer::Reflect};
#else
constexpr Writer kHlslWriter = {"HLSL"};
#endif

#if UMBER_WGSL_WRITER
constexpr Writer kWgslWriter = {"WGSL", wgsl::writer::Write, wgsl::writer::Reflect};
#else
constexpr Writer kWgslWriter = {"WGSL"};
#endif

#if UMBER_MSL_WRITER
constexpr Writer kMslWriter = {"MSL", msl::writer::Write, msl::writer::Reflect};
#else
constexpr Writer kMslWriter = {"MSL"};
#endif

#if UMBER_GLSL_WRITER
constexpr Writer kGlslWriter = {"GLSL", glsl::writer::Write, glsl::writer::Reflect};
#else
constexpr Writer kGlslWriter = {"GLSL"};
#endif

const Writer* WriterOf(Format format) {
  switch (format) {
    case Format::kSpirv: return &kSpirvWriter;
    case Format::kHlsl:
    case Format::kHlslFxc: return &kHlslWriter;
    case Format::kWgsl: return &kWgslWriter;
    case Format::kMsl: return &kMslWriter;
    case Format::kGlsl: return &kGlslWriter;
  }
  return nullptr;
}

}  // namespace

const Writer* FindWriter(Format format, Diagnostics& diagnostics) {
  const Writer* writer = WriterOf(format);
  if (writer != nullptr && writer->write != nullptr) return writer;
  diagnostics.Error({}, writer == nullptr
                            ? "unknown output format"
                            : Concat("this build of Umber has no ", writer->language, " writer"));
  return nullptr;
}

}  // namespace umber
