#include "hlsl/writer/printer.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "base/concat.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {
namespace {

size_t EstimateBytes(const core::Module& module) {
  constexpr size_t kBytesPerInstruction = 16;
  size_t bytes = 1024;
  for (const core::FunctionId id : module.live_functions) {
    bytes += kBytesPerInstruction * module.functions[id].body.size();
  }
  return bytes;
}

}  // namespace

Printer::Printer(core::Module& module, const GenerateOptions& options, Diagnostics& diagnostics)
    : module_(module),
      options_(options),
      diagnostics_(diagnostics),
      entry_(module.entry_points.front()),
      fxc_(IsForFxc(options)),
      out_(EstimateBytes(module)),
      declarations_(2048),
      names_(module.symbols, options.rename_all),
      schedule_(module) {
  member_names_.reserve(32);
  blocks_.reserve(16);
  local_names_.reserve(64);
  if (options.debug.lines) lines_.emplace(diagnostics.sources());
}

bool Printer::PrintModule(std::string& text) {
  // The source's declarations choose their names before any local does.
  const std::vector<core::FunctionId> functions = CalleesFirst(module_);
  function_names_[entry_.function] = names_.AddEntryPoint(entry_.name);
  if (const std::string& wanted = options_.new_entry_point_name; !wanted.empty()) {
    const Name name = function_names_[entry_.function];
    if (name.number != 0 || wanted != std::string_view(name.stem, name.stem_size) ||
        absl::ascii_isdigit(wanted[0])) {
      Refuse(Concat("'", wanted, "' cannot be the name of a function in HLSL"));
    }
  }
  for (const core::GlobalId id : module_.live_globals) {
    const core::Global& global = module_.globals[id];
    global_names_[id] = module_.from_hlsl() && IsBlock(global) ? NameBlock(global)
                                                               : NameGlobal(global.name, global);
  }
  for (const core::FunctionId id : functions) {
    if (id == entry_.function) continue;
    function_names_[id] = names_.AddGlobal(module_.functions[id].name, "function");
  }

  for (const core::GlobalId id : module_.live_globals) DeclareGlobal(id);
  for (const core::FunctionId id : functions) PrintFunction(id);
  if (diagnostics_.failed()) return false;

  const size_t header = out_.size();
  PrintHeader();
  text.clear();
  text.reserve(out_.size() + declarations_.size());
  text.append(out_.From(header)).append(declarations_.From(0));
  text.append(out_.From(0).substr(0, header));
  return true;
}

// An engine may find an HLSL source's resources and constants by name.
Name Printer::NameGlobal(Symbol wanted, const core::Global& holder) {
  const Name name = names_.AddGlobal(wanted, "global");
  if (module_.from_hlsl() && holder.binding && name.number != 0 && !options_.rename_all) {
    diagnostics_.Report(Severity::kWarning, holder.span,
                        Concat("'", module_.symbols[wanted], "' is written as '",
                               std::string_view(name.stem, name.stem_size), "_", name.number,
                               "', since its name is taken"));
  }
  return name;
}

// The arguments that the shader must be compiled with.
void Printer::PrintHeader() {
  constexpr std::string_view kProfiles[] = {"vs", "ps", "cs"};
  out_ << (fxc_ ? "// fxc -T " : "// dxc -T ") << kProfiles[Index(entry_.stage)];
  if (fxc_) {
    out_ << "_5_1";
  } else {
    out_ << "_6_" << Index(options_.hlsl.shader_model) << " -HV 2021";
  }
  if (uses_16_bit_types_) out_ << " -enable-16bit-types";
  if (module_.from_hlsl()) {
    constexpr std::string_view kDenormals[] = {"", " -denorm preserve", " -denorm ftz"};
    out_ << (options_.spirv.strict_floats ? " -Gis" : "")
         << kDenormals[Index(options_.spirv.denormals)];
  }
  out_ << " -E " << function_names_[entry_.function] << '\n';
}

void Printer::Refuse(std::string message) {
  if (diagnostics_.failed()) return;
  diagnostics_.Error(location_ != kNoOffset ? Span::At(location_) : entry_.span,
                     std::move(message));
}

void Printer::RefuseUnimplemented(core::Op op) {
  Refuse(Concat("'", module_.InfoOf(op).name, "' is not implemented for this HLSL target"));
}

void Printer::RequireShaderModel(HlslShaderModel model, std::string_view feature) {
  const HlslShaderModel target = options_.hlsl.shader_model;
  if (!fxc_ && target >= model) return;
  Refuse(Concat(feature, " needs DXC and shader model 6.", Index(model), ", but the target is ",
                fxc_ ? "FXC, with shader model 5.1" : Concat("shader model 6.", Index(target))));
}

void Printer::Require16BitTypes() {
  uses_16_bit_types_ = true;
  RequireShaderModel(HlslShaderModel::k6_2, "'f16'");
}

}  // namespace umber::hlsl::writer
