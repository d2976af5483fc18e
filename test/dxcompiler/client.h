// What the tests of libdxcompiler share. They see only its two exports, as an engine does.
#ifndef UMBER_TEST_DXCOMPILER_CLIENT_H_
#define UMBER_TEST_DXCOMPILER_CLIENT_H_

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "dxcompiler/object.h"

namespace umber::dxcompiler {

using namespace std::string_literals;  // NOLINT(google-build-using-namespace)
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

using Words = std::vector<const wchar_t*>;

inline constexpr char kShader[] = "float main() : SV_Target { return 1; }";
inline constexpr char kMagic[] = "\x03\x02\x23\x07";

// Stands for a call's last output parameter, and puts what it receives in a Ref.
template <typename Interface>
class Into {
 public:
  explicit Into(Ref<Interface>& ref) : ref_(ref) {}
  ~Into() { ref_.reset(untyped_ != nullptr ? static_cast<Interface*>(untyped_) : typed_); }
  operator Interface**() { return &typed_; }
  operator void**() { return &untyped_; }

 private:
  Ref<Interface>& ref_;
  Interface* typed_ = nullptr;
  void* untyped_ = nullptr;
};

template <typename Interface>
Ref<Interface> Create(const Guid& class_id) {
  Ref<Interface> object;
  EXPECT_EQ(DxcCreateInstance(&class_id, &Interface::kId, Into(object)), kOk);
  return object;
}

inline std::string Bytes(IDxcBlob& blob) {
  const auto* data = static_cast<const char*>(blob.GetBufferPointer());
  return {data, data + blob.GetBufferSize()};
}

template <typename Char>
std::string Bytes(const std::basic_string<Char>& text) {
  return {reinterpret_cast<const char*>(text.data()), text.size() * sizeof(Char)};
}

inline Ref<IDxcBlobEncoding> Copy(const std::string& bytes, uint32_t code_page = kUtf8) {
  Ref<IDxcBlobEncoding> blob;
  EXPECT_EQ(
      Create<IDxcUtils>(kUtilsClass)->CreateBlob(bytes.data(), bytes.size(), code_page, Into(blob)),
      kOk);
  return blob;
}

inline unsigned long References(auto& object) {
  object.AddRef();
  return object.Release();
}

inline Hresult StatusOf(IDxcOperationResult& result) {
  Hresult status = 1;
  EXPECT_EQ(result.GetStatus(&status), kOk);
  return status;
}

inline std::string PrimaryOf(IDxcOperationResult& result) {
  Ref<IDxcBlob> blob;
  EXPECT_EQ(result.GetResult(Into(blob)), kOk);
  return blob == nullptr ? "(null)" : Bytes(*blob);
}

inline std::string ErrorsOf(IDxcOperationResult& result) {
  Ref<IDxcBlobEncoding> blob;
  EXPECT_EQ(result.GetErrorBuffer(Into(blob)), kOk);
  return blob == nullptr ? "(null)" : Bytes(*blob);
}

inline Ref<IDxcResult> Compile(const std::string& source, const Words& words,
                               IDxcIncludeHandler* includes = nullptr, uint32_t code_page = kAnsi) {
  const DxcBuffer buffer = {source.data(), source.size(), code_page};
  Ref<IDxcResult> result;
  EXPECT_EQ(
      Create<IDxcCompiler3>(kCompilerClass)
          ->Compile(&buffer, words.data(), words.size(), includes, &IDxcResult::kId, Into(result)),
      kOk);
  return result;
}

// A handler that has its files in memory, under names with forward slashes.
class Files final : public Object<IDxcIncludeHandler> {
 public:
  Hresult LoadSource(const wchar_t* path, IDxcBlob** out) override {
    std::wstring name = path;
    constexpr wchar_t kSeparator = std::filesystem::path::preferred_separator;
    EXPECT_EQ(name.find(kSeparator == L'/' ? L'\\' : L'/'), std::wstring::npos);
    std::ranges::replace(name, L'\\', L'/');
    asked.push_back(name);
    *out = blobs.contains(name) ? Share(*blobs[name]).release() : nullptr;
    return *out == nullptr ? when_missing : kOk;
  }

  std::map<std::wstring, Ref<IDxcBlobEncoding>> blobs;
  Hresult when_missing = kFileNotFound;
  std::vector<std::wstring> asked;
};

// Each test starts with no real DXC, and has a temporary folder.
class DxcompilerTest : public testing::Test {
 protected:
  DxcompilerTest() {
    NameRealDxc("");
    std::filesystem::create_directory(folder_);
  }
  ~DxcompilerTest() override {
    std::error_code error;  // Windows keeps a library that is loaded.
    std::filesystem::remove_all(folder_, error);
  }

  static void NameRealDxc(const std::string& path) {
#ifdef _WIN32
    _putenv_s("UMBER_DXC", path.c_str());
#else
    setenv("UMBER_DXC", path.c_str(), /*replace=*/1);
#endif
  }

  std::wstring Write(const char* name, const std::string& bytes) const {
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return (folder_ / name).wstring();
  }

  const std::filesystem::path folder_ = std::filesystem::temp_directory_path() /
                                        ("umber-test-" + std::to_string(std::random_device()()));
  const Ref<IDxcUtils> utils_ = Create<IDxcUtils>(kUtilsClass);
  const Ref<IDxcLibrary> library_ = Create<IDxcLibrary>(kUtilsClass);
  const Ref<IDxcCompiler3> compiler_ = Create<IDxcCompiler3>(kCompilerClass);
  const Ref<IDxcCompiler2> legacy_ = Create<IDxcCompiler2>(kCompilerClass);
};

}  // namespace umber::dxcompiler

#endif  // UMBER_TEST_DXCOMPILER_CLIENT_H_
