// The kinds of thing that a modifier or an attribute can be written on.
#ifndef UMBER_HLSL_READER_CHECK_SITE_H_
#define UMBER_HLSL_READER_CHECK_SITE_H_

#include <cstdint>
#include <string>

namespace umber::hlsl::reader {

using Sites = uint16_t;
enum Site : Sites {
  kOnNothing = 0,
  kOnFunction = 1 << 0,
  kOnMethod = 1 << 1,
  kOnGlobal = 1 << 2,  // A buffer block and its members too.
  kOnLocal = 1 << 3,
  kOnParameter = 1 << 4,
  kOnField = 1 << 5,
  kOnStaticMember = 1 << 6,
  kOnType = 1 << 7,  // A struct or a typedef.
  kOnLoop = 1 << 8,
  kOnIf = 1 << 9,
  kOnSwitch = 1 << 10,
};

inline constexpr Sites kOnCallable = kOnFunction | kOnMethod;
inline constexpr Sites kOnVariable = kOnGlobal | kOnLocal | kOnStaticMember;
// What can pass between stages. A function stands for its result.
inline constexpr Sites kOnStageValue = kOnCallable | kOnParameter | kOnField;
inline constexpr Sites kOnDeclaration = kOnStageValue | kOnVariable | kOnType;

// Such as "a parameter or a member".
std::string DescribeSites(Sites sites);

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_CHECK_SITE_H_
