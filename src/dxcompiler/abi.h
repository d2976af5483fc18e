// The binary interface of DXC's library, for 64-bit systems. The order of each interface's methods
// is its table's order, and no interface may gain an overload or a virtual destructor.
#ifndef UMBER_DXCOMPILER_ABI_H_
#define UMBER_DXCOMPILER_ABI_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace umber::dxcompiler {

#ifdef _WIN32
static_assert(sizeof(void*) == 8, "32-bit Windows has a calling convention of its own for COM");
using Bool = int32_t;
#else
using Bool = bool;
#endif

using Hresult = int32_t;
inline constexpr Hresult kOk = 0;
inline constexpr auto kNotImplemented = static_cast<Hresult>(0x80004001);
inline constexpr auto kNoInterface = static_cast<Hresult>(0x80004002);
inline constexpr auto kNullPointer = static_cast<Hresult>(0x80004003);
inline constexpr auto kFailed = static_cast<Hresult>(0x80004005);
inline constexpr auto kFileNotFound = static_cast<Hresult>(0x80070002);
inline constexpr auto kAccessDenied = static_cast<Hresult>(0x80070005);
inline constexpr auto kOutOfMemory = static_cast<Hresult>(0x8007000E);
inline constexpr auto kInvalidArgument = static_cast<Hresult>(0x80070057);
inline constexpr auto kBadEncoding = static_cast<Hresult>(0x80AA000C);

constexpr bool Failed(Hresult result) { return result < 0; }

// Code pages.
inline constexpr uint32_t kAnsi = 0;  // It also stands for binary data, and for "see the mark".
inline constexpr uint32_t kUtf8 = 65001;
inline constexpr uint32_t kUtf16 = 1200;
inline constexpr uint32_t kUtf16BigEndian = 1201;
inline constexpr uint32_t kUtf32 = 12000;
inline constexpr uint32_t kUtf32BigEndian = 12001;
inline constexpr uint32_t kWide = sizeof(wchar_t) == 2 ? kUtf16 : kUtf32;

struct Guid {
  // `text` is in the usual form, in lower case.
  constexpr explicit Guid(std::string_view text) {
    // Where each byte's digits are. The first three groups are little-endian numbers.
    constexpr size_t kDigits[] = {6, 4, 2, 0, 11, 9, 16, 14, 19, 21, 24, 26, 28, 30, 32, 34};
    const auto digit = [text](size_t at) { return text[at] - (text[at] <= '9' ? '0' : 'a' - 10); };
    for (size_t i = 0; i < bytes.size(); ++i) {
      bytes[i] = static_cast<uint8_t>(digit(kDigits[i]) * 16 + digit(kDigits[i] + 1));
    }
  }
  bool operator==(const Guid&) const = default;

  std::array<uint8_t, 16> bytes = {};
};

inline constexpr Guid kCompilerClass{"73e22d93-e6ce-47f3-b5bf-f0664f39c1b0"};
inline constexpr Guid kArgumentsClass{"3e56ae82-224d-470f-a1a1-fe3016ee9f9d"};
inline constexpr Guid kUtilsClass{"6245d6af-66e0-48fd-80b4-4d271796748c"};
inline constexpr Guid kValidatorClass{"8ca3e215-f728-4cf3-8cdd-88af917587a1"};
// Only Umber's library has this class, which tells it from a real DXC.
inline constexpr Guid kUmberClass{"7b1f0c52-93de-4a6b-8e07-d5a4c2f961b3"};

enum class OutputKind : uint32_t {
  kNone = 0,
  kObject = 1,
  kErrors = 2,
  kPdb = 3,
  kDisassembly = 5,
  kHlsl = 6,
  kText = 7,
  kRemarks = 11,
};

struct DxcBuffer {
  const void* data;
  size_t size;
  uint32_t code_page;
};

struct DxcDefine {
  const wchar_t* name;
  const wchar_t* value;  // It may be null.
};

using WideWords = const wchar_t* const*;

struct IUnknown {
  static constexpr Guid kId{"00000000-0000-0000-c000-000000000046"};
  virtual Hresult QueryInterface(const Guid* id, void** out) = 0;
  virtual unsigned long AddRef() = 0;
  virtual unsigned long Release() = 0;
};

// An interface that starts with the methods of `Parent`.
template <typename Parent>
struct Extends : Parent {
  using Base = Parent;
};

// Umber calls none of its later methods.
struct IMalloc : Extends<IUnknown> {
  static constexpr Guid kId{"00000002-0000-0000-c000-000000000046"};
  virtual void* Alloc(size_t size) = 0;
  virtual void* Realloc(void* memory, size_t size) = 0;
  virtual void Free(void* memory) = 0;
};

struct IDxcBlob : Extends<IUnknown> {
  static constexpr Guid kId{"8ba5fb08-5195-40e2-ac58-0d989c3a0102"};
  virtual void* GetBufferPointer() = 0;
  virtual size_t GetBufferSize() = 0;
};

