// Describes the IR's types in the public form.
#ifndef UMBER_CORE_REFLECT_DATA_TYPES_H_
#define UMBER_CORE_REFLECT_DATA_TYPES_H_

#include <optional>
#include <vector>

#include "base/id_table.h"
#include "core/ir/module.h"
#include "umber/reflection.h"

namespace umber::core {

NumberType NumberTypeOf(Scalar scalar);

// Lists each type once, in order of first use, so a description is never larger than its source.
class DataTypes {
 public:
  DataTypes(const Module& module, std::vector<DataType>& list) : module_(module), list_(list) {}

  TypeIndex Add(TypeId id);

 private:
  DataType Describe(TypeId id);

  const Module& module_;
  std::vector<DataType>& list_;
  IdTable<TypeId, std::optional<TypeIndex>> known_;
};

}  // namespace umber::core

#endif  // UMBER_CORE_REFLECT_DATA_TYPES_H_
