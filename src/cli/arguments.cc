#include "cli/arguments.h"

#include <charconv>
#include <cmath>
#include <optional>

#include "cli/strings.h"

namespace umber::cli {
namespace {

// The position of `word` among the `|`-separated `choices`.
std::optional<int> FindChoice(std::string_view choices, std::string_view word) {
  for (int index = 0; !choices.empty(); ++index) {
    if (TakeUntil(choices, '|') == word) return index;
  }
  return std::nullopt;
}

std::optional<double> ParseOverrideValue(std::string_view text) {
  if (const std::optional<int> truth = FindChoice("false|true", text)) return *truth;
  double value = 0;
  const char* end = text.data() + text.size();
  const std::from_chars_result parsed = std::from_chars(text.data(), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

// What follows an option.
struct Value {
  std::string_view text;
  int choice = 0;  // For an option whose value is one of a list, its position there.
};

bool AddOverrides(Arguments& arguments, Value value) {
  for (std::string_view list = value.text; !list.empty();) {
    std::string_view item = TakeUntil(list, ',');
    const std::string_view key = TakeUntil(item, '=');
    const std::optional<double> number = ParseOverrideValue(item);
    if (key.empty() || !number) return false;
    arguments.generate.overrides.push_back({std::string(key), *number});
  }
  return true;
}

bool ParseNumber(std::string_view text, uint32_t& number) {
  const char* end = text.data() + text.size();
  const std::from_chars_result parsed = std::from_chars(text.data(), end, number);
  return parsed.ec == std::errc() && parsed.ptr == end;
}

bool SetFragmentLocations(Arguments& arguments, Value value) {
  std::vector<uint32_t>& locations = arguments.generate.hlsl.fragment_locations.emplace();
  if (value.text == "none") return true;
  for (std::string_view list = value.text; !list.empty();) {
    if (!ParseNumber(TakeUntil(list, ','), locations.emplace_back())) return false;
  }
  return true;
}

template <typename Field, typename Setting>
bool Set(Field& field, Setting setting) {
  field = static_cast<Field>(setting);
  return true;
}

bool Append(std::vector<std::string>& list, std::string_view item) {
  list.emplace_back(item);
  return true;
}

struct Option {
  std::string_view name;  // With one dash, it is DXC's, and is about HLSL input.
  std::string_view short_name;
  // Empty for a switch, `a|b` for one of a list, and otherwise a placeholder.
  std::string_view value;
  Origin widest_origin;
  std::string_view help;
  // Returns whether the value is acceptable.
  bool (*apply)(Arguments&, Value);

  bool is_dxcs() const { return name[1] != '-'; }
};

constexpr Origin kCommandOnly = Origin::kCommandLine;
constexpr Origin kShaderToo = Origin::kShader;

constexpr Option kOptions[] = {
    {"--output", "-o", "FILE", kCommandOnly, "Where to write; by default, standard output",
     [](Arguments& a, Value v) { return Set(a.output, v.text); }},
    {"--format", "-f", "FORMAT", kCommandOnly,
     "What to write; by default, as FILE's extension says",
     [](Arguments& a, Value v) { return Set(a.format, FindFormat(v.text)) && a.format; }},
    {"--entry-point", "-ep", "NAME", kShaderToo, "Translate this entry point, instead of each one",
     [](Arguments& a, Value v) { return Set(a.generate.entry_point, v.text); }},
    {"--overrides", "", "NAME=NUMBER,...", kShaderToo, "Set overrides, by name or by @id",
     AddOverrides},
    {"--spirv-version", "", "1.3|1.4|1.5|1.6", kShaderToo, "By default 1.3, for Vulkan 1.1",
     [](Arguments& a, Value v) { return Set(a.generate.spirv.version, 3 + v.choice); }},
    {"--hlsl-shader-model", "", "6.0|6.1|6.2|6.3|6.4|6.5|6.6|6.7|6.8", kShaderToo,
     "For DXC; by default 6.6",
     [](Arguments& a, Value v) { return Set(a.generate.hlsl.shader_model, v.choice); }},
    {"--hlsl-root-constant-space", "", "NUMBER", kShaderToo,
     "The register space of root constants; by default 1000",
     [](Arguments& a, Value v) {
       return ParseNumber(v.text, a.generate.hlsl.root_constant_space);
     }},
    {"--hlsl-offset-draw-indices", "", "", kShaderToo,
     "Add the first vertex and instance, from root constants",
     [](Arguments& a, Value) { return Set(a.generate.hlsl.offset_draw_indices, true); }},
    {"--hlsl-fragment-locations", "", "NUMBER,...", kShaderToo,
     "Keep only these outputs of a vertex shader, or 'none'", SetFragmentLocations},
    {"--disable-robustness", "", "", kShaderToo, "Neither clamp indices nor bound loops",
     [](Arguments& a, Value) { return Set(a.generate.robustness, false); }},
    {"--disable-workgroup-init", "", "", kShaderToo, "Leave workgroup variables uninitialized",
     [](Arguments& a, Value) { return Set(a.generate.zero_workgroup_memory, false); }},
    {"--demote-to-helper", "", "auto|always|never", kShaderToo,
     "When to rewrite 'discard' instead of using the target's demote",
     [](Arguments& a, Value v) { return Set(a.generate.demote_to_helper, v.choice); }},
    {"--disable-demote-to-helper", "", "", kShaderToo, "The same as --demote-to-helper never",
     [](Arguments& a, Value) { return Set(a.generate.demote_to_helper, DemoteToHelper::kNever); }},
    {"--rename-all", "", "", kShaderToo, "Leave out every name but the entry point's",
     [](Arguments& a, Value) { return Set(a.generate.rename_all, true); }},
    {"--validate", "", "", kCommandOnly, "Check the IR after each pass, and the output",
     [](Arguments& a, Value) { return Set(a.validate, true); }},
    {"--dxc", "", "PATH", kCommandOnly, "With --validate, compile 'hlsl' output with this program",
     [](Arguments& a, Value v) { return Set(a.compilers.dxc, v.text); }},
    {"--fxc", "", "PATH", kCommandOnly, "The same for 'hlsl-fxc'",
     [](Arguments& a, Value v) { return Set(a.compilers.fxc, v.text); }},
    {"--diagnostics-format", "", "text|json", kCommandOnly, "How to print errors and warnings",
     [](Arguments& a, Value v) { return Set(a.json_diagnostics, v.choice); }},
    {"--dump-ir", "", "", kCommandOnly, "Print the IR after each pass, on standard error",
     [](Arguments& a, Value) { return Set(a.dump_ir, true); }},
    {"--time-passes", "", "", kCommandOnly, "Print each stage's time, on standard error",
     [](Arguments& a, Value) { return Set(a.time_passes, true); }},
    {"-P", "", "", kCommandOnly, "Preprocess HLSL, and stop",
     [](Arguments& a, Value) { return Set(a.preprocess_only, true); }},
    {"-Fi", "", "FILE", kCommandOnly, "Where -P writes; the same as -o",
     [](Arguments& a, Value v) { return Set(a.output, v.text); }},
    {"-D", "", "NAME[=TEXT]", kCommandOnly, "Define a macro",
     [](Arguments& a, Value v) { return Append(a.hlsl.defines, v.text); }},
    {"-I", "", "FOLDER", kCommandOnly, "Also look here for included files",
     [](Arguments& a, Value v) { return Append(a.hlsl.include_folders, v.text); }},
    {"-T", "", "PROFILE", kCommandOnly, "The stage and shader model, such as ps_6_0",
     [](Arguments& a, Value v) { return Set(a.hlsl.profile, v.text); }},
    {"-HV", "", "2016|2017|2018|2021|202x", kCommandOnly, "The version of HLSL; by default 2021",
     [](Arguments& a, Value v) { return Set(a.hlsl.version, kHlslVersions[v.choice]); }},
    {"-enable-16bit-types", "", "", kCommandOnly, "Define __HLSL_ENABLE_16_BIT",
     [](Arguments& a, Value) { return Set(a.hlsl.enable_16bit_types, true); }},
    {"-spirv", "", "", kCommandOnly, "Define __spirv__",
     [](Arguments& a, Value) { return Set(a.hlsl.for_spirv, true); }},
    {"--help", "-h", "", kCommandOnly, "Print this text",
     [](Arguments& a, Value) { return Set(a.help, true); }},
    {"--version", "", "", kCommandOnly, "Print the version",
     [](Arguments& a, Value) { return Set(a.version, true); }},
};

const Option* FindOption(std::string_view name) {
  for (const Option& option : kOptions) {
    if (name == option.name || name == option.short_name) return &option;
  }
  return nullptr;
}

// DXC lets a value follow its option directly, as in `-DNAME=1`.
const Option* FindJoinedOption(std::string_view word) {
  for (const Option& option : kOptions) {
    if (option.is_dxcs() && !option.value.empty() && word.starts_with(option.name)) return &option;
  }
  return nullptr;
}

std::string Apply(const Option& option, std::string_view text, Arguments& arguments) {
  arguments.input_is_hlsl |= option.is_dxcs();
  const bool is_list = option.value.find('|') != std::string_view::npos;
  const std::optional<int> choice = is_list ? FindChoice(option.value, text) : 0;
  if (choice && option.apply(arguments, {text, *choice})) return {};
  return Join({"invalid value '", text, "' for '", option.name, " ", option.value, "'"});
}

// Takes an option, and its value, from the front of `words`.
std::string ParseOption(std::span<const char* const>& words, Origin origin, Arguments& arguments) {
  const std::string_view word = words.front();
  words = words.subspan(1);
  std::string_view value = word;
  const std::string_view name = TakeUntil(value, '=');
  bool has_value = name.size() != word.size();

  const Option* option = FindOption(name);
  if (option == nullptr) {
    option = FindJoinedOption(word);
    if (option == nullptr) return Join({"unknown option '", name, "'"});
    value = word.substr(option->name.size());
    has_value = true;
  }
  if (origin > option->widest_origin) return Join({"a shader cannot set '", name, "'"});
  if (option->value.empty()) {
    return has_value ? Join({"'", name, "' takes no value"}) : Apply(*option, {}, arguments);
  }
  if (!has_value && !words.empty()) {
    value = words.front();
    words = words.subspan(1);
  }
  if (value.empty()) return Join({"'", name, "' needs a value: ", option->value});
  return Apply(*option, value, arguments);
}

void AddHelpRow(std::string_view term, std::string_view meaning, std::string& text) {
  constexpr size_t kTermWidth = 28;
  text.append("  ").append(term);
  if (term.size() < kTermWidth) {
    text.append(kTermWidth - term.size(), ' ');
  } else {
    text.append("\n  ").append(kTermWidth, ' ');
  }
  text.append(meaning).append("\n");
}

}  // namespace

std::string ParseArguments(std::span<const char* const> words, Origin origin,
                           Arguments& arguments) {
  bool options_ended = false;
  while (!words.empty()) {
    const std::string_view word = words.front();
    if (options_ended || !word.starts_with('-') || word == kStandardStream) {
      if (origin == Origin::kShader || word.empty()) return Join({"unexpected '", word, "'"});
      if (!arguments.input.empty()) {
        return Join({"more than one input: '", arguments.input, "' and '", word, "'"});
      }
      arguments.input = word;
      words = words.subspan(1);
    } else if (word == "--") {
      options_ended = true;
      words = words.subspan(1);
    } else if (std::string problem = ParseOption(words, origin, arguments); !problem.empty()) {
      return problem;
    }
  }
  return {};
}

std::string HelpText() {
  std::string text = R"(Usage: umber [OPTION]... [INPUT]
       umber -P [OPTION]... [INPUT]
       umber test [--update] PATH...

Translates the WGSL shader in INPUT, or on standard input. With -P, preprocesses HLSL instead.
'umber test' compares each shader under PATH with the expectation files beside it, and with --update
rewrites them.

Options:
)";
  for (const Option& option : kOptions) {
    const std::string_view comma = option.short_name.empty() ? "" : ", ";
    const std::string_view space = option.value.empty() ? "" : " ";
    AddHelpRow(Join({option.short_name, comma, option.name, space, option.value}), option.help,
               text);
  }
  text += "\nFormats:\n";
  for (const OutputFormat& format : OutputFormats()) {
    const std::string_view space = format.extension.empty() ? "" : "  ";
    AddHelpRow(Join({format.name, space, format.extension}), format.help, text);
  }
  return text + "\nThe exit status is 0, 1 for bad input or usage, or 70 for a fault in Umber.\n";
}

}  // namespace umber::cli
