// Finds the attributes that give a struct's members their offsets in WGSL. Where none can, the
// struct is only ever a value, so it gets none.
#ifndef UMBER_WGSL_WRITER_LAYOUTS_H_
#define UMBER_WGSL_WRITER_LAYOUTS_H_

#include <cstdint>

#include "base/id_table.h"
#include "core/type/types.h"

namespace umber::wgsl::writer {

// Each is zero where the attribute is not needed.
struct MemberAttributes {
  uint32_t align = 0;
  uint32_t size = 0;
};

class Layouts {
 public:
  explicit Layouts(const core::Types& types) : types_(types) {}

  MemberAttributes AttributesOf(core::TypeId type, uint32_t member);

 private:
  // What WGSL makes of a type as it is printed.
  struct Layout {
    uint32_t size = 0;
    uint32_t align = 0;
    uint32_t members_align = 0;  // Of a struct that keeps its layout.
  };

  Layout Of(core::TypeId id);
  Layout OfStruct(core::TypeId id);

  const core::Types& types_;
  IdTable<core::TypeId, Layout> structs_;
};

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_LAYOUTS_H_
