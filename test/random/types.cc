#include "test/random/types.h"

#include <map>
#include <utility>

namespace umber::test::random {

int Type::LanesBefore(int index) const {
  if (element != nullptr) return index * element->LaneCount();
  int lanes = 0;
  for (int i = 0; i < index; ++i) lanes += Part(i)->LaneCount();
  return lanes;
}

std::vector<Scalar> Type::LaneScalars() const {
  if (!aggregate()) return std::vector<Scalar>(LaneCount(), scalar);
  std::vector<Scalar> scalars;
  for (int i = 0; i < count; ++i) {
    for (Scalar lane : Part(i)->LaneScalars()) scalars.push_back(lane);
  }
  return scalars;
}

const Type* Numeric(Scalar scalar, int count) {
  static std::map<std::pair<Scalar, int>, Type> types;
  const Type type = count == 1 ? Type{Shape::kScalar, scalar}
                               : Type{Shape::kVector, scalar, count, Numeric(scalar)};
  return &types.try_emplace({scalar, count}, type).first->second;
}

const Type* Matrix(int count, int lanes_in_each) {
  static std::map<std::pair<int, int>, Type> types;
  const Type type = {Shape::kMatrix, Scalar::kFloat, count, Numeric(Scalar::kFloat, lanes_in_each)};
  return &types.try_emplace({count, lanes_in_each}, type).first->second;
}

int64_t Wrap(Scalar scalar, int64_t number) {
  switch (scalar) {
    case Scalar::kBool: return number != 0;
    case Scalar::kInt: return static_cast<int32_t>(number);
    case Scalar::kUint: return static_cast<uint32_t>(number);
    case Scalar::kFloat: break;
  }
  return number;
}

}  // namespace umber::test::random
