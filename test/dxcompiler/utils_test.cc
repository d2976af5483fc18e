// Blobs, files and argument lists.
#include "test/dxcompiler/client.h"

namespace umber::dxcompiler {
namespace {

using UtilsTest = DxcompilerTest;

// -1 if it is unknown.
int64_t CodePageOf(IDxcBlobEncoding& blob) {
  Bool is_known = false;
  uint32_t code_page = 1;
  EXPECT_EQ(blob.GetEncoding(&is_known, &code_page), kOk);
  return is_known ? int64_t{code_page} : -1;
}

std::vector<std::wstring> WordsOf(IDxcCompilerArgs& arguments) {
  return {arguments.GetArguments(), arguments.GetArguments() + arguments.GetCount()};
}

class CountingAllocator final : public Object<IMalloc> {
 public:
  void* Alloc(size_t size) override { return std::malloc(size); }
  void* Realloc(void* memory, size_t size) override { return std::realloc(memory, size); }
  void Free(void* memory) override {
    freed.push_back(reinterpret_cast<uintptr_t>(memory));
    std::free(memory);
  }

  std::vector<uintptr_t> freed;
};

TEST_F(UtilsTest, APinnedBlobIsAStringOnlyIfItEndsInNull) {
  const char text[] = "abc";
  Ref<IDxcBlobEncoding> blob;
  ASSERT_EQ(utils_->CreateBlobFromPinned(text, 3, kUtf8, Into(blob)), kOk);
  EXPECT_EQ(blob->GetBufferPointer(), text);
  EXPECT_EQ(blob->GetBufferSize(), 3u);
  EXPECT_EQ(CodePageOf(*blob), kUtf8);
  EXPECT_EQ(Query<IDxcBlobUtf8>(*blob), nullptr);
  EXPECT_EQ(References(*blob), 1u);

  ASSERT_EQ(library_->CreateBlobFromPinned(text, 4, kUtf8, Into(blob)), kOk);
  EXPECT_EQ(Query<IDxcBlobUtf8>(*blob)->GetStringPointer(), text);
  EXPECT_EQ(Query<IDxcBlobUtf8>(*blob)->GetStringLength(), 3u);
  EXPECT_EQ(Query<IDxcBlobWide>(*blob), nullptr);
}

TEST_F(UtilsTest, ACopyOfTextGainsANullAndLosesItsMark) {
  EXPECT_EQ(Bytes(*Copy("abc")), "abc\0"s);
  EXPECT_EQ(Bytes(*Copy("abc\0"s)), "abc\0"s);
  EXPECT_EQ(Bytes(*Copy("\xef\xbb\xbfxyz")), "xyz\0"s);
  EXPECT_EQ(Bytes(*Copy("\xef\xbb\xbfxyz", kAnsi)), "\xef\xbb\xbfxyz");
  EXPECT_EQ(CodePageOf(*Copy("xyz", kAnsi)), kAnsi);

  const std::string wide = Bytes(L"ab"s);
  Ref<IDxcBlobEncoding> blob;
  ASSERT_EQ(library_->CreateBlob(wide.data(), wide.size(), kWide, Into(blob)), kOk);
  EXPECT_STREQ(Query<IDxcBlobWide>(*blob)->GetStringPointer(), L"ab");
  EXPECT_EQ(Query<IDxcBlobWide>(*blob)->GetStringLength(), 2u);
  EXPECT_EQ(blob->GetBufferSize(), 3 * sizeof(wchar_t));
}

TEST_F(UtilsTest, AnEmptyStringHasNoBuffer) {
  for (const std::string& bytes : {""s, "\0"s}) {
    const Ref<IDxcBlobUtf8> blob = Query<IDxcBlobUtf8>(*Copy(bytes));
    EXPECT_EQ(blob->GetBufferSize(), 0u);
    EXPECT_EQ(blob->GetStringLength(), 0u);
    EXPECT_STREQ(blob->GetStringPointer(), "");
  }
}

TEST_F(UtilsTest, AMovedBlobFreesItsMemoryWithTheAllocator) {
  for (const bool is_legacy : {false, true}) {
    const Ref<CountingAllocator> allocator(new CountingAllocator);
    char* memory = static_cast<char*>(allocator->Alloc(2));
    const auto address = reinterpret_cast<uintptr_t>(memory);
    std::copy_n("ab", 2, memory);
    Ref<IDxcBlobEncoding> blob;
    const Hresult result = is_legacy
                               ? library_->MoveToBlob(memory, allocator.get(), 2, 0, Into(blob))
                               : utils_->MoveToBlob(memory, allocator.get(), 2, 0, Into(blob));
    ASSERT_EQ(result, kOk);
    EXPECT_EQ(Bytes(*blob), "ab");
    EXPECT_GT(References(*allocator), 1u);
    EXPECT_THAT(allocator->freed, IsEmpty());
    blob = nullptr;
    EXPECT_THAT(allocator->freed, testing::Contains(address));
    EXPECT_EQ(References(*allocator), 1u);
  }
}

TEST_F(UtilsTest, APartOfABlobKeepsTheWholeAlive) {
  Ref<IDxcBlob> part;
  ASSERT_EQ(utils_->CreateBlobFromBlob(Copy("abcdef", kAnsi).get(), 2, 3, Into(part)), kOk);
  EXPECT_EQ(Bytes(*part), "cde");
  Ref<IDxcBlob> other;
  ASSERT_EQ(library_->CreateBlobFromBlob(part.get(), 0, 0, Into(other)), kOk);
  EXPECT_EQ(Bytes(*other), "cde");
  EXPECT_EQ(utils_->CreateBlobFromBlob(part.get(), 1, 3, Into(other)), kInvalidArgument);
  EXPECT_TRUE(Failed(utils_->CreateBlobFromBlob(part.get(), 2, UINT32_MAX, Into(other))));
}

TEST_F(UtilsTest, ConvertsBetweenUtf8AndWideText) {
  const std::string utf8 = "a\xc3\xa9\xf0\x9f\x98\x80";
  const std::wstring wide = L"a\u00e9\U0001f600";
  Ref<IDxcBlobWide> widened;
  ASSERT_EQ(utils_->GetBlobAsWide(Copy(utf8).get(), Into(widened)), kOk);
  EXPECT_EQ(widened->GetStringPointer(), wide);
  Ref<IDxcBlobUtf8> narrowed;
  ASSERT_EQ(utils_->GetBlobAsUtf8(widened.get(), Into(narrowed)), kOk);
  EXPECT_EQ(narrowed->GetStringPointer(), utf8);

  Ref<IDxcBlobEncoding> blob;
  ASSERT_EQ(library_->GetBlobAsUtf8(narrowed.get(), Into(blob)), kOk);
  EXPECT_EQ(blob.get(), narrowed.get());
  ASSERT_EQ(library_->GetBlobAsWide(narrowed.get(), Into(blob)), kOk);
  EXPECT_EQ(CodePageOf(*blob), kWide);
  ASSERT_EQ(library_->GetBlobAsUtf8(Copy(Bytes(u"\ufeffok"s), kAnsi).get(), Into(blob)), kOk);
  EXPECT_EQ(Bytes(*blob), "ok\0"s);
  EXPECT_TRUE(Failed(utils_->GetBlobAsWide(Copy("a\xff").get(), Into(widened))));
}

#ifdef _WIN32
TEST_F(UtilsTest, ConvertsFromWindowsCodePages) {
  Ref<IDxcBlobUtf8> text;
  ASSERT_EQ(utils_->GetBlobAsUtf8(Copy("\x80", 1252).get(), Into(text)), kOk);
  EXPECT_STREQ(text->GetStringPointer(), "\xe2\x82\xac");
}
#endif

TEST_F(UtilsTest, LoadsFiles) {
  const std::wstring path = Write("a.h", "\xef\xbb\xbfx\r\n");
  Ref<IDxcBlobEncoding> blob;
  ASSERT_EQ(utils_->LoadFile(path.c_str(), nullptr, Into(blob)), kOk);
  EXPECT_EQ(Bytes(*blob), "\xef\xbb\xbfx\r\n");
  EXPECT_EQ(CodePageOf(*blob), -1);
  ASSERT_EQ(library_->LoadFile(path.c_str(), &kUtf8, Into(blob)), kOk);
  EXPECT_EQ(Bytes(*blob), "x\r\n");
  EXPECT_EQ(CodePageOf(*blob), kUtf8);
  EXPECT_EQ(utils_->LoadFile((path + L"x").c_str(), nullptr, Into(blob)), kFileNotFound);
  EXPECT_TRUE(Failed(utils_->LoadFile(folder_.wstring().c_str(), nullptr, Into(blob))));

  Ref<IDxcIncludeHandler> handler;
  ASSERT_EQ(library_->CreateDefaultIncludeHandler(Into(handler)), kOk);
  Ref<IDxcBlob> included;
  ASSERT_EQ(handler->LoadSource(path.c_str(), Into(included)), kOk);
  EXPECT_EQ(included->GetBufferSize(), 6u);
}

TEST_F(UtilsTest, BuildsArguments) {
  const Words words = {L"-E", L"old", L"/Tvs_6_0", L"-Zi"};
  const DxcDefine defines[] = {{L"A", nullptr}, {L"B", L"2"}};
  Ref<IDxcCompilerArgs> built;
  ASSERT_EQ(
      utils_->BuildArguments(L"a.hlsl", L"f", L"ps_6_0", words.data(), 4, defines, 2, Into(built)),
      kOk);
  EXPECT_THAT(WordsOf(*built), ElementsAre(L"a.hlsl", L"-E", L"f", L"-T", L"ps_6_0", L"-Zi", L"-D",
                                           L"A", L"-D", L"B=2"));
  ASSERT_EQ(utils_->BuildArguments(nullptr, L"", nullptr, words.data(), 3, nullptr, 0, Into(built)),
            kOk);
  EXPECT_THAT(WordsOf(*built), ElementsAre(L"-E", L"old", L"/Tvs_6_0"));

  const auto list = Create<IDxcCompilerArgs>(kArgumentsClass);
  const char* const narrow = "-D\xc3\xa9";
  EXPECT_EQ(list->AddArguments(words.data(), 1), kOk);
  EXPECT_EQ(list->AddArgumentsUTF8(&narrow, 1), kOk);
  EXPECT_EQ(list->AddDefines(defines, 1), kOk);
  EXPECT_THAT(WordsOf(*list), ElementsAre(L"-E", L"-D\u00e9", L"-D", L"A"));
}

TEST_F(UtilsTest, OneObjectHasBothInterfaces) {
  EXPECT_EQ(Query<IUnknown>(*Query<IDxcLibrary>(*utils_)), Query<IUnknown>(*utils_));
  EXPECT_EQ(Query<IDxcCompiler>(*utils_), nullptr);
  EXPECT_EQ(References(*utils_), 1u);
  EXPECT_EQ(library_->SetMalloc(nullptr), kNotImplemented);
}

TEST_F(UtilsTest, RefusesNullPointers) {
  const auto blob = Copy("a");
  const auto list = Create<IDxcCompilerArgs>(kArgumentsClass);
  const wchar_t* const no_word = nullptr;
  const char* const not_utf8 = "\xff";
  const DxcDefine no_name = {};
  Ref<IDxcIncludeHandler> handler;
  ASSERT_EQ(utils_->CreateDefaultIncludeHandler(Into(handler)), kOk);
  Ref<IDxcBlob> part;
  Ref<IDxcBlobUtf8> text;
  Ref<IDxcCompilerArgs> built;
  EXPECT_THAT((std::vector{
                  DxcCreateInstance(nullptr, &IDxcUtils::kId, Into(part)),
                  DxcCreateInstance(&kUtilsClass, nullptr, Into(part)),
                  DxcCreateInstance2(nullptr, &kUtilsClass, &IDxcUtils::kId, nullptr),
                  blob->QueryInterface(nullptr, Into(part)),
                  blob->QueryInterface(&IDxcBlob::kId, nullptr),
                  blob->GetEncoding(nullptr, nullptr),
                  utils_->CreateBlobFromBlob(nullptr, 0, 0, Into(part)),
                  utils_->CreateBlobFromBlob(blob.get(), 0, 0, nullptr),
                  utils_->CreateBlobFromPinned("a", 1, 0, nullptr),
                  utils_->MoveToBlob(nullptr, nullptr, 0, 0, nullptr),
                  utils_->CreateBlob("a", 1, 0, nullptr),
                  utils_->LoadFile(L"a", nullptr, nullptr),
                  utils_->CreateDefaultIncludeHandler(nullptr),
                  utils_->GetBlobAsUtf8(nullptr, Into(text)),
                  utils_->GetBlobAsWide(blob.get(), nullptr),
                  utils_->CreateReadOnlyStreamFromBlob(nullptr, nullptr),
                  utils_->GetDxilContainerPart(nullptr, 0, nullptr, nullptr),
                  utils_->CreateReflection(nullptr, nullptr, nullptr),
                  utils_->GetPDBContents(nullptr, nullptr, nullptr),
                  utils_->BuildArguments(L"", L"", L"", &no_word, 1, nullptr, 0, Into(built)),
                  utils_->BuildArguments(L"", L"", L"", nullptr, 0, nullptr, 0, nullptr),
                  handler->LoadSource(nullptr, Into(part)),
                  list->AddArguments(nullptr, 1),
                  list->AddArguments(&no_word, 1),
                  list->AddArgumentsUTF8(nullptr, 1),
                  list->AddArgumentsUTF8(&not_utf8, 1),
                  list->AddDefines(nullptr, 1),
                  list->AddDefines(&no_name, 1),
              }),
              testing::Each(testing::Lt(0)));
  EXPECT_EQ(list->GetCount(), 0u);

  Ref<IDxcBlobEncoding> empty;
  ASSERT_EQ(utils_->CreateBlob(nullptr, 9, kUtf8, Into(empty)), kOk);
  EXPECT_EQ(empty->GetBufferSize(), 0u);
}

}  // namespace
}  // namespace umber::dxcompiler
