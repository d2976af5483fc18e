#include "spirv/writer/sections.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/concat.h"

namespace umber::spirv::writer {
namespace {

constexpr size_t kMaxNameBytes = 1024;  // A longer name helps nobody, and is left out.

}  // namespace

void Sections::DecorateWithText(Id id, Decoration decoration, Symbol text) {
  const uint32_t target[] = {id, Index(decoration)};
  CheckLimit(symbols_[text].size() / 4, kMaxOperands - 3, "words in a string");
  decorations.AddWithText(spv::Op::OpDecorateString, target, symbols_[text]);
}

Id Sections::InstructionSet(std::string_view name) {
  if (name == "GLSL.std.450") return Glsl();
  for (const auto& [known, id] : instruction_sets_) {
    if (known == name) return id;
  }
  if (name.starts_with("NonSemantic.") && version() < SpirvVersion::k1_6) {
    UseExtension("SPV_KHR_non_semantic_info");
  }
  return instruction_sets_.emplace_back(name, NewId()).second;
}

Id Sections::String(std::string_view text) {
  const Id id = NewId();
  CheckLimit(text.size() / 4, kMaxOperands - 2, "words in a string");
  strings_.AddWithText(spv::Op::OpString, {&id, 1}, text);
  return id;
}

Id Sections::UniqueType(spv::Op op, std::span<const uint32_t> operands) {
  const uint32_t first_word = FirstWord(op, operands.size() + 1);
  uint64_t hash = unique_types_.seed() + first_word;
  for (const uint32_t operand : operands) hash = HashMix(hash, operand);
  const auto matches = [&](uint32_t offset) {
    return declarations[offset] == first_word &&
           std::ranges::equal(declarations.view().subspan(offset + 2, operands.size()), operands);
  };
  const uint32_t start = unique_types_.FindOrInsert(hash, matches, declarations.size());
  if (start != declarations.size()) return declarations[start + 1];

  uint32_t* words = declarations.Begin(op, operands.size() + 1);
  std::ranges::copy(operands, words + 1);
  return words[0] = NewId();
}

void Sections::AddName(Id id, Symbol name) {
  const std::string_view text = symbols_[name];
  if (text.size() <= kMaxNameBytes) names_.AddWithText(spv::Op::OpName, {&id, 1}, text);
}

void Sections::Name(Id id, const char (&prefix)[5], Symbol name) {
  const std::string_view text = symbols_[name];
  if (!keep_names_ || text.empty() || text.size() > kMaxNameBytes) return;
  uint32_t head[2] = {id};
  std::memcpy(&head[1], prefix, sizeof(head[1]));
  names_.AddWithText(spv::Op::OpName, head, text);
}

void Sections::NameMember(Id type, uint32_t member, Symbol name) {
  const std::string_view text = symbols_[name];
  if (!keep_names_ || text.empty() || text.size() > kMaxNameBytes) return;
  const uint32_t target[] = {type, member};
  names_.AddWithText(spv::Op::OpMemberName, target, text);
}

void Sections::Decorate(Id id, Decoration decoration) {
  decorations.Add(spv::Op::OpDecorate, {id, Index(decoration)});
}

void Sections::Decorate(Id id, Decoration decoration, uint32_t operand) {
  decorations.Add(spv::Op::OpDecorate, {id, Index(decoration), operand});
}

void Sections::Error(std::string message) {
  if (!diagnostics_.failed()) diagnostics_.Error(span_, std::move(message));
}

void Sections::ReportLimit(uint32_t limit, std::string_view what) {
  Error(Concat("SPIR-V allows at most ", limit, " ", what));
}

bool Sections::Assemble(std::string& bytes) {
  CheckLimit(next_id_, options_.max_id, "ids in a module");
  if (diagnostics_.failed()) return false;

  Words head;
  const uint32_t header[] = {spv::MagicNumber, 1 << 16 | Index(version()) << 8, /*generator=*/0,
                             next_id_, /*schema=*/0};
  head.Append(header);
  head.Add(spv::Op::OpCapability, {Index(Capability::Shader)});
  for (const Capability capability : capabilities_) {
    head.Add(spv::Op::OpCapability, {Index(capability)});
  }
  for (const std::string_view name : extensions_) head.AddWithText(spv::Op::OpExtension, {}, name);
  for (const auto& [name, id] : instruction_sets_)
    head.AddWithText(spv::Op::OpExtInstImport, {&id, 1}, name);
  if (glsl_ != 0) head.AddWithText(spv::Op::OpExtInstImport, {&glsl_, 1}, "GLSL.std.450");
  const spv::AddressingModel addressing = Has(Capability::PhysicalStorageBufferAddresses)
                                              ? spv::AddressingModel::PhysicalStorageBuffer64
                                              : spv::AddressingModel::Logical;
  const spv::MemoryModel memory =
      Has(Capability::VulkanMemoryModel) ? spv::MemoryModel::Vulkan : spv::MemoryModel::GLSL450;
  head.Add(spv::Op::OpMemoryModel, {Index(addressing), Index(memory)});

  const Words* const parts[] = {&head,   &entry_points, &modes,       &strings_,     &source,
                                &names_, &processes,    &decorations, &declarations, &functions};
  size_t size = 0;
  for (const Words* part : parts) size += part->view().size_bytes();
  bytes.clear();
  bytes.reserve(size);
  for (const Words* part : parts) {
    bytes.append(reinterpret_cast<const char*>(part->view().data()), part->view().size_bytes());
  }
  return true;
}

}  // namespace umber::spirv::writer
