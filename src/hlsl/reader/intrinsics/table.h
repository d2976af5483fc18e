// The two tables of overloads, and the words that they are written in.
#ifndef UMBER_HLSL_READER_INTRINSICS_TABLE_H_
#define UMBER_HLSL_READER_INTRINSICS_TABLE_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "base/word_table.h"
#include "hlsl/reader/intrinsics/row.h"

namespace umber::hlsl::reader {

// Rows with one name are next to each other, in the order in which to try them.
class IntrinsicTable {
 public:
  constexpr explicit IntrinsicTable(std::span<const IntrinsicRow> rows) : rows_(rows) {
    for (uint32_t i = 0; i < rows.size(); ++i) {
      if (i == 0 || rows[i].name != rows[i - 1].name) names_.Insert(rows[i].name, i);
    }
  }

  // The first row that has the name, or null.
  const IntrinsicRow* Find(std::string_view name) const {
    if (name.empty()) return nullptr;
    const uint32_t found = names_.Find(name, [&](uint32_t i) { return rows_[i].name == name; });
    return found != WordTable<10>::kAbsent ? &rows_[found] : nullptr;
  }

  std::span<const IntrinsicRow> Overloads(const IntrinsicRow* first) const {
    const IntrinsicRow* end = first + 1;
    while (end != rows_.data() + rows_.size() && end->name == first->name) ++end;
    return {first, end};
  }

 private:
  std::span<const IntrinsicRow> rows_;
  WordTable<10> names_;
};

extern const IntrinsicTable kFunctionTable;
extern const IntrinsicTable kMethodTable;

namespace patterns {

using Of = Pattern::Of;
using Shape = Pattern::Shape;

constexpr Pattern One(Basic basic) { return {Of::kFixed, Shape::kScalar, basic}; }
constexpr Pattern Components(Basic basic, uint8_t count) {
  return {Of::kFixed, Shape::kVector, basic, count};
}
constexpr Pattern Each(Basic basic) { return {Of::kFixed, Shape::kGeneric, basic}; }
constexpr Pattern Handle(Object object) {
  return {.of = Of::kObject, .count = static_cast<uint8_t>(object)};
}

constexpr Pattern Out(Pattern pattern) { return pattern.By(Passing::kOut); }
constexpr Pattern Optional(Pattern pattern) {
  pattern.optional = true;
  return pattern;
}

inline constexpr Pattern kVoid = {};
inline constexpr Pattern kBool = One(Basic::kBool);
inline constexpr Pattern kInt = One(Basic::kInt);
inline constexpr Pattern kUint = One(Basic::kUint);
inline constexpr Pattern kUint64 = One(Basic::kUint64);
inline constexpr Pattern kFloat = One(Basic::kFloat);
inline constexpr Pattern kUint2 = Components(Basic::kUint, 2);
inline constexpr Pattern kUint3 = Components(Basic::kUint, 3);
inline constexpr Pattern kUint4 = Components(Basic::kUint, 4);
inline constexpr Pattern kFloat2 = Components(Basic::kFloat, 2);
inline constexpr Pattern kFloat3 = Components(Basic::kFloat, 3);
inline constexpr Pattern kFloat4 = Components(Basic::kFloat, 4);
inline constexpr Pattern kFloat3x4 = {Of::kFixed, Shape::kMatrix, Basic::kFloat, 3};
inline constexpr Pattern kFloat4x3 = {Of::kFixed, Shape::kMatrix, Basic::kFloat, 4};

// The generic type, and its scalar.
inline constexpr Pattern kT = {Of::kGeneric, Shape::kGeneric};
inline constexpr Pattern kScalarT = {Of::kGeneric, Shape::kScalar};

inline constexpr Pattern kTemplate = {Of::kTemplate};
inline constexpr Pattern kAnything = {Of::kArgument};
inline constexpr Pattern kTheRest = {.of = Of::kArgument, .optional = true, .repeats = true};
inline constexpr Pattern kScene = Handle(Object::kAccelerationStructure);
inline constexpr Pattern kRay = {Of::kRay};

}  // namespace patterns
}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_INTRINSICS_TABLE_H_
