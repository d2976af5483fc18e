// The class that makes blobs, argument lists and the default include handler.
#include <filesystem>
#include <fstream>
#include <utility>

#include "dxcompiler/arguments.h"
#include "dxcompiler/blob.h"
#include "dxcompiler/classes.h"
#include "dxcompiler/real_dxc.h"
#include "dxcompiler/system/system.h"
#include "dxcompiler/text.h"

namespace umber::dxcompiler {
namespace {

template <typename Interface>
Hresult Give(Ref<IDxcBlobEncoding> blob, Interface** out) {
  *out = blob.release();
  return kOk;
}

template <typename Interface>
Hresult LoadBlob(const wchar_t* name, CodePage code_page, Interface** out) {
  Clear(out);
  if (name == nullptr || out == nullptr) return kNullPointer;
  const std::optional<std::string> utf8 = ToUtf8(name);
  if (!utf8) return kBadEncoding;
  const std::filesystem::path path = std::u8string(utf8->begin(), utf8->end());

  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return std::filesystem::exists(path, error) ? kAccessDenied : kFileNotFound;
  if (size > UINT32_MAX) return kOutOfMemory;
  std::string bytes(size, 0);
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) return kAccessDenied;
  return Give(OwnBytes(std::move(bytes), code_page), out);
}

// `Interface` is IDxcBlobString<Char>, or a base of it.
template <typename Char, typename Interface>
Hresult ConvertBlob(IDxcBlob* blob, Interface** out) {
  Clear(out);
  if (blob == nullptr || out == nullptr) return kNullPointer;
  Ref<IDxcBlobString<Char>> string = Query<IDxcBlobString<Char>>(*blob);
  if (string == nullptr) {
    std::optional<std::string> text = DecodeText(BufferOf(*blob), kAnsi);
    const auto made =
        text ? EncodeText(std::move(*text), sizeof(Char) == 1 ? kUtf8 : kWide) : nullptr;
    if (made != nullptr) string = Query<IDxcBlobString<Char>>(*made);
  }
  *out = string.release();
  return *out == nullptr ? kBadEncoding : kOk;
}

template <typename... Parameters>
Hresult AskRealDxc(Hresult (IDxcUtils::*method)(Parameters...), Parameters... arguments) {
  const Ref<IDxcUtils> real = RealDxc().Create<IDxcUtils>(kUtilsClass);
  return real == nullptr ? kNotImplemented : (real.get()->*method)(arguments...);
}

class FileIncludeHandler final : public Object<IDxcIncludeHandler> {
 public:
  Hresult LoadSource(const wchar_t* path, IDxcBlob** out) override {
    return LoadBlob(path, std::nullopt, out);
  }
};

class Utils final : public Object<IDxcUtils, IDxcLibrary> {
 public:
  // An offset and a size of 0 stand for the whole blob.
  Hresult CreateBlobFromBlob(IDxcBlob* blob, uint32_t offset, uint32_t size,
                             IDxcBlob** out) override {
    Clear(out);
    if (blob == nullptr || out == nullptr) return kNullPointer;
    const std::string_view bytes = BytesOf(BufferOf(*blob));
    if (uint64_t{offset} + size > bytes.size()) return kInvalidArgument;
    if (offset != 0 || size != 0) {
      return Give(WrapBytes(bytes.substr(offset, size), std::nullopt, Share(*blob)), out);
    }
    Ref<IDxcBlobEncoding> same = Query<IDxcBlobEncoding>(*blob);
    return Give(same ? std::move(same) : WrapBytes(bytes, std::nullopt, Share(*blob)), out);
  }

  Hresult CreateBlobFromPinned(const void* data, uint32_t size, uint32_t code_page,
                               IDxcBlobEncoding** out) override {
    if (out == nullptr) return kInvalidArgument;
    return Give(WrapBytes(BytesOf({data, size, code_page}), code_page, nullptr), out);
  }