struct IDxcBlobEncoding : Extends<IDxcBlob> {
  static constexpr Guid kId{"7241d424-2646-4191-97c0-98e96e42fc68"};
  virtual Hresult GetEncoding(Bool* is_known, uint32_t* code_page) = 0;
};

// Text that is empty, or ends in a null character. The buffer's size counts that character.
template <typename Char>
struct IDxcBlobString : Extends<IDxcBlobEncoding> {
  static constexpr Guid kId{sizeof(Char) == 1 ? "3da636c9-ba71-4024-a301-30cbf125305b"
                                              : "a3f84eab-0faa-497e-a39c-ee6ed60b2d84"};
  virtual const Char* GetStringPointer() = 0;
  virtual size_t GetStringLength() = 0;
};
using IDxcBlobUtf8 = IDxcBlobString<char>;
using IDxcBlobWide = IDxcBlobString<wchar_t>;

struct IDxcIncludeHandler : Extends<IUnknown> {
  static constexpr Guid kId{"7f61fc7d-950d-467f-b3e3-3c02fb49187c"};
  virtual Hresult LoadSource(const wchar_t* path, IDxcBlob** out) = 0;
};

struct IDxcCompilerArgs : Extends<IUnknown> {
  static constexpr Guid kId{"73effe2a-70dc-45f8-9690-eff64c02429d"};
  virtual WideWords GetArguments() = 0;
  virtual uint32_t GetCount() = 0;
  virtual Hresult AddArguments(WideWords words, uint32_t count) = 0;
  virtual Hresult AddArgumentsUTF8(const char* const* words, uint32_t count) = 0;
  virtual Hresult AddDefines(const DxcDefine* defines, uint32_t count) = 0;
};

struct IDxcOperationResult : Extends<IUnknown> {
  static constexpr Guid kId{"cedb484a-d4e9-445a-b991-ca21ca157dc2"};
  virtual Hresult GetStatus(Hresult* status) = 0;
  virtual Hresult GetResult(IDxcBlob** out) = 0;
  virtual Hresult GetErrorBuffer(IDxcBlobEncoding** out) = 0;
};

struct IDxcResult : Extends<IDxcOperationResult> {
  static constexpr Guid kId{"58346cda-dde7-4497-9461-6f87af5e0659"};
  // Some callers declare this as `bool` and some as `int`. A whole register suits both.
  virtual int32_t HasOutput(OutputKind kind) = 0;
  virtual Hresult GetOutput(OutputKind kind, const Guid* id, void** out, IDxcBlobWide** name) = 0;
  virtual uint32_t GetNumOutputs() = 0;
  virtual OutputKind GetOutputByIndex(uint32_t index) = 0;
  virtual OutputKind PrimaryOutput() = 0;
};

// DXC has older names for most of these methods. With those of IDxcUtils, one override serves both.
struct IDxcLibrary : Extends<IUnknown> {
  static constexpr Guid kId{"e5204dc7-d18c-4c3c-bdfb-851673980fe7"};
  virtual Hresult SetMalloc(IMalloc* allocator) = 0;
  virtual Hresult CreateBlobFromBlob(IDxcBlob* blob, uint32_t offset, uint32_t size,
                                     IDxcBlob** out) = 0;
  virtual Hresult LoadFile(const wchar_t* path, const uint32_t* code_page,
                           IDxcBlobEncoding** out) = 0;
  virtual Hresult CreateBlobFromPinned(const void* data, uint32_t size, uint32_t code_page,
                                       IDxcBlobEncoding** out) = 0;
  virtual Hresult CreateBlob(const void* data, uint32_t size, uint32_t code_page,
                             IDxcBlobEncoding** out) = 0;
  virtual Hresult MoveToBlob(const void* data, IMalloc* allocator, uint32_t size,
                             uint32_t code_page, IDxcBlobEncoding** out) = 0;
  virtual Hresult CreateDefaultIncludeHandler(IDxcIncludeHandler** out) = 0;
  virtual Hresult CreateReadOnlyStreamFromBlob(IDxcBlob* blob, void** out) = 0;
  virtual Hresult GetBlobAsUtf8(IDxcBlob* blob, IDxcBlobEncoding** out) = 0;
  virtual Hresult GetBlobAsWide(IDxcBlob* blob, IDxcBlobEncoding** out) = 0;
};

