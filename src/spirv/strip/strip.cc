// Removes reflection, and perhaps debug information, from a SPIR-V module.
#include "umber/strip.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "base/concat.h"
#include "base/id.h"

namespace umber {
namespace {

using enum spv::Op;

constexpr size_t kHeaderWords = 5;
// It is newer than the oldest headers that Umber builds with.
constexpr auto kExtInstWithForwardRefs = static_cast<spv::Op>(4433);

constexpr std::string_view kReflectionExtensions[] = {
    "SPV_GOOGLE_hlsl_functionality1", "SPV_GOOGLE_decorate_string", "SPV_GOOGLE_user_type",
    "SPV_KHR_relaxed_extended_instruction"};

struct Instruction {
  std::span<const uint32_t> words;

  spv::Op op() const { return static_cast<spv::Op>(words[0] & spv::OpCodeMask); }
  // Zero, which is no id, if there is no such operand.
  uint32_t operand(size_t position) const {
    return position + 1 < words.size() ? words[position + 1] : 0;
  }
  std::string_view text(size_t position) const {
    const std::span<const uint32_t> rest = words.subspan(std::min(position + 1, words.size()));
    const std::string_view bytes(reinterpret_cast<const char*>(rest.data()), rest.size_bytes());
    return bytes.substr(0, bytes.find('\0'));
  }
  bool is_extended() const { return op() == OpExtInst || op() == kExtInstWithForwardRefs; }
};

constexpr uint32_t SwappedWord(uint32_t word) {
  return std::rotr(word & 0x00ff00ff, 8) | std::rotl(word & 0xff00ff00, 8);
}

// Returns what is wrong, if anything is.
std::string SplitInstructions(std::span<const uint32_t> words, std::vector<Instruction>& all) {
  for (size_t at = kHeaderWords; at < words.size();) {
    const size_t count = words[at] >> spv::WordCountShift;
    if (count == 0) return Concat("the instruction at byte ", 4 * at, " has no length");
    if (count > words.size() - at) {
      return Concat("the module is cut short, within the instruction at byte ", 4 * at);
    }
    all.push_back({words.subspan(at, count)});
    at += count;
  }
  return {};
}

// Finds a cut between two instructions by what is then missing.
std::string CheckWhole(std::span<const Instruction> all) {
  absl::flat_hash_set<uint32_t> defined;
  bool has_memory_model = false;
  bool in_function = false;
  for (const Instruction& instruction : all) {
    has_memory_model |= instruction.op() == OpMemoryModel;
    if (instruction.op() == OpFunction) defined.insert(instruction.operand(1));
    if (instruction.op() == OpFunction) in_function = true;
    if (instruction.op() == OpFunctionEnd) in_function = false;
  }
  if (in_function) return "the module is cut short, within a function";
  const auto names_missing = [&](const Instruction& instruction) {
    if (instruction.op() == OpEntryPoint) return !defined.contains(instruction.operand(1));
    return instruction.op() == OpFunctionCall && !defined.contains(instruction.operand(2));
  };
  const auto is_linkable = [](const Instruction& instruction) {
    return instruction.op() == OpCapability &&
           instruction.operand(0) == Index(spv::Capability::Linkage);
  };
  const bool lacks_code = defined.empty() && std::ranges::none_of(all, is_linkable);
  if (!has_memory_model || lacks_code || std::ranges::any_of(all, names_missing)) {
    return "the module is cut short, before one of its functions";
  }
  return {};
}

// Instructions are removed by their ids, so each of those must name only one.
std::string CheckIdsAreDistinct(std::span<const Instruction> all) {
  absl::flat_hash_set<uint32_t> defined;
  for (const Instruction& instruction : all) {
    const spv::Op op = instruction.op();
    if (!instruction.is_extended() && op != OpString && op != OpExtInstImport) continue;
    const uint32_t id = instruction.operand(instruction.is_extended() ? 1 : 0);
    if (!defined.insert(id).second) return Concat("the module defines id ", id, " twice");
  }
  return {};
}

class Stripper {
 public:
  Stripper(std::span<const Instruction> all, const StripOptions& options) : options_(options) {
    for (const Instruction& instruction : all) {
      if (instruction.op() == OpExtInstImport) NoteSet(instruction);
      if (instruction.is_extended() && removed_.contains(instruction.operand(2))) {
        removed_.insert(instruction.operand(1));
      }
    }
    absl::flat_hash_set<uint32_t> used;
    for (const Instruction& instruction : all) {
      if (!Keeps(instruction)) continue;
      if (instruction.op() == OpSource) used.insert(instruction.operand(2));
      if (instruction.op() == OpLine) used.insert(instruction.operand(0));
      // An extended instruction's own operands follow its type, result, set and number.
      for (size_t i = 4; instruction.is_extended() && i < instruction.words.size(); ++i) {
        used.insert(instruction.operand(i));
      }
    }
    for (const Instruction& instruction : all) {
      const bool is_unused = instruction.op() == OpString && !used.contains(instruction.operand(0));
      if (is_unused) removed_.insert(instruction.operand(0));
    }
  }

