#include "umber/umber_c.h"

#include <utility>

#include "api/c/options.h"
#include "api/c/result.h"
#include "umber/utf16.h"

struct umber_shader {  // NOLINT(readability-identifier-naming)
  umber::Shader shader;
};

namespace umber {
namespace {

const umber_options& OrDefaults(const umber_options* options, const umber_options& defaults) {
  return options != nullptr ? *options : defaults;
}

const umber_result* FinishReading(ReadResult read, umber_shader** shader) {
  Reflection summary;
  *shader = nullptr;
  if (read.shader) {
    for (EntryPointSummary& entry : read.shader->EntryPoints()) {
      summary.entry_points.push_back({std::move(entry)});
    }
    *shader = new umber_shader{std::move(*read.shader)};
  }
  return MakeResult(ReflectResult{read.status, std::move(summary), std::move(read.diagnostics)});
}

}  // namespace
}  // namespace umber

// It views a literal.
const char* umber_version() { return umber::Version().data(); }

void umber_to_utf16(const char* source, size_t size, const umber_diagnostic* diagnostic,
                    uint32_t* offset, uint32_t* length, uint32_t* column) {
  const umber::Utf16Range range = umber::ToUtf16(
      {source, size},
      {.offset = diagnostic->offset, .length = diagnostic->length, .line = diagnostic->line});
  *offset = range.offset;
  *length = range.length;
  *column = range.column;
}

const umber_result* umber_read_wgsl(const char* source, size_t size, const umber_options* options,
                                    umber_shader** shader) {
  const umber::ReadOptions read = options != nullptr ? options->wgsl : umber::ReadOptions();
  return umber::FinishReading(umber::Shader::ReadWgsl({source, size}, read), shader);
}

const umber_result* umber_read_hlsl(const char* source, size_t size, const umber_options* options,
                                    umber_shader** shader) {
  return umber::FinishReading(
      umber::Shader::ReadHlsl({source, size}, umber::OrDefaults(options, {}).hlsl), shader);
}

const umber_result* umber_reflect(const umber_shader* shader, const umber_options* options) {
  return umber::MakeResult(shader->shader.Reflect(umber::OrDefaults(options, {}).generate));
}

const umber_result* umber_reflect_module(const umber_shader* shader) {
  return umber::MakeResult(shader->shader.ReflectModule());
}

const umber_result* umber_generate(const umber_shader* shader, const umber_options* options) {
  return umber::MakeResult(shader->shader.Generate(umber::OrDefaults(options, {}).generate));
}

const umber_result* umber_preprocess_hlsl(const char* source, size_t size,
                                          const umber_options* options) {
  return umber::MakeResult(
      umber::PreprocessHlsl({source, size}, umber::OrDefaults(options, {}).hlsl));
}

void umber_shader_destroy(umber_shader* shader) { delete shader; }