struct IDxcUtils : Extends<IUnknown> {
  static constexpr Guid kId{"4605c4cb-2019-492a-ada4-65f20bb7d67f"};
  virtual Hresult CreateBlobFromBlob(IDxcBlob* blob, uint32_t offset, uint32_t size,
                                     IDxcBlob** out) = 0;
  virtual Hresult CreateBlobFromPinned(const void* data, uint32_t size, uint32_t code_page,
                                       IDxcBlobEncoding** out) = 0;
  virtual Hresult MoveToBlob(const void* data, IMalloc* allocator, uint32_t size,
                             uint32_t code_page, IDxcBlobEncoding** out) = 0;
  virtual Hresult CreateBlob(const void* data, uint32_t size, uint32_t code_page,
                             IDxcBlobEncoding** out) = 0;
  virtual Hresult LoadFile(const wchar_t* path, const uint32_t* code_page,
                           IDxcBlobEncoding** out) = 0;
  virtual Hresult CreateReadOnlyStreamFromBlob(IDxcBlob* blob, void** out) = 0;
  virtual Hresult CreateDefaultIncludeHandler(IDxcIncludeHandler** out) = 0;
  virtual Hresult GetBlobAsUtf8(IDxcBlob* blob, IDxcBlobUtf8** out) = 0;
  virtual Hresult GetBlobAsWide(IDxcBlob* blob, IDxcBlobWide** out) = 0;
  virtual Hresult GetDxilContainerPart(const DxcBuffer* shader, uint32_t part, void** data,
                                       uint32_t* size) = 0;
  virtual Hresult CreateReflection(const DxcBuffer* shader, const Guid* id, void** out) = 0;
  virtual Hresult BuildArguments(const wchar_t* name, const wchar_t* entry_point,
                                 const wchar_t* profile, WideWords words, uint32_t word_count,
                                 const DxcDefine* defines, uint32_t define_count,
                                 IDxcCompilerArgs** out) = 0;
  virtual Hresult GetPDBContents(IDxcBlob* pdb, IDxcBlob** hash, IDxcBlob** container) = 0;
};

struct IDxcCompiler : Extends<IUnknown> {
  static constexpr Guid kId{"8c210bf3-011f-4422-8d70-6f9acb8db617"};
  virtual Hresult Compile(IDxcBlob* source, const wchar_t* name, const wchar_t* entry_point,
                          const wchar_t* profile, WideWords words, uint32_t word_count,
                          const DxcDefine* defines, uint32_t define_count,
                          IDxcIncludeHandler* includes, IDxcOperationResult** out) = 0;
  virtual Hresult Preprocess(IDxcBlob* source, const wchar_t* name, WideWords words,
                             uint32_t word_count, const DxcDefine* defines, uint32_t define_count,
                             IDxcIncludeHandler* includes, IDxcOperationResult** out) = 0;
  virtual Hresult Disassemble(IDxcBlob* object, IDxcBlobEncoding** out) = 0;
};

struct IDxcCompiler2 : Extends<IDxcCompiler> {
  static constexpr Guid kId{"a005a9d9-b8bb-4594-b5c9-0e633bec4d37"};
  virtual Hresult CompileWithDebug(IDxcBlob* source, const wchar_t* name,
                                   const wchar_t* entry_point, const wchar_t* profile,
                                   WideWords words, uint32_t word_count, const DxcDefine* defines,
                                   uint32_t define_count, IDxcIncludeHandler* includes,
                                   IDxcOperationResult** out, wchar_t** pdb_name,
                                   IDxcBlob** pdb) = 0;
};

struct IDxcCompiler3 : Extends<IUnknown> {
  static constexpr Guid kId{"228b4687-5a6a-4730-900c-9702b2203f54"};
  virtual Hresult Compile(const DxcBuffer* source, WideWords words, uint32_t word_count,
                          IDxcIncludeHandler* includes, const Guid* id, void** out) = 0;
  virtual Hresult Disassemble(const DxcBuffer* object, const Guid* id, void** out) = 0;
};

struct IDxcValidator : Extends<IUnknown> {
  static constexpr Guid kId{"a6e82bd2-1fd7-4826-9811-2857e797f49a"};
  virtual Hresult Validate(IDxcBlob* shader, uint32_t flags, IDxcOperationResult** out) = 0;
};

struct IDxcVersionInfo : Extends<IUnknown> {
  static constexpr Guid kId{"b04f5b50-2059-4f12-a8ff-a1e0cde1cc7e"};
  virtual Hresult GetVersion(uint32_t* major, uint32_t* minor) = 0;
  virtual Hresult GetFlags(uint32_t* flags) = 0;
};

// The caller frees the strings of these two with CoTaskMemFree.
struct IDxcVersionInfo2 : Extends<IDxcVersionInfo> {
  static constexpr Guid kId{"fb6904c4-42f0-4b62-9c46-983af7da7c83"};
  virtual Hresult GetCommitInfo(uint32_t* count, char** hash) = 0;
};

struct IDxcVersionInfo3 : Extends<IUnknown> {
  static constexpr Guid kId{"5e13e843-9d25-473c-9ad2-03b2d0b44b1e"};
  virtual Hresult GetCustomVersionString(char** version) = 0;
};

// The library's exports.
extern "C" Hresult DxcCreateInstance(const Guid* class_id, const Guid* id, void** out);
extern "C" Hresult DxcCreateInstance2(IMalloc* allocator, const Guid* class_id, const Guid* id,
                                      void** out);

}  // namespace umber::dxcompiler

#endif  // UMBER_DXCOMPILER_ABI_H_
