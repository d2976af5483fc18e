// Gives each resource its index among Metal's buffers, textures or samplers, or its entry in an
// argument buffer. docs/msl.md has the rules.
#ifndef UMBER_MSL_WRITER_BINDINGS_H_
#define UMBER_MSL_WRITER_BINDINGS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "base/diagnostics.h"
#include "base/id_table.h"
#include "core/ir/module.h"
#include "msl/writer/dialect.h"
#include "umber/options.h"

namespace umber::msl::writer {

struct Binding {
  GlobalId global = {};
  core::BindingPoint slot;
  MslTable table = MslTable::kBuffer;
  bool is_descriptor_table = false;  // It is an array of resources, which a buffer lists.
  bool is_placed = false;
  uint32_t count = 1;  // Of indices that it takes.
  uint32_t index = 0;
  uint32_t size_word = 0;                   // Of a buffer: where its size is among the sizes.
  std::optional<uint32_t> argument_buffer;  // That buffer's index. `index` is then an entry in it.
};

// The buffer of words in this space that has this index. The first request adds it.
GlobalId FixedBuffer(core::Module& module, std::string_view name, Space space, uint32_t index,
                     Span span);
// Whether it is one of those.
bool HasFixedIndex(const core::Module& module, GlobalId id);

class Bindings {
 public:
  // Reports what does not fit.
  Bindings(const core::Module& module, const MslOptions& options, Diagnostics& diagnostics);

  // In order of slot, and then immediate data.
  const std::vector<Binding>& all() const { return all_; }
  const Binding& operator[](GlobalId id) const { return all_[places_.Get(id)]; }

 private:
  std::vector<Binding> all_;
  IdTable<GlobalId, uint32_t> places_;
};

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_BINDINGS_H_
