#include "cli/golden/numbering.h"

#include <gtest/gtest.h>

namespace umber::cli {
namespace {

TEST(NumberingTest, KeepsIdsEvenInTypesNamesButNotInStrings) {
  EXPECT_EQ(KeepNumbering("a.spvasm",
                          "; SPIR-V\n"
                          "          %9 = OpTypeSampler\n"
                          "%_ptr_Input_9 = OpTypePointer Input %9\n",
                          "%10 in a warning\n"
                          "; SPIR-V\n"
                          "          %9 = OpString \"\\\"\n%10\"\n"
                          "         %10 = OpTypeSampler\n"
                          "%_ptr_Input_10 = OpTypePointer Input %10\n"
                          "%_arr_float_uint_10 = OpTypeArray %float %uint_10\n"),
            "%10 in a warning\n"
            "; SPIR-V\n"
            "         %10 = OpString \"\\\"\n%10\"\n"
            "          %9 = OpTypeSampler\n"
            "%_ptr_Input_9 = OpTypePointer Input %9\n"
            "%_arr_float_uint_10 = OpTypeArray %float %uint_10\n");
}

TEST(NumberingTest, NeverHidesAnotherOperand) {
  const std::string head = "; SPIR-V\n          %1 = OpLoad %a\n          %2 = OpLoad %b\n";
  const std::string pinned = head + "OpFSub %1 %2\n";
  for (const char* last : {"OpFSub %2 %1\n", "OpFSub %1 %1\n", "OpFSub %2 %2\n"}) {
    EXPECT_NE(KeepNumbering("a.spvasm", pinned, head + last), pinned);
  }
}

TEST(NumberingTest, RenamesOnlyHlslsLocals) {
  const std::string head = "// dxc -T cs_6_0\ncbuffer b : register(b0) {\n  int _3;\n}\n";
  EXPECT_EQ(KeepNumbering("a.hlsl",
                          head + "void f() {\n  int _1 = g();\n  int _2 = _1 + _3 + m._11;\n}\n",
                          head + "void f() {\n  int _1 = h();\n  int _2 = g();\n"
                                 "  int _4 = _2 + _3 + m._12;\n}\n"),
            head +
                "void f() {\n  int _2 = h();\n  int _1 = g();\n"
                "  int _4 = _1 + _3 + m._12;\n}\n");
}

}  // namespace
}  // namespace umber::cli
