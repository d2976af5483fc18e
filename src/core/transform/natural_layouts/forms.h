// Chooses a naturally laid out type that has each scalar of another type at the same offset.
#ifndef UMBER_CORE_TRANSFORM_NATURAL_LAYOUTS_FORMS_H_
#define UMBER_CORE_TRANSFORM_NATURAL_LAYOUTS_FORMS_H_

#include <cstdint>
#include <deque>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "core/ir/module.h"

namespace umber::core {

// How a value lies in its variable's new type.
struct Form {
  enum class Kind : uint8_t {
    kSame,
    kAtomic,
    kStruct,
    kElements,  // An array, a vector or a matrix, as an array of its parts.
    kRows,      // A row-major matrix, as its transpose.
    kSpread,    // A vector, as neighbouring members of the struct that holds it.
    kNothing,   // It takes no bytes.
  };

  struct Part {
    const Form* form;
    uint32_t member = 0;  // In a struct, its new index.
  };

  Kind kind = Kind::kSame;
  TypeId type = kVoid;
  bool is_padded = false;  // Each element is the only member of a struct that fills the stride.
  // One for each member. For kElements the elements' form, and for kRows the transpose's.
  std::vector<Part> parts = {};
};

// The members on which a variable has atomic operations, each by its struct and its index. A void
// type stands for a variable that has no struct.
using AtomicMembers = absl::flat_hash_set<std::pair<TypeId, uint32_t>>;

// The forms for variables of one address space. Structs that are the same share their new types.
class Forms {
 public:
  Forms(Module& module, Space space, AtomicMembers atomics = {})
      : module_(module), types_(module.types), space_(space), atomics_(std::move(atomics)) {}

  // Null if the space's rules allow no such type.
  const Form* OfVariable(TypeId type);

 private:
  const Form* Of(TypeId type, uint32_t align, bool is_atomic);
  const Form* Within(TypeId type, uint32_t align, uint32_t room, bool is_atomic);
  const Form* Choose(TypeId id, uint32_t align, bool is_atomic);
  const Form* AsElements(TypeId id, uint32_t align, bool is_atomic);
  const Form* AsRows(const Type& matrix, uint32_t align, bool is_atomic);
  const Form* AsStruct(TypeId id, uint32_t align);
  bool AddMember(const Member& member, uint32_t align, uint32_t room, bool is_atomic,
                 std::vector<Member>& members, Form::Part& part);
  const Form* Keep(Form form) { return &forms_.emplace_back(std::move(form)); }
  bool has_layout() const { return IsBufferSpace(space_); }

  Module& module_;
  Types& types_;
  const Space space_;
  const AtomicMembers atomics_;
  std::deque<Form> forms_;
  absl::flat_hash_map<std::tuple<TypeId, uint32_t, bool>, const Form*> known_;
  absl::flat_hash_map<std::pair<TypeId, uint32_t>, TypeId> padded_;  // By element and stride.
};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_NATURAL_LAYOUTS_FORMS_H_
