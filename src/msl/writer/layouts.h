// Works out how to declare a type so that Metal lays it out as the IR does. A three-component
// vector takes the room of four there, and every vector is aligned to its size, so a member may
// have to be a packed vector, or have padding before it.
#ifndef UMBER_MSL_WRITER_LAYOUTS_H_
#define UMBER_MSL_WRITER_LAYOUTS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/id_table.h"
#include "core/ir/module.h"
#include "core/type/types.h"

namespace umber::msl::writer {

class Layouts {
 public:
  struct Member {
    uint32_t padding = 0;  // Bytes that must be declared before it.
    bool is_packed = false;
  };

  explicit Layouts(const core::Types& types) : types_(types) {}

  // Notes what the global holds. All of these come before the first question.
  void Add(const core::Global& global);

  // Whether some declaration gives it the IR's offsets and strides.
  bool CanDeclare(core::TypeId type) { return ExtentOf(type).is_exact; }
  // A struct's members, and then one for its end. Empty if it needs no care. The view lasts until
  // the next question.
  std::span<const Member> MembersOf(core::TypeId type);
  // Whether this part of a struct or an array is a packed vector.
  bool IsPacked(core::TypeId whole, uint32_t index);

 private:
  enum Use : uint8_t {
    kShared = 1 << 0,  // Only its size matters.
    kInBuffer = 1 << 1,
    kWritten = 1 << 2,  // A store to one member must not touch the padding after it.
    kNested = 1 << 3,   // Something may follow it.
  };

  // The room that a type takes in Metal.
  struct Extent {
    uint64_t size = 0;
    uint32_t align = 0;
    bool is_exact = true;
  };

  struct Known {
    Extent extent;
    uint32_t first_member = 0;
    uint8_t uses = 0;
  };

  void Mark(core::TypeId type, uint8_t uses);
  Extent ExtentOf(core::TypeId id, bool is_packed = false);
  const Known& LayOut(core::TypeId id);

  const core::Types& types_;
  IdTable<core::TypeId, Known> structs_;
  std::vector<Member> members_;
};

}  // namespace umber::msl::writer

#endif  // UMBER_MSL_WRITER_LAYOUTS_H_
