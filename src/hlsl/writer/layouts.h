// Works out where Direct3D will put the data of a type that is declared in a buffer, so that the
// printer can state the IR's offsets, or refuse a layout that HLSL cannot express.
#ifndef UMBER_HLSL_WRITER_LAYOUTS_H_
#define UMBER_HLSL_WRITER_LAYOUTS_H_

#include <cstdint>

#include "base/id_table.h"
#include "core/type/types.h"

namespace umber::hlsl::writer {

enum class Packing : uint8_t {
  kRows,   // A constant or texture buffer has rows of 16 bytes.
  kTight,  // A structured buffer aligns data only to its scalars.
};

struct Layout {
  uint32_t size = 0;  // In rows, this leaves out the rest of the last row, which others may use.
  uint32_t align = 0;
  bool matches = true;  // Every part is where the IR's type has it.
};

class Layouts {
 public:
  Layouts(const core::Types& types, bool fxc) : types_(types), fxc_(fxc) {}

  Layout Of(core::TypeId id, Packing packing);

  // Whether Of has seen this struct, in which case the order of its matrices matters.
  bool Has(core::TypeId id) const {
    const Known known = structs_.Get(id);
    return known.in_rows.align != 0 || known.tight.align != 0;
  }

  // The first offset from `end` on that may hold something with this layout.
  static uint64_t Place(uint64_t end, const Layout& layout, Packing packing);

 private:
  struct Known {
    Layout in_rows;
    Layout tight;
  };

  Layout OfStruct(core::TypeId id, Packing packing);

  const core::Types& types_;
  const bool fxc_;
  IdTable<core::TypeId, Known> structs_;
};

}  // namespace umber::hlsl::writer

#endif  // UMBER_HLSL_WRITER_LAYOUTS_H_
