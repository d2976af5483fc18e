// Makes and describes HLSL's types.
#ifndef UMBER_HLSL_READER_PROGRAM_TYPES_H_
#define UMBER_HLSL_READER_PROGRAM_TYPES_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/intern_index.h"
#include "base/symbols.h"
#include "hlsl/reader/program/type.h"

namespace umber::hlsl::reader {

inline constexpr uint32_t kMaxVectorComponents = 1024;

class Types {
 public:
  // One past the largest `Type::id`.
  uint32_t size() const { return kFixedTypeCount + static_cast<uint32_t>(types_.size()); }

  const Type* Vector(Basic basic, uint32_t components);
  // A count of 0 makes it unsized.
  const Type* Array(const Type* element, uint32_t count);
  const Type* SpecializedArray(const Type* element, core::OverrideId count, uint32_t default_count);
  const Type* ObjectOf(Object object, std::span<const TemplateArgument> arguments = {});
  // The scalar, vector or matrix with the shape of a numeric type.
  const Type* WithBasic(const Type* shape, Basic basic);

  // Each makes a new type.
  const Type* AddRecord(const Record* record);
  const Type* AddEnum(const Enum* enumeration, Basic underlying);

 private:
  const Type* Intern(Type type);
  const Type* Add(Type type);

  std::vector<const Type*> types_;
  InternIndex index_;
  Arena arena_;
};

// The scalars and objects in a type, which is what an initializer list must supply. It saturates.
uint32_t LeafCount(const Type* type);

// What a type is, or has among its elements and fields. Data is any leaf that is not a resource.
enum Content : uint8_t {
  kHoldsObjects = 1,
  kHoldsResources = 2,
  kHoldsData = 4,
  kHoldsLongVectors = 8
};
uint8_t ContentsOf(const Type* type);
inline bool HasObjects(const Type* type) { return (ContentsOf(type) & kHoldsObjects) != 0; }
inline bool HasResources(const Type* type) { return (ContentsOf(type) & kHoldsResources) != 0; }
inline bool HasData(const Type* type) { return (ContentsOf(type) & kHoldsData) != 0; }
inline bool HasLongVectors(const Type* type) { return (ContentsOf(type) & kHoldsLongVectors) != 0; }

// Of a name such as `float3x4`: the type as it is without 16-bit types enabled, or null.
const Type* ParseNumericTypeName(std::string_view name);

// As a source would write it, for diagnostics.
std::string NameOf(const Type* type, const Symbols& symbols);
// With the angle brackets.
std::string NameOf(std::span<const TemplateArgument> arguments, const Symbols& symbols);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_PROGRAM_TYPES_H_
