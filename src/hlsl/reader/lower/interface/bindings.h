// Gives each resource its descriptor set and binding as DXC does, or else its register.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_BINDINGS_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_BINDINGS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "hlsl/reader/lower/ir_names.h"
#include "hlsl/reader/program/program.h"

namespace umber::hlsl::reader {

// A variable that takes bindings.
struct Resource {
  const Declaration* declaration = nullptr;
  bool is_globals = false;  // Then `declaration` is that of the first member.
  char register_class = 0;  // The one that suits its type.
  bool always_has_counter = false;
  bool is_counted = false;  // Its use gives it a counter.
  uint32_t binding_count = 1;
  // Its globals in the IR. There are none until it is used.
  uint32_t first_global = 0;
  uint32_t end_global = 0;

  core::BindingPoint binding = {};
  std::optional<uint32_t> counter_binding = {};
};

class Bindings {
 public:
  explicit Bindings(Program& program) : program_(program) {}

  // The resources are in order of declaration.
  void Assign(std::span<Resource> resources);

  // The first of `count` bindings in a row that were free, and are no longer.
  uint32_t TakeFree(uint32_t set, uint32_t count = 1, uint32_t from = 0);

 private:
  struct Range {
    uint32_t set;
    uint64_t begin;
    uint64_t end;
  };

  void AssignRegisters(std::span<Resource> resources);
  void AssignFromOptions(std::span<Resource> resources);
  bool AssignStated(Resource& resource);
  uint32_t Shift(const Resource& resource, char register_class, uint32_t space) const;
  void AssignStatedCounter(Resource& resource);
  void Take(core::BindingPoint first, uint32_t count);

  Program& program_;
  std::vector<Range> taken_;  // In order, and none touches another.
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_BINDINGS_H_
