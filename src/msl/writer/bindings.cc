#include "msl/writer/bindings.h"

#include <algorithm>
#include <bitset>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "base/concat.h"
#include "msl/writer/dialect.h"

namespace umber::msl::writer {
namespace {

struct Table {
  std::string_view name;
  uint32_t size;
};

// Indexed by MslTable.
constexpr Table kTables[] = {{"buffer", 31}, {"texture", 128}, {"sampler", 16}};

// An array that would take more than this share of its table goes in a buffer.
constexpr uint32_t kLargestShare = 2;
// An argument buffer has padding up to its last entry.
constexpr uint32_t kMaxEntries = 1 << 20;

Binding Describe(const core::Module& module, GlobalId id) {
  const core::Global& global = module.globals[id];
  Binding binding = {.global = id,
                     .slot = global.binding.value_or(core::BindingPoint{kFixedGroup, ~0U})};
  if (SpaceOf(global.type) != Space::kHandle) return binding;
  const core::Type whole = module.types[Pointee(global.type)];
  const TypeKind kind = module.types[module.types.Innermost(Pointee(global.type))].kind;
  if (kind == TypeKind::kTexture) binding.table = MslTable::kTexture;
  if (kind == TypeKind::kSampler || kind == TypeKind::kComparisonSampler)
    binding.table = MslTable::kSampler;
  if (whole.kind != TypeKind::kArray) return binding;
  if (binding.table != MslTable::kBuffer && whole.count != 0 &&
      whole.count <= kTables[Index(binding.table)].size / kLargestShare) {
    binding.count = whole.count;
  } else {
    binding.table = MslTable::kBuffer;
    binding.is_descriptor_table = true;
  }
  return binding;
}

class Placer {
 public:
  Placer(const core::Module& module, const MslOptions& options, Diagnostics& diagnostics)
      : module_(module), options_(options), diagnostics_(diagnostics) {
    for (const MslBinding& row : options.bindings) {
      chosen_[{row.slot.group, row.slot.binding, row.table}] = row.index;
    }
  }

  // Each resource comes to this first, in order of slot.
  void PlaceAsAsked(Binding& binding) {
    const auto [group, number] = binding.slot;
    const core::Global& global = module_.globals[binding.global];
    if (!global.binding) {
      if (options_.immediate_buffer) Place(binding, *options_.immediate_buffer);
    } else if (HasFixedIndex(module_, binding.global)) {
      Place(binding, number);
    } else if (const auto row = chosen_.find({group, number, binding.table});
               row != chosen_.end()) {
      Place(binding, row->second);
    } else if (const auto buffer =
                   std::ranges::find(options_.argument_buffers, group, &MslArgumentBuffer::group);
               buffer != options_.argument_buffers.end()) {
      PlaceInArgumentBuffer(binding, *buffer);
    }
  }

  void PlaceAtLowestFree(Binding& binding) {
    const Table table = kTables[Index(binding.table)];
    for (uint32_t index = 0; index + binding.count <= table.size; ++index) {
      if (IsFree(binding, index)) return Place(binding, index);
    }
    Refuse(binding, Concat("does not fit: a shader with more than ", table.size, " ", table.name,
                           "s", kNotInMsl, ", unless they are in argument buffers"));
  }

 private:
  void Refuse(const Binding& binding, std::string_view problem) {
    if (diagnostics_.failed()) return;
    const core::Global& global = module_.globals[binding.global];
    diagnostics_.Error(global.span, Concat("'", module_.symbols[global.name], "' ", problem));
  }

  bool IsFree(const Binding& binding, uint32_t index) const {
    for (uint32_t i = 0; i < binding.count; ++i) {
      if (taken_[Index(binding.table)][index + i]) return false;
    }
    return true;
  }

  void Place(Binding& binding, uint32_t index) {
    const Table table = kTables[Index(binding.table)];
    binding.is_placed = true;
    binding.index = binding.size_word = index;
    const bool fits = index <= table.size - binding.count;
    if (!fits || !IsFree(binding, index)) {
      return Refuse(binding,
                    Concat("cannot have ", table.name, " index ", index, ", which is ",
                           fits ? "taken" : Concat("past Metal's last, ", table.size - 1)));
    }
    for (uint32_t i = 0; i < binding.count; ++i) taken_[Index(binding.table)].set(index + i);
  }

  void PlaceInArgumentBuffer(Binding& binding, const MslArgumentBuffer& buffer) {
    if (&buffer != latest_buffer_) {
      Binding whole = {.global = binding.global};
      Place(whole, buffer.index);
      latest_buffer_ = &buffer;
      next_entry_ = 0;
    }
    const core::Type type = module_.types[Pointee(module_.globals[binding.global].type)];
    if (type.kind == TypeKind::kArray && type.Has(core::kHasHandle)) {
      binding = {binding.global, binding.slot, MslTable::kBuffer, /*is_descriptor_table=*/true};
    }
    binding.is_placed = true;
    binding.argument_buffer = buffer.index;
    binding.index = std::max(binding.slot.binding, next_entry_);
    if (binding.table == MslTable::kBuffer) binding.size_word = next_size_word_++;
    next_entry_ = binding.index + 1;
    if (binding.index >= kMaxEntries) {
      Refuse(binding,
             Concat("is past the limit of ", kMaxEntries, " entries in an argument buffer"));
    }
  }

  const core::Module& module_;
  const MslOptions& options_;
  Diagnostics& diagnostics_;
  absl::flat_hash_map<std::tuple<uint32_t, uint32_t, MslTable>, uint32_t> chosen_;
  std::bitset<128> taken_[std::size(kTables)];
  const MslArgumentBuffer* latest_buffer_ = nullptr;
  uint32_t next_entry_ = 0;
  uint32_t next_size_word_ = kTables[Index(MslTable::kBuffer)].size;
};

}  // namespace

GlobalId FixedBuffer(core::Module& module, std::string_view name, Space space, uint32_t index,
                     Span span) {
  const TypeId type = PointerType(space, module.types.Array(kU32, 0), core::Access::kRead);
  const core::BindingPoint binding = {kFixedGroup, index};
  for (auto id = module.live_globals.rbegin(); id != module.live_globals.rend(); ++id) {
    const core::Global& global = module.globals[*id];
    if (global.type == type && global.binding == binding && HasFixedIndex(module, *id)) return *id;
  }
  return module.AddGlobal({module.symbols.InternStable(name), type, span, {}, binding});
}

bool HasFixedIndex(const core::Module& module, GlobalId id) {
  const std::optional<core::BindingPoint>& binding = module.globals[id].binding;
  return binding && binding->group == kFixedGroup && Index(id) >= module.original().globals.size();
}

Bindings::Bindings(const core::Module& module, const MslOptions& options,
                   Diagnostics& diagnostics) {
  all_.reserve(module.live_globals.size());
  for (const GlobalId id : module.live_globals) {
    const core::Global& global = module.globals[id];
    if (global.binding || SpaceOf(global.type) == Space::kImmediate)
      all_.push_back(Describe(module, id));
  }
  std::ranges::sort(all_, {}, [](const Binding& binding) {
    return std::tuple(binding.slot.group, binding.slot.binding, binding.table, binding.global);
  });
  Placer placer(module, options, diagnostics);
  for (Binding& binding : all_) placer.PlaceAsAsked(binding);
  for (uint32_t i = 0; i < all_.size() && !diagnostics.failed(); ++i) {
    if (!all_[i].is_placed) placer.PlaceAtLowestFree(all_[i]);
    places_[all_[i].global] = i;
  }
}

}  // namespace umber::msl::writer
