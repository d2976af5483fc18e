// The interfaces that say which compiler this is.
#ifndef UMBER_DXCOMPILER_VERSION_INFO_H_
#define UMBER_DXCOMPILER_VERSION_INFO_H_

#include <algorithm>
#include <string_view>

#include "base/concat.h"
#include "dxcompiler/object.h"
#include "dxcompiler/system/system.h"
#include "umber/umber.h"

namespace umber::dxcompiler {

// An object that has them, besides `Interfaces`. Callers choose features by the numbers, which are
// those of the macros __DXC_VERSION_*. They key caches by the strings, which are Umber's version.
template <typename... Interfaces>
class VersionedObject : public Object<Interfaces..., IDxcVersionInfo2, IDxcVersionInfo3> {
 public:
  Hresult GetVersion(uint32_t* major, uint32_t* minor) final {
    if (major == nullptr || minor == nullptr) return kInvalidArgument;
    *major = 1;
    *minor = 9;
    return kOk;
  }

  Hresult GetFlags(uint32_t* flags) final {
    Clear(flags);
    return flags == nullptr ? kInvalidArgument : kOk;
  }

  Hresult GetCommitInfo(uint32_t* count, char** hash) final {
    Clear(count, hash);
    return count == nullptr ? kInvalidArgument : GiveString(Version(), hash);
  }

  Hresult GetCustomVersionString(char** version) final {
    return GiveString(Concat("Umber ", Version()), version);
  }

 private:
  static Hresult GiveString(std::string_view text, char** out) {
    if (out == nullptr) return kInvalidArgument;
    *out = static_cast<char*>(AllocateForCaller(text.size() + 1));
    if (*out == nullptr) return kOutOfMemory;
    *std::ranges::copy(text, *out).out = '\0';
    return kOk;
  }
};

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_VERSION_INFO_H_
