#include "umber/umber.h"

#include <utility>

#include "base/diagnostics.h"
#include "base/source.h"
#include "core/ir/module.h"
#include "core/ir/text.h"
#include "core/ir/validator.h"
#include "hlsl/writer/writer.h"
#include "spirv/writer/writer.h"
#include "wgsl/reader/reader.h"

namespace umber {
namespace {

// Never reports a failure without a reason.
Status StatusOf(bool succeeded, Diagnostics& diagnostics) {
  if (!succeeded && !diagnostics.failed()) diagnostics.InternalError("a stage failed silently");
  if (diagnostics.failed_internally()) return Status::kInternalError;
  return diagnostics.failed() ? Status::kBadInput : Status::kOk;
}

bool ReadAndCheck(const SourceFile& file, const ReadOptions& options, core::Module& module,
                  Diagnostics& diagnostics) {
  if (!wgsl::Read(file, module, diagnostics, options.observer)) return false;
  if (options.observer.on_ir) options.observer.on_ir("Read", core::ToText(module));
  if (core::kAlwaysValidate || options.validate_ir) {
    const std::string fault = core::Validate(module);
    if (!fault.empty()) diagnostics.InternalError("invalid IR after reading: " + fault);
  }
  return true;
}

}  // namespace

struct Shader::Data {
  Sources sources;  // The module's names point into these.
  core::Module module;
};

Shader::Shader(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

ReadResult Shader::ReadWgsl(std::string source, const ReadOptions& options) {
  auto data = std::make_shared<Data>();
  const SourceFile& file = data->sources.Add(options.file_name, std::move(source));
  Diagnostics diagnostics(data->sources);

  ReadResult result;
  result.status = StatusOf(ReadAndCheck(file, options, data->module, diagnostics), diagnostics);
  result.diagnostics = diagnostics.Take();
  if (result.status == Status::kOk) result.shader = Shader(std::move(data));
  return result;
}

std::vector<std::string> Shader::EntryPointNames() const {
  std::vector<std::string> names;
  names.reserve(data_->module.entry_points.size());
  for (const core::EntryPoint& entry_point : data_->module.entry_points) {
    names.emplace_back(data_->module.symbols[entry_point.name]);
  }
  return names;
}

Output Shader::Generate(const GenerateOptions& options) const {
  Diagnostics diagnostics(data_->sources);
  Output output;
  bool succeeded = false;
  switch (options.format) {
    case Format::kSpirv:
      succeeded = spirv::Write(data_->module, options, diagnostics, output.bytes);
      break;
    case Format::kHlsl:
    case Format::kHlslFxc:
      succeeded = hlsl::Write(data_->module, options, diagnostics, output.bytes);
      break;
  }
  output.status = StatusOf(succeeded, diagnostics);
  output.diagnostics = diagnostics.Take();
  if (output.status != Status::kOk) output.bytes.clear();
  return output;
}

std::string Shader::ToTextIr() const { return core::ToText(data_->module); }

std::string_view Version() { return "0.1.0"; }

}  // namespace umber
