// The library of the real DXC that UMBER_DXC names, which does all that concerns DXIL.
#ifndef UMBER_DXCOMPILER_REAL_DXC_H_
#define UMBER_DXCOMPILER_REAL_DXC_H_

#include <string>

#include "dxcompiler/object.h"

namespace umber::dxcompiler {

// The environment is read for each object, so a program may set the variable at any time.
class RealDxc {
 public:
  RealDxc();

  bool is_named() const { return is_named_; }
  // Why Create gave nothing.
  const std::string& problem() const { return problem_; }

  // As DxcCreateInstance. Without a library, the result is kNoInterface.
  Hresult Create(const Guid& class_id, const Guid& id, void** out) const;

  template <typename Interface>
  Ref<Interface> Create(const Guid& class_id) const {
    void* object = nullptr;
    if (Failed(Create(class_id, Interface::kId, &object))) return nullptr;
    return Ref<Interface>(static_cast<Interface*>(object));
  }

 private:
  bool is_named_ = false;
  decltype(&DxcCreateInstance) create_ = nullptr;
  std::string problem_;
};

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_REAL_DXC_H_
