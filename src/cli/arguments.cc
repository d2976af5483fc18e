#include "cli/arguments.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "cli/files.h"
#include "cli/option.h"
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

using Value = OptionValue;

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

bool SetSpirvVersion(Arguments& arguments, Value value) {
  return Set(arguments.generate.spirv.version, 3 + value.choice) &&
         Set(arguments.hlsl.spirv.version, 3 + value.choice);
}

bool SetLimits(Arguments& arguments, Value value) {
  ReadLimits& read = arguments.wgsl.limits;
  GenerateLimits& generate = arguments.generate.limits;
  const std::pair<std::string_view, uint32_t*> limits[] = {
      {"source_bytes", &read.source_bytes},
      {"nesting", &read.nesting},
      {"tokens", &read.tokens},
      {"type_bytes", &read.type_bytes},
      {"include_depth", &read.include_depth},
      {"macro_tokens", &read.macro_tokens},
      {"instantiation_steps", &read.instantiation_steps},
      {"added_instructions", &generate.added_instructions},
      {"output_bytes", &generate.output_bytes},
  };
  for (std::string_view list = value.text; !list.empty();) {
    std::string_view item = TakeUntil(list, ',');
    const auto* limit =
        std::ranges::find(limits, TakeUntil(item, '='), [](auto row) { return row.first; });
    if (limit == std::end(limits) || !ParseNumber(item, *limit->second)) return false;
  }
  return Set(arguments.hlsl.limits, read);
}

constexpr Option kOptions[] = {
    {"--output", "-o", "FILE", kCommandOnly, "Where to write; by default, standard output",
     [](Arguments& a, Value v) { return Set(a.output, v.text); }},
    {"--format", "-f", "FORMAT", kCommandOnly,
     "What to write; by default, as FILE's extension says",
     [](Arguments& a, Value v) { return Set(a.format, FindFormat(v.text)) && a.format; }},
    {"--entry-point", "-ep", "NAME", kShaderToo, "Translate this entry point, instead of each one",
     [](Arguments& a, Value v) { return Set(a.generate.entry_point, v.text); }},
    {"--new-entry-point-name", "", "NAME", kShaderToo, "Its name in the output",
     [](Arguments& a, Value v) { return Set(a.generate.new_entry_point_name, v.text); }},
    {"--overrides", "", "NAME=NUMBER,...", kShaderToo, "Set overrides, by name or by @id",
     AddOverrides},
    {"--reflect", "", "FILE", kCommandOnly, "Also write the shader's interface there, as JSON",
     [](Arguments& a, Value v) { return Set(a.reflection, v.text); }},
    {"--debug", "", "", kShaderToo, "Write source text, lines and variables, for a debugger",
     [](Arguments& a, Value) {
       DebugOptions& debug = a.generate.debug;
       return debug.text = debug.lines = debug.variables = true;
     }},
    {"--spirv-version", "", "1.3|1.4|1.5|1.6", kShaderToo, "By default 1.3, for Vulkan 1.1",
     SetSpirvVersion},
    {"--hlsl-shader-model", "", "6.0|6.1|6.2|6.3|6.4|6.5|6.6|6.7|6.8|6.9", kShaderToo,
     "For DXC; by default that of -T, or else 6.6",
     [](Arguments& a, Value v) {
       a.names_shader_model = true;
       return Set(a.generate.hlsl.shader_model, v.choice);
     }},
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
    {"--limits", "", "NAME=NUMBER,...", kShaderToo, "Change limits, such as source_bytes",
     SetLimits},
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
    {"--help", "-h", "", kCommandOnly, "Print this text",
     [](Arguments& a, Value) { return Set(a.help, true); }},
    {"--version", "", "", kCommandOnly, "Print the version",
     [](Arguments& a, Value) { return Set(a.version, true); }},
};

// An option that a word names, and the value that the word also holds.
struct Match {
  const Option* option = nullptr;
  std::optional<std::string_view> value = {};
  bool is_for_wgsl = false;
};

std::string_view SkipSpaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

// DXC's options may start with a slash, and a value may follow in the same word, directly or after
// spaces, as in `-DNAME=1` and `-T ps_6_0`.
Match FindOption(std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  Match match;
  if (name.size() != word.size()) match.value = word.substr(name.size() + 1);
  for (const Option& option : kOptions) {
    if (name == option.name || name == option.short_name) return {&option, match.value};
  }
  for (const Option& option : WgslOptions()) {
    if (name == option.name) return {&option, match.value, /*is_for_wgsl=*/true};
  }
  const Option* joined = nullptr;
  for (const Option& option : DxcOptions()) {
    if (word.size() < 2 || (word[1] != option.name[1] && option.short_name.empty())) continue;
    const std::string_view bare = option.name.substr(1);
    if (name.substr(1) == bare || name == option.short_name) return {&option, match.value};
    if (!option.short_name.empty() && word.substr(0, word.find(' ')) == option.short_name) {
      return {&option, SkipSpaces(word.substr(option.short_name.size()))};
    }
    const bool is_longest = joined == nullptr || option.name.size() > joined->name.size();
    if (!option.value.empty() && is_longest && word.substr(1).starts_with(bare)) joined = &option;
  }
  if (joined == nullptr) return {};
  return {joined, SkipSpaces(word.substr(joined->name.size()))};
}

