// The types of generated programs, and their values.
#ifndef UMBER_TEST_RANDOM_TYPES_H_
#define UMBER_TEST_RANDOM_TYPES_H_

#include <cstdint>
#include <string>
#include <vector>

namespace umber::test::random {

enum class Language { kWgsl, kHlsl };

// A value, as its scalars in order. A float is always a whole number, and a bool is 0 or 1.
using Lanes = std::vector<int64_t>;

enum class Scalar { kBool, kInt, kUint, kFloat };
enum class Shape { kScalar, kVector, kMatrix, kArray, kStruct };

struct Type;

struct Member {
  const Type* type;
  bool row_major = false;  // In HLSL.
  int align = 0;           // In WGSL, `@align` in words, or 0.
  int padding = 0;         // In WGSL, the words that `@size` adds.
};

// Equal types have the same address. A matrix's parts are WGSL's columns, and HLSL's rows.
struct Type {
  Shape shape;
  Scalar scalar = Scalar::kFloat;  // Unless it is an aggregate.
  int count = 1;                   // Of its parts.
  const Type* element = nullptr;
  std::vector<Member> members;
  std::string name;  // Of an aggregate.

  bool aggregate() const { return shape >= Shape::kArray; }
  bool scalar_or_vector() const { return shape <= Shape::kVector; }
  bool integer() const {
    return scalar_or_vector() && (scalar == Scalar::kInt || scalar == Scalar::kUint);
  }

  const Type* Part(int index) const { return element != nullptr ? element : members[index].type; }
  int LanesBefore(int index) const;
  int LaneCount() const { return shape == Shape::kScalar ? 1 : LanesBefore(count); }
  std::vector<Scalar> LaneScalars() const;
};

// A scalar, or a vector.
const Type* Numeric(Scalar scalar, int count = 1);
const Type* Matrix(int count, int lanes_in_each);

// What an integer or a bool keeps of a number.
int64_t Wrap(Scalar scalar, int64_t number);

}  // namespace umber::test::random

#endif  // UMBER_TEST_RANDOM_TYPES_H_
