// What the attributes and modifiers of an external variable say, and which it may have.
#ifndef UMBER_HLSL_READER_LOWER_INTERFACE_RESOURCE_ATTRIBUTES_H_
#define UMBER_HLSL_READER_LOWER_INTERFACE_RESOURCE_ATTRIBUTES_H_

#include "hlsl/reader/lower/ir_names.h"
#include "hlsl/reader/program/program.h"

namespace umber::hlsl::reader {

// Reports those that the variable must not have, or not together.
void CheckExternalAttributes(Program& program, const Variable& variable);

// DXC's name for a buffer's type, such as `type.StructuredBuffer.Light`, which engines look up.
Symbol BlockName(Program& program, std::string_view kind, const Type* element = nullptr);

// What follows from a resource's type alone.
core::ResourceAttributes DescribeResourceType(Program& program, const Type* type);

// For a resource or an array of them. `declaration` is its variable or field.
core::ResourceAttributes DescribeResource(Program& program, const Declaration& declaration,
                                          const Type* type);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_LOWER_INTERFACE_RESOURCE_ATTRIBUTES_H_