bool IsOption(const char* text) {
  const std::string_view word = text;
  if (word.starts_with('/')) return FindOption(word).option != nullptr && !IsRegularFile(text);
  return word.starts_with('-') && word != kStandardStream;
}

std::string Apply(const Option& option, Value value, Arguments& arguments) {
  arguments.input_is_hlsl |= option.is_dxcs();
  const bool is_list = option.value.find('|') != std::string_view::npos;
  const std::optional<int> choice = is_list ? FindChoice(option.value, value.text) : 0;
  if (choice && option.apply(arguments, {value.text, *choice, value.rest})) return {};
  std::string given(value.text);
  for (const std::string_view word : value.rest) given.append(" ").append(word);
  return Join({"invalid value '", given, "' for '", option.name, " ", option.value, "'"});
}

// Takes an option, and its values, from the front of `words`.
std::string ParseOption(std::span<const char* const>& words, Origin origin, Arguments& arguments) {
  const std::string_view word = words.front();
  words = words.subspan(1);
  const std::string_view name = word.substr(0, word.find('='));
  auto [option, value, is_for_wgsl] = FindOption(word);
  if (option == nullptr) return Join({"unknown option '", name, "'"});
  if (is_for_wgsl) arguments.wgsl_option = option->name;
  if (origin > option->widest_origin) return Join({"a shader cannot set '", name, "'"});
  if (option->value.empty()) {
    return value ? Join({"'", name, "' takes no value"}) : Apply(*option, {}, arguments);
  }
  const size_t count = 1 + std::ranges::count(option->value, ' ');
  std::vector<std::string_view> values;
  if (value && count == 1) values.push_back(*value);
  while (value && count > 1 && !value->empty()) {
    values.push_back(TakeUntil(*value, ' '));
    value = SkipSpaces(*value);
  }
  for (; values.size() < count && !words.empty(); words = words.subspan(1)) {
    values.emplace_back(words.front());
  }
  if (values.size() != count || values[0].empty()) {
    return Join({"'", name == option->short_name ? name : option->name,
                 "' needs a value: ", option->value});
  }
  return Apply(*option, {.text = values[0], .rest = std::span(values).subspan(1)}, arguments);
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

void AddHelpRows(std::span<const Option> options, std::string& text) {
  for (const Option& option : options) {
    if (option.help.empty()) continue;
    const std::string_view comma = option.short_name.empty() ? "" : ", ";
    const std::string_view space = option.value.empty() ? "" : " ";
    AddHelpRow(Join({option.short_name, comma, option.name, space, option.value}), option.help,
               text);
  }
}

}  // namespace

std::string ParseArguments(std::span<const char* const> words, Origin origin,
                           Arguments& arguments) {
  bool options_ended = false;
  bool has_empty_word = false;
  while (!words.empty()) {
    const std::string_view word = words.front();
    if (word.empty()) {
      has_empty_word = true;
      words = words.subspan(1);
    } else if (options_ended || !IsOption(words.front())) {
      if (origin == Origin::kShader) return Join({"unexpected '", word, "'"});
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
  // DXC skips an empty word, which build scripts pass for an option that is off.
  return has_empty_word && !arguments.input_is_hlsl ? "an argument is empty" : "";
}

std::string HelpText() {
  std::string text = R"(Usage: umber [OPTION]... [INPUT]
       umber -spirv -T PROFILE [OPTION]... [INPUT]
       umber batch [--jobs NUMBER] LIST
       umber test [--update] PATH...
       umber strip [--keep-printf] [--remove-names] INPUT -o OUTPUT

Translates the shader in INPUT, or on standard input. It is HLSL if its name ends in .hlsl or any of
DXC's options is given, and otherwise WGSL. @FILE stands for the words in FILE. 'umber test' compares
each shader under PATH with the expectation files beside it, and with --update rewrites them.
'umber batch' runs each line of LIST as a command line, on all cores.
'umber strip' removes reflection and non-semantic instructions from a SPIR-V module.

Options:
)";
  AddHelpRows(kOptions, text);
  text += "\nFor WGSL, where a SLOT is GROUP.BINDING:\n";
  AddHelpRows(WgslOptions(), text);
  text += "\nDXC's options:\n";
  AddHelpRows(DxcOptions(), text);
  text += "\nFormats:\n";
  for (const OutputFormat& format : OutputFormats()) {
    const std::string_view space = format.extension.empty() ? "" : "  ";
    AddHelpRow(Join({format.name, space, format.extension}), format.help, text);
  }
  return text + "\nThe exit status is 0, 1 for bad input or usage, or 70 for a fault in Umber.\n";
}

}  // namespace umber::cli
