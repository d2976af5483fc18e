// A library that plays the real DXC. Every method returns a number of its own, which shows where a
// call went.
#include "dxcompiler/object.h"

namespace umber::dxcompiler {
namespace {

class Other final : public Object<IDxcCompiler3, IDxcCompiler2, IDxcValidator> {
 public:
  Hresult Compile(const DxcBuffer*, WideWords, uint32_t word_count, IDxcIncludeHandler*,
                  const Guid*, void**) override {
    return static_cast<Hresult>(100 + word_count);
  }
  Hresult Disassemble(const DxcBuffer*, const Guid*, void**) override { return -200; }
  Hresult Compile(IDxcBlob*, const wchar_t*, const wchar_t*, const wchar_t*, WideWords, uint32_t,
                  const DxcDefine*, uint32_t, IDxcIncludeHandler*, IDxcOperationResult**) override {
    return 300;
  }
  Hresult CompileWithDebug(IDxcBlob*, const wchar_t*, const wchar_t*, const wchar_t*, WideWords,
                           uint32_t, const DxcDefine*, uint32_t, IDxcIncludeHandler*,
                           IDxcOperationResult**, wchar_t**, IDxcBlob** pdb) override {
    return pdb == nullptr ? 300 : 400;
  }
  Hresult Preprocess(IDxcBlob*, const wchar_t*, WideWords, uint32_t, const DxcDefine*, uint32_t,
                     IDxcIncludeHandler*, IDxcOperationResult**) override {
    return 500;
  }
  Hresult Disassemble(IDxcBlob*, IDxcBlobEncoding**) override { return -200; }
  Hresult Validate(IDxcBlob*, uint32_t, IDxcOperationResult**) override { return 600; }
};

// All that it says is which place in its table was called.
template <Hresult kPlace>
Hresult Place() {
  return kPlace;
}

void* MakeUtils() {
  using Method = Hresult (*)();
  static constexpr Method kTable[] = {
      Place<0>, Place<1>, Place<2>,  Place<3>,  Place<4>,  Place<5>,  Place<6>,  Place<7>,
      Place<8>, Place<9>, Place<10>, Place<11>, Place<12>, Place<13>, Place<14>, Place<15>};
  static const Method* object = kTable;
  return &object;
}

}  // namespace

Hresult DxcCreateInstance(const Guid* class_id, const Guid* id, void** out) {
  if (*class_id == kUmberClass) return kNoInterface;
  if (*class_id != kUtilsClass) return Ref<Other>(new Other)->QueryInterface(id, out);
  *out = MakeUtils();
  return kOk;
}

}  // namespace umber::dxcompiler
