// Declares types and constants as they are first used.
//
// Vulkan wants explicit layouts on the types in buffers and forbids them elsewhere, so a struct or
// an array has up to two declarations. Only a pointer into a buffer leads to the one with a
// layout; no value has it, because the raise pipeline splits whole copies to and from buffers.
#ifndef UMBER_SPIRV_WRITER_DECLARATIONS_H_
#define UMBER_SPIRV_WRITER_DECLARATIONS_H_

#include <cstdint>
#include <vector>

#include "base/id_table.h"
#include "core/ir/module.h"
#include "spirv/writer/sections.h"

namespace umber::spirv::writer {

class Declarations {
 public:
  Declarations(core::Module& module, Sections& out);

  Id Type(TypeId type) {
    if (core::IsPointer(type)) return Pointer(type);
    const Id id = types_.Get(type).plain;
    return id != 0 ? id : DeclareType(type);
  }

  spv::StorageClass StorageClassOf(TypeId pointer) const;

  // The Block struct for a buffer variable that holds `type`, which is its one member if IsWrapped.
  Id Block(TypeId type, Symbol name, Decoration kind = Decoration::Block);
  // Declares the Block of a buffer handle, or of an array of them, under this name, unless it has
  // been declared.
  void NameBuffer(TypeId type, Symbol name);
  // A struct is its own Block if the Block has a name, since reflection then expects that. So is
  // one that ends in a runtime-sized array, which nothing may contain.
  bool IsWrapped(TypeId type, Symbol name) const {
    return IsWrappedInHandle(type) ||
           (name == Symbol::kNone && !module_.types[type].Has(core::kRuntimeSized));
  }
  // The Block behind a buffer's handle always has a name.
  bool IsWrappedInHandle(TypeId type) const {
    return module_.types[type].kind != TypeKind::kStruct;
  }

  // A variable or a parameter that holds device addresses must say whether they may alias.
  void NoteHolder(Id id, TypeId type) {
    if (!IsFixed(Pointee(type))) DecorateAliasing(id, type);
  }

  // A texture's type, without the sampler that it may hold.
  Id Image(const core::Type& type);

  // Whether it has declared a matrix of the kind that raise/buffers.h describes.
  bool has_integer_rows() const { return has_integer_rows_; }

  Id SpecConstant(core::OverrideId id);

  Id Constant(core::ConstId constant) {
    const Id id = constants_.Get(constant);
    return id != 0 ? id : DeclareConstant(constant);
  }
  Id U32(uint32_t number) { return Constant(module_.constants.U32(number)); }
  Id Zero(TypeId type) { return Constant(module_.constants.Zero(type)); }
  Id Undefined(TypeId type);
  // A vector type gives the number in each component.
  Id Number(TypeId type, double number) { return Constant(module_.constants.Number(type, number)); }

 private:
  struct TypeEntry {
    Id plain = 0;
    uint32_t first_variant = 0;  // In `variants_`, from 1.
  };

  // A type's other declarations are a short list: a pointer to it in each space, and under
  // Space::kNone the type with its layout.
  struct Variant {
    Space space;
    Id id;
    uint32_t next;
  };

  Id FindVariant(TypeId type, Space space) const {
    for (uint32_t at = types_.Get(type).first_variant; at != 0; at = variants_[at - 1].next) {
      if (variants_[at - 1].space == space) return variants_[at - 1].id;
    }
    return 0;
  }
  Id AddVariant(TypeId type, Space space, Id id);

  Id Pointer(TypeId pointer) {
    const Id id = FindVariant(core::Pointee(pointer), core::SpaceOf(pointer));
    return id != 0 ? id : DeclarePointer(pointer);
  }

  Id DeclareType(TypeId type);
  Id DeclarePointer(TypeId pointer);
  Id DeclareScalar(Scalar scalar);
  void DecorateAliasing(Id id, TypeId type);
  Id DeclareSpecOperation(const core::Override& node);
  Id DeclareSpirv(TypeId type);
  Id DeclareBuffer(const core::Type& handle, Symbol name = Symbol::kNone);
  Id DeclareArray(const core::Type& type, bool laid_out);
  Id DeclareStruct(TypeId type, bool laid_out, Symbol name = Symbol::kNone);
  Id LaidOut(TypeId type);
  void LayOutMember(Id parent, uint32_t index, const core::Member& member);

  bool IsWrittenAsNull(const core::Constant& constant) const;
  Id DeclareConstant(core::ConstId constant);
  Id DeclareScalarConstant(const core::Constant& constant, bool specialized = false);

  core::Module& module_;
  Sections& out_;
  IdTable<TypeId, TypeEntry> types_;
  std::vector<Variant> variants_;
  IdTable<core::ConstId, Id> constants_;
  IdTable<TypeId, Id> undefined_;
  IdTable<core::OverrideId, Id> overrides_;
  bool has_integer_rows_ = false;
  bool uses_buffer_blocks_;  // Storage buffers are in the Uniform class.
};

}  // namespace umber::spirv::writer

#endif  // UMBER_SPIRV_WRITER_DECLARATIONS_H_
