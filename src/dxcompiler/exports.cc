// The library's two functions, which make an object of a class.
#include "dxcompiler/arguments.h"
#include "dxcompiler/classes.h"
#include "dxcompiler/real_dxc.h"
#include "dxcompiler/version_info.h"

namespace umber::dxcompiler {
namespace {

// It cannot validate DXIL, but engines ask this class for the compiler's version.
class Validator final : public VersionedObject<IDxcValidator> {
 public:
  Hresult Validate(IDxcBlob*, uint32_t, IDxcOperationResult** out) override {
    Clear(out);
    return kNotImplemented;
  }
};

}  // namespace

Hresult DxcCreateInstance(const Guid* class_id, const Guid* id, void** out) {
  Clear(out);
  if (class_id == nullptr || id == nullptr || out == nullptr) return kNullPointer;
  const auto give = [&](const auto& object) { return object->QueryInterface(id, out); };
  if (*class_id == kCompilerClass || *class_id == kUmberClass) return give(MakeCompiler());
  if (*class_id == kUtilsClass) return give(MakeUtils());
  if (*class_id == kArgumentsClass) return give(Ref<Arguments>(new Arguments));

  const Hresult result = RealDxc().Create(*class_id, *id, out);
  if (Failed(result) && *class_id == kValidatorClass) return give(Ref<Validator>(new Validator));
  return result;
}

// Umber's objects come from the C++ heap, whatever the allocator.
Hresult DxcCreateInstance2(IMalloc*, const Guid* class_id, const Guid* id, void** out) {
  return DxcCreateInstance(class_id, id, out);
}

}  // namespace umber::dxcompiler
