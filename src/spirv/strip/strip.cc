// Removes reflection, and perhaps debug information, from a SPIR-V module.
#include "umber/strip.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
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

// Is shown each instruction in order, and then knows which of them stay.
class Stripper {
 public:
  explicit Stripper(const StripOptions& options) : options_(options) {}

  void Survey(const Instruction& instruction) {
    if (instruction.is_extended()) return SurveyExtended(instruction);
    switch (instruction.op()) {
      case OpCapability:
        is_linkable_ |= instruction.operand(0) == Index(spv::Capability::Linkage);
        break;
      case OpMemoryModel: has_memory_model_ = true; break;
      case OpEntryPoint: called_.insert(instruction.operand(1)); break;
      case OpFunctionCall: called_.insert(instruction.operand(2)); break;
      case OpFunction:
        functions_.insert(instruction.operand(1));
        in_function_ = true;
        break;
      case OpFunctionEnd: in_function_ = false; break;
      case OpExtInstImport: Define(instruction.operand(0), FateOfSet(instruction.text(1))); break;
      case OpString: Define(instruction.operand(0), Fate::kKeptIfUsed); break;
      case OpSource:
      case OpLine:
        if (Keeps(instruction))
          used_.insert(instruction.operand(instruction.op() == OpLine ? 0 : 2));
        break;
      default: break;
    }
  }

  // Returns what is wrong with the module, or an empty string. A cut between two instructions shows
  // by what is then missing.
  std::string Check() const {
    if (in_function_) return "the module is cut short, within a function";
    if (!has_memory_model_ || (functions_.empty() && !is_linkable_) ||
        !std::ranges::all_of(called_, [&](uint32_t id) { return functions_.contains(id); })) {
      return "the module is cut short, before one of its functions";
    }
    // Instructions are removed by their ids, so each of those must name only one.
    return repeated_id_ ? Concat("the module defines id ", *repeated_id_, " twice") : "";
  }

  bool Keeps(const Instruction& instruction) const {
    if (instruction.is_extended()) return !IsRemoved(instruction.operand(1));
    switch (instruction.op()) {
      case OpDecorateString:
      case OpMemberDecorateString: return false;
      case OpExtension: return KeepsExtension(instruction.text(0));
      case OpName:
        if (options_.remove_names_and_lines) return false;
        [[fallthrough]];
      case OpString:
      case OpExtInstImport: return !IsRemoved(instruction.operand(0));
      case OpDecorate:
      case OpDecorateId:
        return instruction.operand(1) != Index(spv::Decoration::HlslCounterBufferGOOGLE) &&
               !IsRemoved(instruction.operand(0));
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
  enum class Fate : uint8_t { kKept, kRemoved, kKeptIfUsed };

  void Define(uint32_t id, Fate fate) {
    if (!fates_.emplace(id, fate).second && !repeated_id_) repeated_id_ = id;
  }

  bool IsRemoved(uint32_t id) const {
    const auto found = fates_.find(id);
    if (found == fates_.end() || found->second == Fate::kKept) return false;
    return found->second == Fate::kRemoved || !used_.contains(id);
  }

  Fate FateOfSet(std::string_view name) {
    const bool is_kept_printf = options_.keep_printf && name == "NonSemantic.DebugPrintf";
    prints_ |= is_kept_printf;
    const bool is_removed = name.starts_with("NonSemantic.") ||
                            (options_.remove_names_and_lines && name == "OpenCL.DebugInfo.100");
    return is_removed && !is_kept_printf ? Fate::kRemoved : Fate::kKept;
  }

  // Its own operands follow its type, result, set and number.
  void SurveyExtended(const Instruction& instruction) {
    const bool is_removed = IsRemoved(instruction.operand(2));
    Define(instruction.operand(1), is_removed ? Fate::kRemoved : Fate::kKept);
    for (size_t i = 4; !is_removed && i < instruction.words.size(); ++i) {
      used_.insert(instruction.operand(i));
    }
  }

  bool KeepsExtension(std::string_view name) const {
    if (name == "SPV_KHR_non_semantic_info") return prints_;
    return std::ranges::find(kReflectionExtensions, name) == std::end(kReflectionExtensions);
  }

  const StripOptions& options_;
  bool prints_ = false;
  bool is_linkable_ = false;
  bool has_memory_model_ = false;
  bool in_function_ = false;
  std::optional<uint32_t> repeated_id_;
  absl::flat_hash_map<uint32_t, Fate> fates_;  // Of strings, sets and extended instructions.
  absl::flat_hash_set<uint32_t> used_;         // Ids that may be strings, and that kept code names.
  absl::flat_hash_set<uint32_t> functions_;
  absl::flat_hash_set<uint32_t> called_;  // Entry points too.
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

  Stripper stripper(options);
  for (size_t at = kHeaderWords, count = 0; at < words.size(); at += count) {
    count = words[at] >> spv::WordCountShift;
    if (count == 0) return Concat("the instruction at byte ", 4 * at, " has no length");
    if (count > words.size() - at) {
      return Concat("the module is cut short, within the instruction at byte ", 4 * at);
    }
    stripper.Survey({{&words[at], count}});
  }
  if (std::string problem = stripper.Check(); !problem.empty()) return problem;

  output.reserve(input.size());
  size_t run = 0;  // The first word that is kept, and not yet copied.
  for (size_t at = kHeaderWords, count = 0; at < words.size(); at += count) {
    count = words[at] >> spv::WordCountShift;
    if (stripper.Keeps({{&words[at], count}})) continue;
    if (run != at) output += input.substr(4 * run, 4 * (at - run));
    run = at + count;
  }
  output += input.substr(4 * run);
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
