// What a DXC command line asks for.
#ifndef UMBER_DXC_REQUEST_H_
#define UMBER_DXC_REQUEST_H_

#include <span>
#include <string>
#include <vector>

#include "base/format_diagnostics.h"
#include "options/parse_words.h"
#include "options/settings.h"
#include "spirv/tools/spirv_tools.h"

namespace umber::dxc {

struct Request : options::Settings, options::ParsedWords {
  Request() { hlsl.for_spirv = false; }  // As in DXC, SPIR-V needs `-spirv`.

  // The names of the outputs. A side output is made only if it has a name.
  std::string output;
  std::string assembly;
  std::string header;
  std::string dependencies;
  std::string diagnostics;
  std::string reflection;

  bool output_is_object = false;  // -Fo named it, so its extension means nothing.
  std::string header_variable;
  std::string rule_target;  // Of the Make rule. By default it is the output, or else the input.
  bool wants_dependencies = false;  // Even if they have no name.
  bool list_includes = false;

  PlaceStyle place_style = PlaceStyle::kClang;
  uint32_t error_limit = 0;  // How many errors to show, unless it is 0.

  // These stop a compilation early.
  bool preprocess_only = false;
  bool only_dependencies = false;
  bool only_reads = false;

  bool wants_usual_debugging = false;  // -Zi, which any -fspv-debug overrules.
  // What SPIRV-Tools' optimizer is to run, as spirv-opt spells it.
  std::vector<std::string> optimizer_flags;
  bool optimization_disabled = false;
  bool keeps_unused_inputs = false;  // As DXC does at -O0.

  const std::string& file_name() const { return input_is_hlsl ? hlsl.file_name : wgsl.file_name; }
  bool only_preprocesses() const { return preprocess_only || only_dependencies; }
  bool runs_spirv_opt() const { return !optimizer_flags.empty() && !optimization_disabled; }
  // The rules that the SPIR-V is held to.
  spirv::tools::SpirvRules spirv_rules() const;
  // Diagnostics as text, in the form that is asked for.
  std::string Format(std::span<const Diagnostic> reports, bool color = false) const;
};

// Fills in a new request from DXC's arguments. Returns what is wrong, or an empty string.
std::string ParseRequest(std::span<const char* const> words, Request& request);

// The steps of ParseRequest, for a caller that has more options of its own.

inline constexpr std::string_view kNeedsProfile = "HLSL needs a profile, such as '-T ps_6_0'";

std::span<const options::Option<Request>> RequestOptions();
// Keeps the words for debug information, if that is asked for.
void RecordCommandLine(std::span<const char* const> words, Request& request);
// Works out what the options mean together. Returns what is wrong, or an empty string.
std::string Settle(Request& request);

}  // namespace umber::dxc

#endif  // UMBER_DXC_REQUEST_H_
