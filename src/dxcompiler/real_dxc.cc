#include "dxcompiler/real_dxc.h"

#include "base/concat.h"
#include "dxc/hand_over.h"
#include "dxcompiler/system/system.h"

namespace umber::dxcompiler {

RealDxc::RealDxc() {
  const std::filesystem::path named = PathFromEnvironment(dxc::kRealDxcVariable);
  is_named_ = !named.empty();
  if (!is_named_) {
    problem_ = dxc::kWritesNoDxil;
    return;
  }
  const std::filesystem::path library = dxc::FindRealDxc(named, dxc::Part::kLibrary);
  std::string reason = "it has no such library";
  if (!library.empty()) {
    create_ =
        reinterpret_cast<decltype(create_)>(LoadFunction(library, "DxcCreateInstance", reason));
  }
  if (create_ != nullptr) {
    const bool is_umber = Create<IUnknown>(kUmberClass) != nullptr;
    if (is_umber) create_ = nullptr;
    reason = is_umber ? "it is Umber's own" : "it lacks the interface";
  }
  problem_ = Concat("cannot use the library of the DXC that UMBER_DXC names: ", reason);
}

Hresult RealDxc::Create(const Guid& class_id, const Guid& id, void** out) const {
  return create_ == nullptr ? kNoInterface : create_(&class_id, &id, out);
}

}  // namespace umber::dxcompiler