  // Without an allocator, the memory is from CoTaskMemAlloc.
  Hresult MoveToBlob(const void* data, IMalloc* allocator, uint32_t size, uint32_t code_page,
                     IDxcBlobEncoding** out) override {
    if (out == nullptr) return kInvalidArgument;
    std::shared_ptr<void> owner;
    if (void* memory = const_cast<void*>(data); memory != nullptr && allocator == nullptr) {
      owner.reset(memory, FreeForCaller);
    } else if (memory != nullptr) {
      owner.reset(memory, [held = Share(*allocator)](void* moved) { held->Free(moved); });
    }
    return Give(WrapBytes(BytesOf({data, size, code_page}), code_page, std::move(owner)), out);
  }

  Hresult CreateBlob(const void* data, uint32_t size, uint32_t code_page,
                     IDxcBlobEncoding** out) override {
    if (out == nullptr) return kInvalidArgument;
    return Give(OwnText(std::string(BytesOf({data, size, code_page})), code_page), out);
  }

  Hresult LoadFile(const wchar_t* path, const uint32_t* code_page,
                   IDxcBlobEncoding** out) override {
    return LoadBlob(path, code_page == nullptr ? CodePage() : *code_page, out);
  }

  Hresult CreateDefaultIncludeHandler(IDxcIncludeHandler** out) override {
    if (out == nullptr) return kNullPointer;
    *out = new FileIncludeHandler;
    return kOk;
  }

  Hresult GetBlobAsUtf8(IDxcBlob* blob, IDxcBlobUtf8** out) override {
    return ConvertBlob<char>(blob, out);
  }

  Hresult GetBlobAsWide(IDxcBlob* blob, IDxcBlobWide** out) override {
    return ConvertBlob<wchar_t>(blob, out);
  }

  Hresult BuildArguments(const wchar_t* name, const wchar_t* entry_point, const wchar_t* profile,
                         WideWords words, uint32_t word_count, const DxcDefine* defines,
                         uint32_t define_count, IDxcCompilerArgs** out) override {
    if (out == nullptr) return kInvalidArgument;
    // Here DXC takes a null array for an empty one.
    *out = Arguments::Build(name, entry_point, profile, words, words == nullptr ? 0 : word_count,
                            defines, defines == nullptr ? 0 : define_count)
               .release();
    return *out == nullptr ? kInvalidArgument : kOk;
  }

  // These four serve DXIL's containers and PDB files.

  Hresult CreateReadOnlyStreamFromBlob(IDxcBlob* blob, void** out) override {
    Clear(out);
    if (blob == nullptr || out == nullptr) return kNullPointer;
    return AskRealDxc(&IDxcUtils::CreateReadOnlyStreamFromBlob, blob, out);
  }

  Hresult GetDxilContainerPart(const DxcBuffer* shader, uint32_t part, void** data,
                               uint32_t* size) override {
    Clear(data, size);
    if (shader == nullptr || data == nullptr || size == nullptr) return kInvalidArgument;
    return AskRealDxc(&IDxcUtils::GetDxilContainerPart, shader, part, data, size);
  }

  Hresult CreateReflection(const DxcBuffer* shader, const Guid* id, void** out) override {
    Clear(out);
    if (shader == nullptr || id == nullptr || out == nullptr) return kInvalidArgument;
    return AskRealDxc(&IDxcUtils::CreateReflection, shader, id, out);
  }

  Hresult GetPDBContents(IDxcBlob* pdb, IDxcBlob** hash, IDxcBlob** container) override {
    Clear(hash, container);
    if (pdb == nullptr || container == nullptr) return kNullPointer;
    return AskRealDxc(&IDxcUtils::GetPDBContents, pdb, hash, container);
  }

  // Only IDxcLibrary has these.

  Hresult SetMalloc(IMalloc*) override { return kNotImplemented; }  // As in DXC.

  Hresult GetBlobAsUtf8(IDxcBlob* blob, IDxcBlobEncoding** out) override {
    return ConvertBlob<char>(blob, out);
  }

  Hresult GetBlobAsWide(IDxcBlob* blob, IDxcBlobEncoding** out) override {
    return ConvertBlob<wchar_t>(blob, out);
  }
};

}  // namespace

Ref<IDxcUtils> MakeUtils() { return Ref<IDxcUtils>(new Utils); }

}  // namespace umber::dxcompiler
