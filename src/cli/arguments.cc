#include "cli/arguments.h"

#include "base/concat.h"
#include "cli/console.h"
#include "cli/output_files.h"

namespace umber::cli {
namespace {

using options::ForCommand;
using options::Set;
using options::SetNumber;
using options::SetText;

constexpr options::Option<Arguments> kCommandOptions[] = {
    {ForCommand("--output", "FILE", "Where to write; by default, standard output", "-o"),
     SetText<&Arguments::output>},
    {ForCommand("--format", "FORMAT", "What to write; by default, as FILE's extension says", "-f"),
     [](Arguments& a, options::Value v) { return Set(a.format, FindFormat(v.text)) && a.format; }},
    {ForCommand("--reflect", "FILE", "Also write the shader's interface there, as JSON"),
     SetText<&Arguments::reflection>},
    {ForCommand("--diagnostics-format", "text|json", "How to print errors and warnings"),
     SetNumber<&Arguments::json_diagnostics>},
    {ForCommand("--dump-ir", "", "Print the IR after each pass, on standard error"),
     SetNumber<&Arguments::dump_ir>},
    {ForCommand("--split-sweeps", "",
                "Run each pass by itself, for '--dump-ir' and '--time-passes'"),
     SetNumber<&GenerateOptions::split_sweeps>},
    {ForCommand("--time-passes", "", "Print each stage's time, on standard error"),
     SetNumber<&Arguments::time_passes>},
    {ForCommand("--help", "", "Print this text", "-h"), SetNumber<&Arguments::help>},
    {ForCommand("-help", "", "", "-?"), SetNumber<&Arguments::help>},
    {ForCommand("--all-warnings", "", ""), [](Arguments&, options::Value) { return true; }},
    {ForCommand("--help-hidden", "", ""), SetNumber<&Arguments::help>},
    {ForCommand("--version", "", "Print the version"), SetNumber<&Arguments::version>},
};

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

void AddHelpRows(const auto& table, std::string& text) {
  for (const auto& row : table) {
    const options::Flag& flag = row.flag;
    if (flag.help.empty()) continue;
    const std::string_view comma = flag.short_name.empty() ? "" : ", ";
    const std::string_view space = flag.value.empty() ? "" : " ";
    AddHelpRow(Concat(flag.short_name, comma, flag.name, space, flag.value), flag.help, text);
  }
}

}  // namespace

std::string ParseArguments(std::span<const char* const> words, Origin origin,
                           Arguments& arguments) {
  const options::WordSource source = {.is_shader = origin == Origin::kShader,
                                      .is_file = IsRegularFile};
  return options::ParseWords(words, source, arguments, [&](options::Match& match) {
    match.Search(kCommandOptions, arguments);
    ForEachOptionTable([&](auto table) { match.Search(table, arguments); });
    match.Search(JudgeOptions(), arguments.judges);
  });
}

std::optional<int> ParseModeArguments(std::span<const char* const> words,
                                      options::ParsedWords& parsed,
                                      const std::function<void(options::Match&)>& search) {
  static constexpr options::Option<bool> kHelp[] = {
      {ForCommand("--help", "", "", "-h"),
       [](bool& is_asked, options::Value) { return is_asked = true; }}};
  bool help = false;
  const std::string problem = options::ParseWords(words, {}, parsed, [&](options::Match& match) {
    match.Search(kHelp, help);
    search(match);
  });
  if (help) return ExitAfterWriting(std::string(kStandardStream), HelpText());
  return problem.empty() ? std::nullopt : std::optional(ExitWith(UsageError(problem)));
}

std::string HelpText() {
  std::string text = R"(Usage: umber [OPTION]... [INPUT]
       umber -spirv -T PROFILE [OPTION]... [INPUT]
       umber batch [--jobs NUMBER] LIST
       umber test [--update | --list] [--filter PATTERN]... [--junit FILE.xml]
                  [--dxc PATH] [--fxc PATH] [--glslang PATH] [--spirv-val PATH]
                  [--xcrun PATH] PATH...
       umber strip [--keep-printf] [--remove-names] INPUT -o OUTPUT

Translates the shader in INPUT, or on standard input. It is HLSL if its name ends in .hlsl or any of
DXC's options is given, and otherwise WGSL. @FILE stands for the words in FILE. 'umber test' compares
each shader under PATH with the expectation files beside it, and with --update rewrites them;
a folder's umber-test.json sets flags, formats and variants for the shaders below it.
'umber batch' runs each line of LIST as a command line, on all cores.
'umber strip' removes reflection and non-semantic instructions from a SPIR-V module.

Options:
)";
  AddHelpRows(kCommandOptions, text);
  AddHelpRows(options::CommonOptions(), text);
  AddHelpRows(JudgeOptions(), text);
  text += "\nFor WGSL, where a SLOT is GROUP.BINDING:\n";
  AddHelpRows(options::WgslOptions(), text);
  text += "\nFor MSL output:\n";
  AddHelpRows(options::MslOutputOptions(), text);
  text += "\nDXC's options:\n";
  AddHelpRows(options::HlslInputOptions(), text);
  AddHelpRows(dxc::RequestOptions(), text);
  text += "\nFormats:\n";
  for (const OutputFormat& format : OutputFormats()) {
    const std::string_view space = format.extension.empty() ? "" : "  ";
    AddHelpRow(Concat(format.name, space, format.extension), format.help, text);
  }
  return text + "\nThe exit status is 0, 1 for bad input or usage, or 70 for a fault in Umber.\n";
}

}  // namespace umber::cli
