// The numbers that calls return here are those of other_dxc.cc.
#include "test/dxcompiler/client.h"

namespace umber::dxcompiler {
namespace {

class RealDxcTest : public DxcompilerTest {
 protected:
  Hresult CompileDxil() const {
    Ref<IDxcResult> result;
    return compiler_->Compile(&buffer_, words_.data(), 4, nullptr, &IDxcResult::kId, Into(result));
  }

  // What each method that serves DXIL returns.
  std::vector<Hresult> CallDxilMethods() const {
    void* out = nullptr;
    uint32_t size = 0;
    IDxcBlob* blob = nullptr;
    IDxcOperationResult* result = nullptr;
    return {library_->CreateReadOnlyStreamFromBlob(blob_.get(), &out),
            utils_->GetDxilContainerPart(&buffer_, 0, &out, &size),
            utils_->CreateReflection(&buffer_, &IUnknown::kId, &out),
            utils_->GetPDBContents(blob_.get(), &blob, &blob),
            Create<IDxcValidator>(kValidatorClass)->Validate(blob_.get(), 0, &result)};
  }

  static constexpr Guid kLinkerClass{"ef6a8087-b0ea-4d56-9e45-d07e1a8b7806"};
  const Words words_ = {L"-T", L"ps_6_0", L"-no-such-option", L"a.pdb"};
  const DxcBuffer buffer_ = {kShader, sizeof kShader, 0};
  const Ref<IDxcBlobEncoding> blob_ = Copy(kShader);
};

TEST_F(RealDxcTest, WithoutOneDxilFailsAndSaysWhy) {
  for (const Words& words : {words_, Words{L"-Tps_6_0"}}) {
    const auto result = Compile(kShader, words);
    EXPECT_TRUE(Failed(StatusOf(*result)));
    EXPECT_THAT(ErrorsOf(*result), testing::AllOf(HasSubstr("DXIL"), HasSubstr("UMBER_DXC")));
  }
  EXPECT_THAT(CallDxilMethods(), testing::Each(kNotImplemented));
  Ref<IUnknown> linker;
  EXPECT_EQ(DxcCreateInstance(&kLinkerClass, &IUnknown::kId, Into(linker)), kNoInterface);
}

TEST_F(RealDxcTest, GetsEachCallWithoutSpirv) {
  NameRealDxc(UMBER_OTHER_LIBRARY);
  EXPECT_EQ(CompileDxil(), 104);
  EXPECT_THAT(CallDxilMethods(), ElementsAre(8, 12, 13, 15, 600));
  EXPECT_NE(Create<IUnknown>(kLinkerClass), nullptr);

  IDxcOperationResult* result = nullptr;
  IDxcBlobEncoding* text = nullptr;
  IDxcBlob* pdb = nullptr;
  IDxcBlob* const source = blob_.get();
  EXPECT_EQ(legacy_->Compile(source, L"", L"", L"ps_6_0", nullptr, 0, nullptr, 0, nullptr, &result),
            300);
  EXPECT_EQ(legacy_->CompileWithDebug(source, L"", L"", L"ps_6_0", nullptr, 0, nullptr, 0, nullptr,
                                      &result, nullptr, &pdb),
            400);
  EXPECT_EQ(legacy_->Preprocess(source, L"", nullptr, 0, nullptr, 0, nullptr, &result), 500);
  EXPECT_EQ(legacy_->Disassemble(source, &text), -200);

  EXPECT_THAT(PrimaryOf(*Compile(kShader, {L"-Tps_6_0", L"/spirv"})), StartsWith(kMagic));
}

TEST_F(RealDxcTest, IsFoundFromItsFolderOrItsCommand) {
  std::filesystem::create_directory(folder_ / "lib");
  std::filesystem::create_directory(folder_ / "bin");
  std::filesystem::copy(UMBER_OTHER_LIBRARY,
                        folder_ / "lib" / std::filesystem::path(UMBER_OWN_LIBRARY).filename());
  Write("bin/dxc", "");
  for (const char* name : {"", "lib", "bin/dxc"}) {
    NameRealDxc((folder_ / name).string());
    EXPECT_EQ(CompileDxil(), 104) << name;
  }
}

TEST_F(RealDxcTest, OneThatCannotBeUsedIsAnError) {
  const std::filesystem::path damaged =
      folder_ / std::filesystem::path(UMBER_OWN_LIBRARY).filename();
  std::ofstream(damaged) << "text";
  for (const std::string& path : {"missing"s, damaged.string(), std::string(UMBER_OWN_LIBRARY)}) {
    NameRealDxc(path);
    const auto result = Compile(kShader, {L"-Tps_6_0"});
    EXPECT_EQ(StatusOf(*result), kFailed);
    EXPECT_THAT(ErrorsOf(*result), HasSubstr("cannot use the library of the DXC that UMBER_DXC"));
  }
}

}  // namespace
}  // namespace umber::dxcompiler