  bool Keeps(const Instruction& instruction) const {
    if (instruction.is_extended()) return !removed_.contains(instruction.operand(1));
    switch (instruction.op()) {
      case OpDecorateString:
      case OpMemberDecorateString: return false;
      case OpExtension: return KeepsExtension(instruction.text(0));
      case OpName:
        if (options_.remove_names_and_lines) return false;
        [[fallthrough]];
      case OpString:
      case OpExtInstImport: return !removed_.contains(instruction.operand(0));
      case OpDecorate:
      case OpDecorateId:
        return instruction.operand(1) != Index(spv::Decoration::HlslCounterBufferGOOGLE) &&
               !removed_.contains(instruction.operand(0));
      case OpMemberName:
      case OpLine:
      case OpNoLine:
      case OpSource:
      case OpSourceContinued:
      case OpSourceExtension:
      case OpModuleProcessed: return !options_.remove_names_and_lines;
      default: return true;
    }
  }

 private:
  void NoteSet(const Instruction& import) {
    const std::string_view name = import.text(1);
    if (options_.keep_printf && name == "NonSemantic.DebugPrintf") {
      prints_ = true;
    } else if (name.starts_with("NonSemantic.") ||
               (options_.remove_names_and_lines && name == "OpenCL.DebugInfo.100")) {
      removed_.insert(import.operand(0));
    }
  }

  bool KeepsExtension(std::string_view name) const {
    if (name == "SPV_KHR_non_semantic_info") return prints_;
    return std::ranges::find(kReflectionExtensions, name) == std::end(kReflectionExtensions);
  }

  const StripOptions& options_;
  bool prints_ = false;
  absl::flat_hash_set<uint32_t> removed_;  // Ids.
};

// Returns what is wrong with the input, or else sets `output`.
std::string Strip(std::string_view input, const StripOptions& options, std::string& output) {
  std::vector<uint32_t> words(input.size() / sizeof(uint32_t));
  if (!words.empty()) std::memcpy(words.data(), input.data(), words.size() * sizeof(uint32_t));
  if (!words.empty() && words[0] == SwappedWord(spv::MagicNumber)) {
    std::ranges::transform(words, words.begin(), SwappedWord);
  }
  if (words.empty() || words[0] != spv::MagicNumber) {
    return "this is not a SPIR-V module: it does not start with SPIR-V's magic number";
  }
  if (words.size() < kHeaderWords) return "the module is cut short, within its header";
  if (input.size() % sizeof(uint32_t) != 0) return "the module is cut short, within a word";

  std::vector<Instruction> all;
  std::string problem = SplitInstructions(words, all);
  if (problem.empty()) problem = CheckWhole(all);
  if (problem.empty()) problem = CheckIdsAreDistinct(all);
  if (!problem.empty()) return problem;

  const Stripper stripper(all, options);
  output = input.substr(0, kHeaderWords * sizeof(uint32_t));
  for (const Instruction& instruction : all) {
    if (!stripper.Keeps(instruction)) continue;
    const size_t offset = (instruction.words.data() - words.data()) * sizeof(uint32_t);
    output += input.substr(offset, instruction.words.size_bytes());
  }
  return {};
}

}  // namespace

Output StripSpirv(std::string_view module, const StripOptions& options) {
  Output output;
  std::string problem = Strip(module, options, output.bytes);
  if (problem.empty()) return output;
  return {Status::kBadInput, {}, {{.message = std::move(problem)}}};
}

}  // namespace umber
