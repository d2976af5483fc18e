// Compares the layouts of buffers with those that GLSL gives. GLSL ES cannot state an offset or a
// stride, so the only way to move a member is to declare padding before it.
#ifndef UMBER_GLSL_WRITER_LAYOUTS_H_
#define UMBER_GLSL_WRITER_LAYOUTS_H_

#include <cstdint>

#include "base/id_table.h"
#include "core/type/types.h"
#include "glsl/writer/dialect.h"

namespace umber::glsl::writer {

enum class Packing : uint8_t { kStd140, kStd430 };

constexpr Packing PackingOf(TypeId pointer) {
  return SpaceOf(pointer) == Space::kUniform ? Packing::kStd140 : Packing::kStd430;
}

// From the best to the worst.
enum class Fit : uint8_t {
  kUnknown,
  kNatural,  // The type of its values has the layout.
  kPadded,   // A struct in it needs a declaration of its own, with padding.
  kNone,     // GLSL cannot declare it.
};

struct Layout {
  Fit fit = Fit::kUnknown;
  bool has_row_major = false;
  bool has_column_major = false;
  bool has_row_major_array = false;  // Of a struct: some member is an array of such matrices.
  uint32_t align = 0;
  uint64_t size = 0;

  // Only a block's own members can say how their matrices lie, and NVIDIA's compiler crashes on an
  // array of `row_major` matrices anywhere else.
  bool must_be_block() const { return (has_row_major && has_column_major) || has_row_major_array; }
};

class Layouts {
 public:
  Layouts(const core::Types& types, bool has_doubles) : types_(types), has_doubles_(has_doubles) {}

  // With its padding, if it needs any.
  Layout Of(TypeId type, Packing packing);

 private:
  Layout OfVector(Scalar scalar, uint32_t components) const;
  Layout OfMatrix(const core::Type& type, Packing packing) const;
  Layout OfStruct(TypeId type, Packing packing);

  const core::Types& types_;
  const bool has_doubles_;
  IdTable<TypeId, Layout> of_structs_[2];  // By Packing.
};

}  // namespace umber::glsl::writer

#endif  // UMBER_GLSL_WRITER_LAYOUTS_H_
