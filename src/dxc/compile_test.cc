#include "dxc/compile.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace umber::dxc {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::StartsWith;

Result CompileWith(const std::vector<const char*>& words) {
  Request request;
  EXPECT_EQ(ParseRequest(words, request), "");
  request.hlsl.load_include = [](const std::string& path) -> std::optional<std::string> {
    if (path != "lib/gain.h") return std::nullopt;
    return "static const float kGain = GAIN;";
  };
  return Compile("#include <gain.h>\nfloat main() : SV_Target { return kGain; }", request);
}

TEST(DxcLibraryTest, GivesNamedBlobs) {
  const Result result = CompileWith({"a.hlsl", "-spirv", "-T ps_6_0", "/Ilib", "-DGAIN=7", "-Fo",
                                     "a.spv", "-Fc", "a.txt", "-Fh", "a.h", "-MD"});
  EXPECT_THAT(result.blobs,
              ElementsAre(FieldsAre(Blob::kObject, "a.spv", StartsWith("\x03\x02\x23\x07")),
                          FieldsAre(Blob::kAssembly, "a.txt", HasSubstr("%float_7")),
                          FieldsAre(Blob::kHeader, "a.h",
                                    HasSubstr("g_main[] = {\n  0x03, 0x02, 0x23, 0x07,")),
                          FieldsAre(Blob::kDependencies, "", "a.spv: a.hlsl \\\n lib/gain.h\n")));
  EXPECT_THAT(result.includes, ElementsAre("lib/gain.h"));
}

TEST(DxcLibraryTest, PreprocessesWithoutAProfile) {
  EXPECT_THAT(CompileWith({"-P", "-Ilib", "-DGAIN=7"}).blobs,
              ElementsAre(FieldsAre(Blob::kPreprocessed, "", HasSubstr("kGain = 7"))));
}

TEST(DxcLibraryTest, AFailureGivesDiagnosticsAndNoBlobs) {
  const Result result = CompileWith(
      {"a.hlsl", "-spirv", "-Tps_6_0", "-Ilib", "-DGAIN=1", "-Fh", "a.h", "-Vn", "1st"});
  EXPECT_EQ(result.status, Status::kBadInput);
  EXPECT_THAT(FormatDiagnostics(result.diagnostics), StartsWith("a.hlsl: error: '1st'"));
  EXPECT_THAT(result.blobs, testing::IsEmpty());
}

TEST(DxcLibraryTest, RefusesWhatItCannotDo) {
  const auto problem = [](const std::vector<const char*>& words) {
    Request request;
    return ParseRequest(words, request);
  };
  EXPECT_THAT(problem({"-T", "ps_6_0"}), HasSubstr("DXIL"));
  EXPECT_THAT(problem({"-spirv"}), HasSubstr("needs a profile"));
  EXPECT_THAT(problem({"-spirv", "--format=hlsl"}), HasSubstr("unknown option"));
}

}  // namespace
}  // namespace umber::dxc
