// Finds what an entry point's code does with the module's globals, through any calls.
#ifndef UMBER_CORE_REFLECT_USAGE_H_
#define UMBER_CORE_REFLECT_USAGE_H_

#include <cstdint>
#include <vector>

#include "core/pass/pass_context.h"

namespace umber::core {

struct Use {
  enum class Kind : uint8_t {
    kMention,       // Some instruction names the global. Found only in HLSL for Vulkan.
    kCounter,       // The buffer's counter is reached.
    kSampling,      // The texture is sampled with `other`.
    kUnsampled,     // The texture is given to an operation that takes no sampler.
    kTexelLoad,     // That operation is a load,
    kTextureCount,  // or counts levels or samples.
    kView,          // The `buffer` is viewed as a type that needs `bytes`.
    kSpecConstant,  // The subject is an override, which is read as a specialization constant.
  };

  Kind kind;
  Value subject;  // A global, unless the kind says otherwise.
  Value other = {};
  uint32_t bytes = 0;

  friend bool operator==(const Use&, const Use&) = default;
};

// For each entry point, the distinct uses that it makes, in order of kind and subject. Reports an
// error if there are too many.
std::vector<std::vector<Use>> FindUses(PassContext& context);

}  // namespace umber::core

#endif  // UMBER_CORE_REFLECT_USAGE_H_
