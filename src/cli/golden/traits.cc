#include "cli/golden/traits.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/split.h"

namespace umber::cli {
namespace {

constexpr std::string_view kInterfaceDecorations[] = {
    "ArrayStride", "Binding",       "BuiltIn", "Centroid", "ColMajor",
    "Component",   "DescriptorSet", "Flat",    "Index",    "InputAttachmentIndex",
    "Location",    "MatrixStride",  "Offset",  "RowMajor", "NoPerspective",
    "SpecId"};
constexpr std::string_view kInnerStorageClasses[] = {"Function", "Private", "Workgroup"};
constexpr std::string_view kUncountedOpcodes[] = {"OpLabel", "OpLine", "OpNoLine",
                                                  "OpFunctionParameter"};

bool IsAmong(std::string_view word, const auto& words) {
  return std::ranges::count(words, word) != 0;
}

void AddSpirvTraits(std::string_view text, Traits& traits) {
  bool in_function = false;
  std::set<std::string> laid_out;  // Structs and images, whose definitions are interface.
  while (!text.empty()) {
    std::vector<std::string> words =
        absl::StrSplit(std::string(TakeUntil(text, '\n')), ' ', absl::SkipEmpty());
    if (words.empty()) continue;
    const auto word = [&](size_t i) { return i < words.size() ? words[i] : ""; };
    const std::string opcode = word(word(1) == "=" ? 2 : 0);
    in_function &= opcode != "OpFunctionEnd";
    traits.instructions += in_function && !IsAmong(opcode, kUncountedOpcodes);
    in_function |= opcode == "OpFunction";

    if (opcode == "OpMemberDecorate" && word(3) == "Offset") laid_out.insert(word(1));
    if ((opcode == "OpDecorate" && IsAmong(word(2), kInterfaceDecorations)) ||
        (opcode == "OpMemberDecorate" && IsAmong(word(3), kInterfaceDecorations)) ||
        (opcode == "OpVariable" && !IsAmong(word(4), kInnerStorageClasses)) ||
        (opcode == "OpTypeStruct" && laid_out.contains(word(0))) || opcode == "OpTypeImage" ||
        opcode == "OpExecutionMode") {
      traits.interface.insert(absl::StrJoin(words, " "));
    }
  }
}

void AddHlslTraits(std::string_view text, Traits& traits) {
  while (!text.empty()) {
    const std::string line(TakeUntil(text, '\n'));
    // Outside a conditional expression, a spaced colon starts a register, offset or semantic.
    const bool is_bound = line.find(" : ") != line.npos && line.find('?') == line.npos;
    if (is_bound || line.starts_with("[numthreads")) {
      traits.interface.emplace(absl::StripAsciiWhitespace(line));
    }
  }
}

}  // namespace

void Traits::AddDiagnostics(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = TakeUntil(text, '\n');
    const size_t at = std::min(line.find(": error: "), line.find(": warning: "));
    if (at != std::string_view::npos) diagnostics.emplace(line.substr(at + 2));
  }
}

void Traits::AddCode(std::string_view path, std::string_view text) {
  if (path.ends_with(".spvasm")) {
    AddSpirvTraits(text.substr(std::min(text.find("; SPIR-V\n"), text.size())), *this);
  } else if (path.ends_with(".hlsl")) {
    AddHlslTraits(text.substr(std::min({text.find("// dxc "), text.find("// fxc "), text.size()})),
                  *this);
  } else if (path.ends_with(".json")) {
    interface.emplace(text);
  }
}

}  // namespace umber::cli
