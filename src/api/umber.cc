#include "umber/umber.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "base/budget.h"
#include "base/concat.h"
#include "base/diagnostics.h"
#include "base/source.h"
#include "core/ir/module.h"
#include "core/ir/text/text.h"
#include "core/ir/validator.h"
#include "core/reflect/reflect.h"
#include "core/reflect/workgroup.h"
#include "core/workarounds/workarounds.h"
#include "glsl/writer/writer.h"
#include "hlsl/reader/reader.h"
#include "hlsl/writer/writer.h"
#include "msl/writer/writer.h"
#include "spirv/writer/writer.h"
#include "wgsl/reader/reader.h"
#include "wgsl/writer/writer.h"

namespace umber {

using HlslSettings = hlsl::reader::Settled;

namespace {

// Each function returns whether it succeeded.
struct Writer {
  std::string_view language;
  bool (*write)(const core::Module& frozen, const GenerateOptions&, Diagnostics&,
                std::string& bytes) = nullptr;
  // Describes the interface of what `write` gives. The context's module is an overlay.
  bool (*reflect)(core::PassContext&, Reflection&) = nullptr;
  // If `reflect` raises HLSL all the way, this writes the module that it leaves.
  bool (*write_raised)(core::PassContext&, std::string& bytes) = nullptr;
};

// The functions of a writer that the build leaves out never reach the linker.
consteval Writer IfBuilt(bool is_built, Writer writer) {
  return is_built ? writer : Writer{writer.language};
}

// By Format. The build defines each macro as 1 or 0.
constexpr Writer kWriters[] = {
    IfBuilt(UMBER_SPIRV_WRITER,
            {"SPIR-V", spirv::writer::Write, spirv::writer::Reflect, spirv::writer::WriteRaised}),
    IfBuilt(UMBER_HLSL_WRITER, {"HLSL", hlsl::writer::Write, hlsl::writer::Reflect}),
    IfBuilt(UMBER_HLSL_WRITER, {"HLSL", hlsl::writer::Write, hlsl::writer::Reflect}),
    IfBuilt(UMBER_WGSL_WRITER, {"WGSL", wgsl::writer::Write, wgsl::writer::Reflect}),
    IfBuilt(UMBER_MSL_WRITER, {"MSL", msl::writer::Write, msl::writer::Reflect}),
    IfBuilt(UMBER_GLSL_WRITER, {"GLSL", glsl::writer::Write, glsl::writer::Reflect}),
};
static_assert(std::size(kWriters) == Index(Format::kGlsl) + 1);

// Never reports a failure without a reason.
Status StatusOf(bool succeeded, Diagnostics& diagnostics) {
  if (!succeeded && !diagnostics.failed()) diagnostics.InternalError("a stage failed silently");
  if (diagnostics.failed_internally()) return Status::kInternalError;
  return diagnostics.failed() ? Status::kBadInput : Status::kOk;
}

// HLSL promises no guards, and its SPIR-V settings were fixed as it was read.
GenerateOptions ForHlsl(GenerateOptions options, const HlslSettings& hlsl) {
  options.robustness = false;
  options.zero_workgroup_memory = false;
  options.spirv = hlsl.spirv;
  options.spirv.depth_range_offset.reset();
  options.spirv.static_sampler_textures.clear();
  // A debugger cannot show the variables that the optimizer turns into values.
  if (options.optimization == Optimization::kAuto && options.format == Format::kSpirv &&
      !options.debug.variables) {
    options.optimization = Optimization::kOn;
  }
  return options;
}

GenerateOptions Unobserved(GenerateOptions options) {
  options.observer = {};
  return options;
}

// Returns why the options cannot go together, or an empty string.
std::string_view FindConflict(const GenerateOptions& options, bool is_from_hlsl) {
  const bool to_spirv = options.format == Format::kSpirv;
  const bool to_hlsl = IsHlsl(options.format);
  const bool has_workarounds = !options.workarounds.empty();
  if (is_from_hlsl && (options.constants || has_workarounds)) {
    return "the embedder's constants and the workarounds for drivers are for WGSL";
  }
  if (is_from_hlsl && !options.bindings.empty()) {
    return "a binding map is for WGSL: HLSL's bindings are chosen as it is read";
  }
  if (!is_from_hlsl && to_spirv && options.spirv.version < SpirvVersion::k1_3) {
    return "WGSL needs SPIR-V 1.3 or later";
  }
  if (!to_spirv && options.spirv.open_overrides) return "only SPIR-V can keep overrides open";
  if (options.constants && !options.constants->buffer_offsets.empty() && !to_hlsl) {
    return "only HLSL output takes dynamic offsets from the embedder's constants";
  }
  if (options.constants && options.format == Format::kWgsl) {
    return "WGSL output has no block of the embedder's constants";
  }
  if (has_workarounds && !to_spirv && !to_hlsl && options.format != Format::kMsl) {
    return "the workarounds for drivers are only for SPIR-V, HLSL and MSL";
  }
  if (options.new_entry_point_name.find('\0') != std::string::npos) {
    return "an entry point's name cannot hold a zero byte";
  }
  if (options.rename_all && options.debug.any()) {
    return "debug information would show the names that are to be left out";
  }
  return {};
}

// Reports an error, and returns null, unless a writer can take the shader with these options.
const Writer* ChooseWriter(const std::optional<HlslSettings>& hlsl, const GenerateOptions& options,
                           Diagnostics& diagnostics) {
  const auto refuse = [&](Span span, std::string_view message) {
    diagnostics.Error(span, std::string(message));
    return nullptr;
  };
  if (Index(options.format) >= std::size(kWriters)) return refuse({}, "unknown output format");
  const Writer* writer = &kWriters[Index(options.format)];
  if (writer->write == nullptr) {
    return refuse({}, Concat("this build of Umber has no ", writer->language, " writer"));
  }
  if (hlsl) {
    const hlsl::reader::Obstacles& obstacles = hlsl->obstacles;
    if (const auto& obstacle = IsHlsl(options.format) ? obstacles.to_hlsl : obstacles.to_spirv) {
      return refuse(obstacle->span, obstacle->message);
    }
  }
  const std::string_view conflict = FindConflict(options, hlsl.has_value());
  if (!conflict.empty()) return refuse({}, conflict);
  return core::CheckWorkaroundNames(options, diagnostics) ? writer : nullptr;
}

bool Write(const core::Module& module, const std::optional<HlslSettings>& hlsl,
           const GenerateOptions& options, Diagnostics& diagnostics, std::string& bytes) {
  const Writer* writer = ChooseWriter(hlsl, options, diagnostics);
  return writer != nullptr && writer->write(module, options, diagnostics, bytes) &&
         CheckOutputSize(bytes.size(), options.limits, diagnostics);
}

bool DescribeModule(const core::Module& frozen, Diagnostics& diagnostics,
                    ModuleReflection& reflection) {
  core::Module module(&frozen);
  const GenerateOptions options;
  core::PassContext context(module, options, diagnostics);
  return core::ReflectModule(context, reflection);
}

}  // namespace

struct Shader::Data {
  // `options` are those of either reader.
  static ReadResult FinishReading(std::shared_ptr<Data> data, bool succeeded, const auto& options,
                                  Diagnostics& diagnostics) {
    if (succeeded && options.observer.on_ir) {
      options.observer.on_ir("Read", core::ToText(data->module));
    }
    if (succeeded && (core::kAlwaysValidate || options.validate_ir)) {
      const std::string fault = core::Validate(data->module);
      if (!fault.empty()) diagnostics.InternalError("invalid IR after reading: " + fault);
    }
    ReadResult result = {StatusOf(succeeded, diagnostics), {}, diagnostics.Take()};
    if (result.status == Status::kOk) result.shader = Shader(std::move(data));
    return result;
  }

