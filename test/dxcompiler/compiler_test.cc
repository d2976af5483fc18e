#include <cfenv>
#include <cstring>
#include <thread>

#include "test/dxcompiler/client.h"

namespace umber::dxcompiler {
namespace {

using CompilerTest = DxcompilerTest;

const Words kUsual = {L"-spirv", L"-T", L"ps_6_0"};

std::string Returning(const std::string& value) {
  return "float main() : SV_Target { return " + value + "; }";
}

std::string ModuleFor(const std::string& value) {
  std::string module = PrimaryOf(*Compile(Returning(value), kUsual));
  EXPECT_THAT(module, StartsWith(kMagic));
  return module;
}

TEST_F(CompilerTest, GivesAnObjectAndNoErrors) {
  const auto result = Compile(kShader, {L"-spirv", L"-T ps_6_0", L"-Fo", L"\u00e9.spv"});
  EXPECT_EQ(StatusOf(*result), kOk);
  EXPECT_EQ(References(*result), 1u);
  EXPECT_EQ(ErrorsOf(*result), "");
  EXPECT_EQ(result->PrimaryOutput(), OutputKind::kObject);
  ASSERT_EQ(result->GetNumOutputs(), 3u);
  EXPECT_EQ(result->GetOutputByIndex(0), OutputKind::kObject);
  EXPECT_EQ(result->GetOutputByIndex(1), OutputKind::kErrors);
  EXPECT_EQ(result->GetOutputByIndex(2), OutputKind::kRemarks);
  EXPECT_EQ(result->GetOutputByIndex(3), OutputKind::kNone);
  EXPECT_TRUE(result->HasOutput(OutputKind::kErrors));
  EXPECT_FALSE(result->HasOutput(OutputKind::kPdb));

  Ref<IDxcBlob> object;
  Ref<IDxcBlobWide> name;
  ASSERT_EQ(result->GetOutput(OutputKind::kObject, &IDxcBlob::kId, Into(object), Into(name)), kOk);
  EXPECT_THAT(Bytes(*object), StartsWith(kMagic));
  EXPECT_EQ(Bytes(*object), PrimaryOf(*result));
  EXPECT_STREQ(name->GetStringPointer(), L"\u00e9.spv");
  EXPECT_EQ(result->GetOutput(OutputKind::kPdb, &IDxcBlob::kId, Into(object), nullptr),
            kInvalidArgument);
  EXPECT_EQ(result->GetOutput(OutputKind::kObject, &IDxcBlobUtf8::kId, Into(object), nullptr),
            kNoInterface);
}

TEST_F(CompilerTest, ABadShaderIsASuccessfulCallWithAFailedStatus) {
  const auto result = Compile(Returning("x"), kUsual);
  EXPECT_EQ(StatusOf(*result), kFailed);
  EXPECT_THAT(ErrorsOf(*result), StartsWith("hlsl.hlsl:1:35: error: "));
  EXPECT_THAT(ErrorsOf(*result), testing::EndsWith("\n\0"s));
  EXPECT_EQ(PrimaryOf(*result), "");
  EXPECT_THAT(ErrorsOf(*Compile("x", {L"first.hlsl", L"-spirv", L"-Tps_6_0", L"last.hlsl"})),
              StartsWith("last.hlsl:"));
}

TEST_F(CompilerTest, ABadOptionGivesOnlyErrors) {
  const auto result = Compile(kShader, {L"-spirv", L"-Tps_6_0", L"-bad"});
  EXPECT_EQ(StatusOf(*result), kInvalidArgument);
  EXPECT_THAT(ErrorsOf(*result), HasSubstr("'-bad'"));
  EXPECT_EQ(PrimaryOf(*result), "(null)");
  const wchar_t not_unicode[] = {static_cast<wchar_t>(kWide == kUtf16 ? 0xd800 : 0x110000), 0};
  EXPECT_THAT(ErrorsOf(*Compile(kShader, {L"-spirv", not_unicode})), HasSubstr("Unicode"));
}

TEST_F(CompilerTest, ReadsTheSourceInEachEncoding) {
  const std::string expected = ModuleFor("1");
  const std::string text = kShader;
  const std::u16string utf16(text.begin(), text.end());
  std::string big_endian = "\xfe\xff";
  for (const char c : text) big_endian += {'\0', c};
  const std::pair<std::string, uint32_t> sources[] = {
      {text + '\0', kAnsi},
      {"\xef\xbb\xbf" + text, kUtf8},
      {text + "// \xe9", kAnsi},
      {Bytes(utf16 + u'\0'), kUtf16},
      {Bytes(u'\ufeff' + utf16), kAnsi},
      {Bytes(u'\ufeff' + utf16), kUtf8},
      {big_endian, kAnsi},
      {Bytes(std::u32string(text.begin(), text.end())), kUtf32},
  };
  for (const auto& [bytes, code_page] : sources) {
    EXPECT_EQ(PrimaryOf(*Compile(bytes, kUsual, nullptr, code_page)), expected) << bytes;
  }
  EXPECT_EQ(StatusOf(*Compile("odd", kUsual, nullptr, kUtf16)), kBadEncoding);
}

TEST_F(CompilerTest, GivesWideTextOnRequest) {
  const auto result = Compile("x", {L"-spirv", L"-Tps_6_0", L"-encoding", L"wide"}, nullptr, kUtf8);
  Ref<IDxcBlobWide> errors;
  ASSERT_EQ(result->GetOutput(OutputKind::kErrors, &IDxcBlobWide::kId, Into(errors), nullptr), kOk);
  EXPECT_TRUE(std::wstring_view(errors->GetStringPointer()).starts_with(L"hlsl.hlsl:1:"));
  EXPECT_THAT(ErrorsOf(*Compile("x", {L"-spirv", L"-encoding", L"utf7"})), HasSubstr("'utf7'"));
}

TEST_F(CompilerTest, AsksTheHandlerForDxcsNames) {
  for (const Hresult when_missing : {kFileNotFound, kOk}) {
    const Ref<Files> files(new Files);
    files->when_missing = when_missing;
    files->blobs[L"./src/../lib/a.h"] = Copy("#pragma once\n#include \"sub//b.h\"\n");
    files->blobs[L"./src/../lib/sub/b.h"] = Copy("#include \"c.h\"\n");
    files->blobs[L"./inc/c.h"] = Copy(Bytes(L"#define VALUE 3\n"s), kWide);
    const auto result = Compile("#include \"..\\lib\\a.h\"\n#include \"../lib/a.h\"\nVALUE",
                                {L"src/m.hlsl", L"-P", L"-I", L"inc"}, files.get());
    EXPECT_THAT(PrimaryOf(*result), HasSubstr("\n3"));
    EXPECT_THAT(files->asked,
                ElementsAre(L"./src/../lib/a.h", L"./src/../lib/sub/b.h", L"./src/../lib/sub/c.h",
                            L"./src/../lib/c.h", L"./src/c.h", L"./inc/c.h"));
    EXPECT_EQ(References(*files), 1u);
    EXPECT_EQ(References(*files->blobs[L"./inc/c.h"]), 1u);
  }
}

TEST_F(CompilerTest, AMissingFolderDoesNotHideAFile) {
  const Ref<Files> files(new Files);
  files->blobs[L"./a.h"] = Copy(kShader);
  EXPECT_EQ(StatusOf(*Compile("#include <a.h>", {L"-P", L"-Igone/..", L"-I."}, files.get())), kOk);
  EXPECT_THAT(files->asked, ElementsAre(L"./gone/../a.h", L"./a.h"));
}

TEST_F(CompilerTest, FailsOnAnIncludeThatItCannotHave) {
  const Ref<Files> files(new Files);
  files->blobs[L"./a.h"] = Copy("\xff\xfe!", kAnsi);
  const std::string source = "#include \"a.h\"\n"s + kShader;
  EXPECT_THAT(ErrorsOf(*Compile(source, kUsual, files.get())), HasSubstr("not valid"));
  EXPECT_THAT(ErrorsOf(*Compile(source, kUsual)), HasSubstr("a.h"));
}

TEST_F(CompilerTest, TheDefaultHandlerReadsFiles) {
  Write("value.h", "\xef\xbb\xbf#define VALUE 5\r\n");
  Ref<IDxcIncludeHandler> handler;
  ASSERT_EQ(utils_->CreateDefaultIncludeHandler(Into(handler)), kOk);
  const auto result =
      Compile("#include <value.h>\n" + Returning("VALUE"),
              {L"-spirv", L"-Tps_6_0", L"-I", folder_.wstring().c_str()}, handler.get());
  EXPECT_EQ(PrimaryOf(*result), ModuleFor("5"));
}

TEST_F(CompilerTest, ListsDependencies) {
  const Ref<Files> files(new Files);
  files->blobs[L"./a.h"] = Copy("");
  for (const wchar_t* option : {L"-M", L"-MD", L"-MFa.d"}) {
    const auto result =
        Compile("#include \"a.h\"",
                {L"m.hlsl", L"-spirv", L"-Tps_6_0", L"-H", option, L"-Fo", L"m.spv"}, files.get());
    EXPECT_EQ(result->PrimaryOutput(), OutputKind::kText);
    EXPECT_EQ(PrimaryOf(*result), "m.spv: m.hlsl \\\n ./a.h\n\0"s);
    Ref<IDxcBlob> remarks;
    ASSERT_EQ(result->GetOutput(OutputKind::kRemarks, &IDxcBlob::kId, Into(remarks), nullptr), kOk);
    EXPECT_THAT(Bytes(*remarks), StartsWith("Opening file [./a.h]"));
  }
}

TEST_F(CompilerTest, TheOlderInterfacesCompileAndPreprocess) {
  const auto source = Copy("float f() : SV_Target { return A + B; }");
  const DxcDefine defines[] = {{L"A", nullptr}, {L"B", L"6"}};
  const Words words = {L"-spirv", L"-fspv-entrypoint-name=main"};
  Ref<IDxcOperationResult> result;
  ASSERT_EQ(legacy_->Compile(source.get(), L"", L"f", L"ps_6_0", words.data(), 2, defines, 2,
                             nullptr, Into(result)),
            kOk);
  const std::string module = PrimaryOf(*result);
  EXPECT_THAT(module, StartsWith(kMagic));
  EXPECT_NE(Query<IDxcResult>(*result), nullptr);

  wchar_t unset = 0;
  wchar_t* pdb_name = &unset;
  IDxcBlob* pdb = source.get();
  ASSERT_EQ(legacy_->CompileWithDebug(source.get(), nullptr, L"f", L"ps_6_0", words.data(), 2,
                                      defines, 2, nullptr, Into(result), &pdb_name, &pdb),
            kOk);
  EXPECT_EQ(PrimaryOf(*result), module);
  EXPECT_EQ(pdb_name, nullptr);
  EXPECT_EQ(pdb, nullptr);

  ASSERT_EQ(
      legacy_->Preprocess(source.get(), L"a.hlsl", nullptr, 0, defines, 2, nullptr, Into(result)),
      kOk);
  EXPECT_THAT(PrimaryOf(*result), HasSubstr("return 1 + 6;"));
  EXPECT_EQ(Query<IDxcResult>(*result)->PrimaryOutput(), OutputKind::kHlsl);
  EXPECT_EQ(References(*source), 1u);
}

TEST_F(CompilerTest, Disassembles) {
  const std::string module = ModuleFor("7");
  const DxcBuffer buffer = {module.data(), module.size(), 0};
  Ref<IDxcResult> result;
  const Hresult called = compiler_->Disassemble(&buffer, &IDxcResult::kId, Into(result));
  ASSERT_EQ(called, UMBER_HAS_SPIRV_TOOLS ? kOk : kNotImplemented);
  if (Failed(called)) return;
  EXPECT_EQ(result->PrimaryOutput(), OutputKind::kDisassembly);
  EXPECT_THAT(PrimaryOf(*result), HasSubstr("%float_7"));

  Ref<IDxcBlobEncoding> text;
  ASSERT_EQ(legacy_->Disassemble(Copy(module, kAnsi).get(), Into(text)), kOk);
  EXPECT_EQ(Bytes(*text), PrimaryOf(*result));
  for (const std::string& bad : {module.substr(0, 24), module + "x", "DXBC"s, ""s}) {
    EXPECT_EQ(legacy_->Disassemble(Copy(bad, kAnsi).get(), Into(text)), kFailed);
  }
}

TEST_F(CompilerTest, SaysItsVersion) {
  uint32_t major = 0;
  uint32_t minor = 0;
  ASSERT_EQ(Create<IDxcVersionInfo>(kValidatorClass)->GetVersion(&major, &minor), kOk);
  EXPECT_THAT(PrimaryOf(*Compile("__DXC_VERSION_MAJOR __DXC_VERSION_MINOR", {L"-P"})),
              HasSubstr(std::to_string(major) + " " + std::to_string(minor)));

  uint32_t number = 1;
  char* hash = nullptr;
  char* version = nullptr;
  EXPECT_EQ(Query<IDxcVersionInfo>(*compiler_)->GetFlags(&number), kOk);
  EXPECT_EQ(number, 0u);
  ASSERT_EQ(Query<IDxcVersionInfo2>(*compiler_)->GetCommitInfo(&number, &hash), kOk);
  ASSERT_EQ(Query<IDxcVersionInfo3>(*legacy_)->GetCustomVersionString(&version), kOk);
  EXPECT_EQ(version, "Umber "s + hash);
  // A blob with no allocator frees its memory as a caller would.
  Ref<IDxcBlobEncoding> blob;
  for (char* text : {hash, version}) {
    EXPECT_EQ(utils_->MoveToBlob(text, nullptr, std::strlen(text), kUtf8, Into(blob)), kOk);
  }
}

TEST_F(CompilerTest, IgnoresTheCallersRounding) {
  const std::string expected = ModuleFor("float(1) / float(3)");
  std::fesetround(FE_TOWARDZERO);
  const std::string module = ModuleFor("float(1) / float(3)");
  EXPECT_EQ(std::fegetround(), FE_TOWARDZERO);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(module, expected);
}

TEST_F(CompilerTest, EightThreadsShareOneCompiler) {
  constexpr int kThreads = 8;
  const auto source = Copy("#include \"value.h\"\n" + Returning("VALUE + N"));
  Write("value.h", "#define VALUE 100\n");
  const std::wstring name = (folder_ / "m.hlsl").wstring();
  Ref<IDxcIncludeHandler> handler;
  ASSERT_EQ(utils_->CreateDefaultIncludeHandler(Into(handler)), kOk);

  std::vector<std::vector<std::string>> modules(kThreads);
  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (int n = 0; n < kThreads; ++n) {
    threads.emplace_back([&, n] {
      const std::wstring value = std::to_wstring(n);
      const DxcDefine define = {L"N", value.c_str()};
      for (int round = 0; round < 10; ++round) {
        Ref<IDxcOperationResult> result;
        Query<IDxcCompiler>(*compiler_)
            ->Compile(source.get(), name.c_str(), L"main", L"ps_6_0", kUsual.data(), 1, &define, 1,
                      handler.get(), Into(result));
        modules[n].push_back(PrimaryOf(*result));
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (int n = 0; n < kThreads; ++n) {
    EXPECT_THAT(modules[n], testing::Each(ModuleFor(std::to_string(100 + n))));
  }
  EXPECT_EQ(References(*compiler_), 1u);
}

TEST_F(CompilerTest, RefusesNullPointersAndOtherInterfaces) {
  const DxcBuffer buffer = {kShader, sizeof kShader, 0};
  const wchar_t* const no_word = nullptr;
  const auto blob = Copy(kShader);
  const auto compiled = Compile(kShader, kUsual);
  const Guid* const id = &IDxcResult::kId;
  Ref<IDxcResult> result;
  Ref<IDxcOperationResult> older;
  const auto compile = [&](IDxcBlob* source, const wchar_t* profile, uint32_t missing_defines) {
    return legacy_->Compile(source, nullptr, nullptr, profile, nullptr, 0, nullptr, missing_defines,
                            nullptr, Into(older));
  };
  EXPECT_THAT((std::vector{
                  compiler_->Compile(nullptr, nullptr, 0, nullptr, id, Into(result)),
                  compiler_->Compile(&buffer, nullptr, 1, nullptr, id, Into(result)),
                  compiler_->Compile(&buffer, &no_word, 1, nullptr, id, Into(result)),
                  compiler_->Compile(&buffer, nullptr, 0, nullptr, nullptr, Into(result)),
                  compiler_->Compile(&buffer, nullptr, 0, nullptr, &IDxcBlob::kId, Into(result)),
                  compiler_->Compile(&buffer, nullptr, 0, nullptr, id, nullptr),
                  compiler_->Disassemble(nullptr, id, Into(result)),
                  compiler_->Disassemble(&buffer, id, nullptr),
                  compile(nullptr, L"ps_6_0", 0),
                  compile(blob.get(), nullptr, 0),
                  compile(blob.get(), L"ps_6_0", 1),
                  legacy_->Preprocess(blob.get(), L"", nullptr, 0, nullptr, 0, nullptr, nullptr),
                  legacy_->Disassemble(nullptr, nullptr),
                  compiled->GetStatus(nullptr),
                  compiled->GetResult(nullptr),
                  compiled->GetErrorBuffer(nullptr),
                  compiled->GetOutput(OutputKind::kObject, id, nullptr, nullptr),
                  compiled->GetOutput(OutputKind{999}, id, Into(result), nullptr),
                  Query<IDxcVersionInfo>(*compiler_)->GetVersion(nullptr, nullptr),
                  Query<IDxcVersionInfo>(*compiler_)->GetFlags(nullptr),
                  Query<IDxcVersionInfo2>(*compiler_)->GetCommitInfo(nullptr, nullptr),
                  Query<IDxcVersionInfo3>(*compiler_)->GetCustomVersionString(nullptr),
              }),
              testing::Each(kInvalidArgument));

  const DxcBuffer no_data = {nullptr, 9, 0};
  ASSERT_EQ(compiler_->Compile(&no_data, kUsual.data(), 3, nullptr, id, Into(result)), kOk);
  EXPECT_EQ(StatusOf(*result), kFailed);
  EXPECT_EQ(DxcCreateInstance(&kCompilerClass, id, Into(result)), kNoInterface);
  Ref<IDxcCompiler3> second;
  EXPECT_EQ(DxcCreateInstance2(nullptr, &kCompilerClass, &IDxcCompiler3::kId, Into(second)), kOk);
}

}  // namespace
}  // namespace umber::dxcompiler
