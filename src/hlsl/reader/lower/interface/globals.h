// The variables that an application supplies: resources, $Globals, and push and specialization
// constants. All get their bindings, but each gets IR only when it is first used.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_GLOBALS_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_GLOBALS_H_

#include <optional>
#include <vector>

#include "base/budget.h"
#include "hlsl/reader/limits.h"
#include "hlsl/reader/lower/folding_builder.h"
#include "hlsl/reader/lower/interface/bindings.h"
#include "hlsl/reader/lower/interface/ir_types.h"

namespace umber::hlsl::reader {

class Globals {
 public:
  Globals(Program& program, IrTypes& types)
      : program_(program), types_(types), bindings_(program) {}

  // Checks and classifies every external variable. The program must be whole.
  void Declare(Folder fold);

  // Gives a pointer to a laid-out type in a buffer space, or to a handle or an array of them. For a
  // specialization constant, or a struct or array that is built from several resources, it gives
  // the value. It may add instructions, so the result is good only where they are visible.
  Value Use(const Variable& variable, FoldingBuilder& b);

  // The runtime-sized array through which a descriptor heap gives resources of this type.
  GlobalId Heap(const Type* resource, bool is_sampler, TokenId token);

  // Says that a variable or a result of this type is `globallycoherent`, and may come from a heap.
  void MakeHeapCoherent(const Type* type);

  // Every resource, which is then kept even if nothing uses it.
  std::vector<GlobalId> UseAll();

  // Assigns bindings. Use decides those of counters and heaps, so call it after lowering.
  void Finish();

 private:
  enum class Role : uint8_t { kNone, kResource, kGlobalsMember, kBlock, kSpecialization };

  struct Known {
    Role role = Role::kNone;
    uint32_t index = 0;  // In `resources_` or `members_`.
    // An override, a block's global, or the first of a resource's globals, which are in a row.
    Value value = {};
  };

  struct HeapView {
    const Type* resource;
    GlobalId global;
    bool in_sampler_heap;
  };

  void MakeAll();
  void Classify(const Variable& variable, Known& known);
  void AddResource(const Variable& variable, Known& known);
  void AddGlobalsMember(const Variable& variable, Known& known);
  bool IsSplit(const Type* type) const;
  Value MakeResource(const Variable& variable, Resource& resource);
  void MakeParts(const Declaration& declaration, const Type* type, Symbol name, uint32_t& offset);
  Value JoinParts(const Type* type, uint32_t& next, core::Builder& b);
  Value MakeBlock(const Variable& variable);
  GlobalId GlobalsBuffer();
  // Until Finish, its binding is only its `offset` from its resource's.
  GlobalId AddHandle(Symbol name, TokenId token, TypeId type, core::ResourceAttributes attributes,
                     uint32_t offset = 0);

  // bind_globals.cc
  std::vector<GlobalId> FindCounted() const;
  void BindResources(std::span<const GlobalId> counted);
  void BindHeaps(std::span<const GlobalId> counted);

  Program& program_;
  IrTypes& types_;
  Bindings bindings_;
  Budget joining_{MaxLoweringWork(program_.reporter.limits())};
  std::vector<Known> known_;  // By `Variable::index`.
  std::vector<Resource> resources_;
  std::vector<Field> members_;  // Of $Globals.
  uint32_t globals_resource_ = 0;
  std::optional<GlobalId> globals_buffer_;
  const Variable* push_constant_ = nullptr;
  std::vector<HeapView> heap_views_;
  std::vector<const Type*> coherent_types_;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_GLOBALS_H_