  // Reflects, without asking whether the writer can write the shader. Given `bytes`, it goes on to
  // the writer's `write_raised`.
  ReflectResult Describe(const GenerateOptions& given, std::string* bytes = nullptr) const {
    const GenerateOptions options = hlsl ? ForHlsl(given, *hlsl) : given;
    Diagnostics diagnostics(sources);
    core::Module overlay(&module);
    core::PassContext context(overlay, options, diagnostics);
    Reflection reflection;
    const Writer* writer = ChooseWriter(hlsl, options, diagnostics);
    bool succeeded = writer != nullptr && writer->reflect(context, reflection);
    if (succeeded && bytes != nullptr) {
      succeeded = writer->write_raised(context, *bytes) &&
                  CheckOutputSize(bytes->size(), options.limits, diagnostics);
    }
    const Status status = StatusOf(succeeded, diagnostics);
    return {status, status == Status::kOk ? std::move(reflection) : Reflection(),
            diagnostics.Take()};
  }

  Sources sources;  // The module's names point into these.
  core::Module module;
  std::optional<HlslSettings> hlsl;
  ReadLimits wgsl_limits;
};

Shader::Shader(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

ReadResult Shader::ReadWgsl(std::string source, const ReadOptions& options) {
  auto data = std::make_shared<Data>();
  data->wgsl_limits = options.limits;
  const SourceFile& file = data->sources.Add(options.file_name, std::move(source));
  Diagnostics diagnostics(data->sources);
  const bool succeeded = wgsl::reader::Read(file, options, data->module, diagnostics);
  return Data::FinishReading(std::move(data), succeeded, options, diagnostics);
}

ReadResult Shader::ReadHlsl(std::string source, const HlslReadOptions& options) {
  auto data = std::make_shared<Data>();
  Diagnostics diagnostics(data->sources);
  const bool succeeded = hlsl::reader::Read(std::move(source), options, data->sources, data->module,
                                            data->hlsl.emplace(), diagnostics);
  return Data::FinishReading(std::move(data), succeeded, options, diagnostics);
}

std::vector<std::string> Shader::EntryPointNames() const {
  std::vector<std::string> names;
  names.reserve(data_->module.entry_points.size());
  for (const core::EntryPoint& entry_point : data_->module.entry_points) {
    names.emplace_back(data_->module.symbols[entry_point.name]);
  }
  return names;
}

std::vector<EntryPointSummary> Shader::EntryPoints() const {
  std::vector<EntryPointSummary> summaries;
  summaries.reserve(data_->module.entry_points.size());
  for (const core::EntryPoint& entry_point : data_->module.entry_points) {
    summaries.push_back(core::Summarize(data_->module, entry_point));
  }
  return summaries;
}

ReflectModuleResult Shader::ReflectModule() const {
  Diagnostics diagnostics(data_->sources);
  ReflectModuleResult result;
  bool succeeded = false;
  if (data_->hlsl) {
    diagnostics.Error({}, "only WGSL is reflected as a module: for HLSL, call Reflect");
  } else if (data_->module.omits_unreachable_code) {
    // Few modules have such code, so reading these twice is cheaper than keeping it for all.
    core::Module whole;
    succeeded = wgsl::reader::ReadWithUnreachableCode(*data_->sources.files()[0],
                                                      data_->wgsl_limits, whole, diagnostics) &&
                DescribeModule(whole, diagnostics, result.reflection);
  } else {
    succeeded = DescribeModule(data_->module, diagnostics, result.reflection);
  }
  result.status = StatusOf(succeeded, diagnostics);
  // A second reading's warnings are not news.
  if (result.status != Status::kOk) result = {result.status, {}, diagnostics.Take()};
  return result;
}

ReflectResult Shader::Reflect(const GenerateOptions& options) const {
  if (!data_->hlsl) {
    // Only the writer knows all that it refuses. Its warnings are left for Generate to give.
    Output output = Generate(Unobserved(options));
    if (output.status != Status::kOk) return {output.status, {}, std::move(output.diagnostics)};
  }
  return data_->Describe(options);
}

Output Shader::Generate(const GenerateOptions& options) const {
  Diagnostics diagnostics(data_->sources);
  Output output;
  const std::optional<HlslSettings>& hlsl = data_->hlsl;
  const bool succeeded =
      hlsl ? Write(data_->module, hlsl, ForHlsl(options, *hlsl), diagnostics, output.bytes)
           : Write(data_->module, hlsl, options, diagnostics, output.bytes);
  output.status = StatusOf(succeeded, diagnostics);
  output.diagnostics = diagnostics.Take();
  if (output.status != Status::kOk) {
    output.bytes.clear();
  } else if (!hlsl && !options.spirv.open_overrides) {
    output.workgroup = core::FindWorkgroup(data_->module, options, data_->sources);
  }
  return output;
}

Output Shader::GenerateAndReflect(const GenerateOptions& options, Reflection& reflection) const {
  if (data_->hlsl && options.format == Format::kSpirv) {
    std::string bytes;
    ReflectResult described = data_->Describe(options, &bytes);
    reflection = std::move(described.reflection);
    if (described.status != Status::kOk) bytes.clear();
    return {described.status, std::move(bytes), std::move(described.diagnostics)};
  }
  reflection = {};
  Output output = Generate(options);
  if (output.status != Status::kOk) return output;
  ReflectResult described = data_->Describe(Unobserved(options));
  reflection = std::move(described.reflection);
  if (described.status == Status::kOk) return output;
  std::ranges::move(described.diagnostics, std::back_inserter(output.diagnostics));
  return {described.status, {}, std::move(output.diagnostics)};
}

std::vector<uint32_t> Output::Words() const {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  bytes.copy(reinterpret_cast<char*>(words.data()), words.size() * sizeof(uint32_t));
  return words;
}

std::string Shader::ToTextIr() const { return core::ToText(data_->module); }

std::string_view Version() { return UMBER_VERSION; }

}  // namespace umber
