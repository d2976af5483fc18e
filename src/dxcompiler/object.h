// Reference counts and interface queries, for both sides of a COM call.
#ifndef UMBER_DXCOMPILER_OBJECT_H_
#define UMBER_DXCOMPILER_OBJECT_H_

#include <atomic>
#include <memory>
#include <type_traits>

#include "dxcompiler/abi.h"

namespace umber::dxcompiler {

struct Releaser {
  void operator()(auto* object) const { object->Release(); }
};

// Owns one reference.
template <typename Interface>
using Ref = std::unique_ptr<Interface, Releaser>;

// Adds a reference, and owns it.
template <typename Interface>
Ref<Interface> Share(Interface& object) {
  object.AddRef();
  return Ref<Interface>(&object);
}

// Null if the object lacks the interface.
template <typename Interface>
Ref<Interface> Query(auto& object) {
  void* found = nullptr;
  if (Failed(object.QueryInterface(&Interface::kId, &found))) return nullptr;
  return Ref<Interface>(static_cast<Interface*>(found));
}

// Empties those of a call's output parameters that are not null, so that a failure leaves them so.
void Clear(auto*... outputs) { ((outputs != nullptr ? void(*outputs = {}) : void()), ...); }

// Implements IUnknown for a class with these interfaces. A new object has one reference.
template <typename... Interfaces>
class Object : public Interfaces... {
 public:
  Hresult QueryInterface(const Guid* id, void** out) override {
    Clear(out);
    if (id == nullptr || out == nullptr) return kNullPointer;
    if (!(Find<Interfaces>(this, *id, *out) || ...)) return kNoInterface;
    AddRef();
    return kOk;
  }

  unsigned long AddRef() final { return ++references_; }

  unsigned long Release() final {
    const uint32_t left = --references_;
    if (left == 0) delete this;
    return left;
  }

 protected:
  virtual ~Object() = default;

 private:
  template <typename Interface>
  static bool Find(Interface* self, const Guid& id, void*& found) {
    if (id == Interface::kId) {
      found = self;
      return true;
    }
    if constexpr (std::is_same_v<Interface, IUnknown>) {
      return false;
    } else {
      return Find<typename Interface::Base>(self, id, found);
    }
  }

  std::atomic<uint32_t> references_ = 1;
};

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_OBJECT_H_
