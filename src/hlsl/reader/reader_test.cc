// The language's rules, mostly as static assertions, and the limits.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <utility>

#include "base/concat.h"
#include "test/support/generated_shaders.h"
#include "umber/hlsl.h"

namespace umber::hlsl::reader {
namespace {

using test::Expand;
using testing::HasSubstr;

constexpr std::string_view kTraits = R"(
  template <class A, class B> struct same { static const bool value = false; };
  template <class A> struct same<A, A> { static const bool value = true; };
  template <bool C, class T = void> struct enable_if {};
  template <class T> struct enable_if<true, T> { using type = T; };
  #define HAS_TYPE(e, ...) _Static_assert(same<__decltype(e), __VA_ARGS__ >::value, #e)
  #define HOLDS(...) _Static_assert((__VA_ARGS__), #__VA_ARGS__)
)";

// The first error, or nothing. An entry point is added.
std::string Complaint(std::string_view source, HlslReadOptions options = {}) {
  options.profile = "cs_6_6";
  options.for_spirv = true;
  options.validate_ir = true;
  options.warnings = false;
  std::string text(options.version >= 2021 ? kTraits : "");
  text.append(source).append("\n[numthreads(1, 1, 1)] void main() {}");
  const ReadResult result = Shader::ReadHlsl(text, options);
  return result.diagnostics.empty() ? "" : result.diagnostics[0].message;
}

TEST(HlslReaderTest, AssertionsCanFail) {
  EXPECT_EQ(Complaint("HAS_TYPE(1u, int);"), "static assertion failed: 1u");
  EXPECT_EQ(Complaint("HOLDS(1 > 2);"), "static assertion failed: 1 > 2");
}

TEST(HlslReaderTest, RefusesAFunctionThatCanEndWithoutItsValue) {
  const auto complaint = [](std::string_view body, HlslReadOptions options = {}) {
    return Complaint(
        Concat("enum E { kA, kB }; static const int n = 2; int f(int i, E e) { ", body, " }"),
        std::move(options));
  };
  for (const char* body :
       {"", "if (i) return 1;", "while (i) return 1;", "for (;;) break;", "discard;",
        "switch (i) { case 0: return 1; }", "switch (e) { case kA: return 1; }",
        "switch ((int)e) { case kA: case kB: return 1; }",
        "switch (n) { case 2: break; default: return 1; }",
        "do { if (i) break; return 1; } while (true);",
        "do { if (i) continue; return 1; } while (false);",
        "do { switch (i) { default: continue; } } while (i);", "bool b = true; if (b) return 1;",
        "if (i) { for (;;) {} } else if (e) { return 1; }", "if (i && true) return 1;"}) {
    EXPECT_EQ(complaint(body), "'f' can end without returning a value [-Wreturn-type]") << body;
    EXPECT_EQ(complaint(body, {.disabled_warnings = {"return-type"}}), "") << body;
  }
  for (const char* body :
       {"if (i) return 1; else return 2;", "if (1 < n) return 1;", "for (;;) if (i++) return 1;",
        "do { if (i++) return 1; } while (true);", "do { return 1; } while (i);", "{ return 1; }",
        "switch (i) { case 1: default: return 1; }",
        "switch (n) { case 1: break; case 2: return 1; }",
        "switch (e) { case kA: return 1; case kB: return 2; }", "if (!(i && n < 0)) return 1;",
        "while (n) { if (false) break; switch (i) { case 0: break; } }"}) {
    EXPECT_EQ(complaint(body), "") << body;
  }
}

TEST(HlslReaderTest, RefusesAConstantIndexOutOfRangeThatCanBeReached) {
  const auto complaint = [](std::string_view body) {
    return Complaint(Concat(R"(
      struct Tail { int count; int items[1]; }; StructuredBuffer<Tail> tails;
      template <int N> int at(int a[4]) { return a[N]; }
      template <int N> int guarded(int a[4]) { return N < 4 ? a[N] : 0; }
      void f(int i, int a[4], int3 v, int2x3 m) { const int four = 4; )",
                            body, "}"));
  };
  for (const char* body :
       {"a[-1] = 1;", "a[4u] = 1;", "if (i) a[four] = 1;", "i = at<4>(a);", "i = v[four - 1];",
        "if (false) i = v[3];", "i = m[2][0];", "for (;; a[9]++) {}"}) {
    EXPECT_THAT(complaint(body), HasSubstr(" is outside 'int")) << body;
  }
  for (const char* body :
       {"a[four - 1] = m[1][2];", "if (four < 4) a[four] = 1;", "if (i && false) a[4] = 1;",
        "i = guarded<4>(a);", "return; a[4] = 1;", "i = sizeof(a[4]);", "i = tails[0].items[5];"}) {
    EXPECT_EQ(complaint(body), "") << body;
  }
  EXPECT_EQ(Complaint("static const int a[2] = {1, 2}; static int b = a[2];"),
            "index 2 is outside 'int[2]'");
}

TEST(HlslReaderTest, RefusesMisplacedModifiers) {
  for (const auto& [source, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"struct S { groupshared int a; };", "'groupshared' cannot be on a member"},
           {"struct S { const int a; };", "'const' cannot be on a member"},
           {"void f(static int a) {}", "'static' cannot be on a parameter"},
           {"void f() { out int a; }", "'out' cannot be on a local variable"},
           {"nointerpolation int a;", "'nointerpolation' cannot be on a global variable"},
           {"uniform int f();", "'uniform' cannot be on a function"},
           {"typedef groupshared int G;", "'groupshared' cannot be on a type"},
           {"void f(inout groupshared int a) {}", "'groupshared' cannot go with 'in'"},
           {"static uniform int a;", "'static' cannot go with 'uniform'"},
           {"row_major float4 a;", "'row_major' is only for a matrix"},
           {"static unorm int a;", "'unorm' is only for floats"},
           {"globallycoherent Texture2D a;", "'globallycoherent' is only for a writable resource"},
           {"static groupshared int a; cbuffer C { const uniform row_major float2x2 m[2]; }",
            ""}}) {
    EXPECT_EQ(Complaint(source), message) << source;
  }
}

TEST(HlslReaderTest, AGroupsharedParameterTakesOnlyGroupsharedMemoryOfItsType) {
  for (const char* argument : {"local", "other", "1", "wide.xy", "real"}) {
    EXPECT_THAT(Complaint(Concat(R"(
      groupshared int4 wide; groupshared float2 real; static int2 other;
      void f(groupshared int2 a) {} void g(int2 local) { f()",
                                 argument, "); }")),
                HasSubstr("no function fits"))
        << argument;
  }
}

TEST(HlslReaderTest, AStructMayBeFirstNamedInAnotherDeclaration) {
  EXPECT_EQ(Complaint(R"(
    int area(struct Box); struct Ball make(); struct User { int take(struct Cone c); };
    typedef struct Disc Round;
    struct Box { int w; }; struct Ball { int r; }; struct Cone { int h; }; struct Disc { int d; };
    int area(Box b) { return b.w; } Ball make() { return (Ball)1; }
    int User::take(Cone c) { return c.h; }
    HOLDS(same<Round, struct Disc>::value);
  )"),
            "");
}

TEST(HlslReaderTest, WarnsOfASampleOffsetThatDevicesNeedNotSupport) {
  const auto warnings = [](std::string_view call) {
    const std::string source =
        Concat("Texture2D t; SamplerState s; float4 main() : SV_Target { return t.", call, "; }");
    return FormatDiagnostics(Shader::ReadHlsl(source, {.profile = "ps_6_0"}).diagnostics);
  };
  EXPECT_THAT(warnings("Sample(s, 0, int2(0, 8))"), HasSubstr("the offset 8 is outside -8 to 7"));
  EXPECT_THAT(warnings("Load(0, -9)"), HasSubstr("the offset -9 is outside -8 to 7"));
  EXPECT_EQ(warnings("Sample(s, 0, int2(-8, 7)) + t.Gather(s, 0, 31)"), "");
}

TEST(HlslReaderTest, OnlyANamespaceHoldsAnExplicitInstantiation) {
  EXPECT_EQ(Complaint("namespace N { template <class T> struct S {}; template struct S<int>; }"),
            "");
  for (const char* source : {"struct S { template int : 3; };", "struct S { template int a; };"}) {
    EXPECT_EQ(Complaint(source), "an explicit instantiation cannot be here") << source;
  }
}

TEST(HlslReaderTest, LiteralsTakeTheTypesThatTheyMeet) {
  EXPECT_EQ(Complaint(R"(
    static half h; static uint u; static int16_t s; static double d; static bool b;
    HAS_TYPE(h * 2.0, half); HAS_TYPE(h * 2.0f, float); HAS_TYPE(u * 2.0, float);
    HAS_TYPE(s + 1, int16_t); HAS_TYPE(d / 3, double); HAS_TYPE(h * (b ? 1.0 : 2.0), half);
    HAS_TYPE(1 << u, uint); HAS_TYPE(s << u, int16_t); HAS_TYPE(b + b, int); HAS_TYPE(b & b, bool);
    HAS_TYPE(u + 1ll, uint64_t); HAS_TYPE(1.f.xx.y, float);
    HAS_TYPE(max(3000000000, 2), uint); HAS_TYPE(max(b ? 3000000000 : 1, 2), uint);
    enum Wide { kAllOnes = 0xffffffff }; HOLDS(kAllOnes < 0);
    void narrow(inout float4 v) { (float3)v = 2; }
    HAS_TYPE(1.xx, int2); HAS_TYPE(1.0h.xxx, half3); HAS_TYPE(1ll, int64_t); HAS_TYPE(1.0l, double);
    HOLDS((1 << 40) >> 38 == 4); HOLDS(0x10 + 010 + 0b10 == 26); HOLDS(-7 / 2 == -3);
    HOLDS((uint)-1 == 4294967295); HOLDS((int)2.9 == 2); HOLDS(1.#INF > 1e300); HOLDS('a' == 97);
  )",
                      {.enable_16bit_types = true}),
            "");
}

TEST(HlslReaderTest, LiteralsHaveCsTypesIn202x) {
  EXPECT_EQ(Complaint(R"(
    static half h;
    HAS_TYPE(h * 2.0, float); HAS_TYPE(2147483648, int64_t); HAS_TYPE(0x80000000, uint);
    HAS_TYPE(1l, int64_t); HAS_TYPE(1ul, uint64_t);
  )",
                      {.version = kHlsl202x, .enable_16bit_types = true}),
            "");
}

TEST(HlslReaderTest, OperandsMeetInTheSmallerShape) {
  EXPECT_EQ(Complaint(R"(
    static float4 v; static int2 i; static float3x4 m; static float2x2 n; static float1 one;
    HAS_TYPE(v + i, float2); HAS_TYPE(m * n, float2x2); HAS_TYPE(one * i, float2);
    HAS_TYPE(m < 1, bool3x4); HAS_TYPE(-m[0], float4); HAS_TYPE(m._m23_11, float2);
  )"),
            "");
  EXPECT_EQ(Complaint("static float3 v = float2(1, 2);"), "cannot convert 'float2' to 'float3'");
  EXPECT_THAT(Complaint("static float2x2 m; static float f = m._m20;"), HasSubstr("not a swizzle"));
}

TEST(HlslReaderTest, RanksOverloads) {
  EXPECT_EQ(Complaint(R"(
    int1 f(int); int2 f(uint); int3 f(float);
    HAS_TYPE(f(int(1)), int1); HAS_TYPE(f(1u), int2); HAS_TYPE(f(1.0), int3);
    HAS_TYPE(f(1.0h), int3);
    int1 two(float, float); int2 two(int, int); int3 two(uint, uint);
    HAS_TYPE(two(1.0f, int(1)), int2); HAS_TYPE(two(int(1), 1u), int2);
    HAS_TYPE(two(1u, 1), int3);
    int1 late(int, int); int1 late(int a, int b = 2) { return a + b; }
    HAS_TYPE(late(1), int1);
    int1 g(float3); int2 g(int);
    HAS_TYPE(g(1.0f), int1); HAS_TYPE(g(int4(1, 2, 3, 4)), int2); HAS_TYPE(g(int3(1, 2, 3)), int1);
    struct A {}; struct B : A {}; struct C : B {};
    int1 h(A); int2 h(B);
    HAS_TYPE(h((C)0), int2);
  )"),
            "");
  EXPECT_EQ(Complaint("void f(int, float); void f(float, int); void g() { f(1u, 1u); }"),
            "two functions fit the call 'f(uint, uint)' equally well");
  for (const char* source : {"int f(int); int f(int64_t); static int x = f(1.5f);",
                             "int f(int); int f(uint); static int x = f(1);",
                             "int f(float); int f(double); static int x = f(1.0);",
                             "int f(float2); int f(float3); static int x = f(1.0f);",
                             "template <class T> int f(T, int); template <class T> int f(int2, T);"
                             "static int x = f(int2(1, 2), int(3));"}) {
    EXPECT_THAT(Complaint(source), HasSubstr("equally well")) << source;
  }
}

TEST(HlslReaderTest, RefusesSpecializationsThatHaveNoOrder) {
  const auto choose = [](std::string_view first, std::string_view second) {
    return Complaint(
        Concat("template <class T> using pair = vector<T, 2>; template <class, class> struct K;",
               "template <class A, class B> struct K<", first, "> { static const int v = 1; };",
               "template <class A> struct K<", second, "> { static const int v = 2; };",
               "HOLDS(K<int2, int2>::v == 2);"));
  };
  EXPECT_EQ(choose("vector<A, 2>, B", "pair<A>, pair<A>"), "");
  EXPECT_EQ(choose("vector<A, 2>, B", "int2, A"), "");
  EXPECT_THAT(choose("vector<A, 2>, B", "A, A"), HasSubstr("neither is more specialized"));
  EXPECT_THAT(choose("pair<A>, pair<B>", "int2, A"), HasSubstr("neither is more specialized"));
}

TEST(HlslReaderTest, AnIntrinsicThatFitsWins) {
  EXPECT_EQ(Complaint(R"(
    struct S {};
    int2 abs(int); int3 abs(S);
    namespace n { int4 abs(int); }
    HAS_TYPE(abs(1), int); HAS_TYPE(abs((S)0), int3); HAS_TYPE(n::abs(1), int4);
  )"),
            "");
}

TEST(HlslReaderTest, AnIntrinsicDoesNotFitAScopedEnum) {
  EXPECT_EQ(Complaint("enum class E { kA }; E max(E a, E b); HAS_TYPE(max(E::kA, E::kA), E);"), "");
}

TEST(HlslReaderTest, ALiteralThatIsNotANumberConvertsToZero) {
  EXPECT_EQ(Complaint("HOLDS((int)(0.0 / 0.0) == 0);"), "");
}

TEST(HlslReaderTest, AChoiceOfVoidIntrinsicsHasNoValue) {
  HlslReadOptions options;
  options.profile = "cs_6_10";
  options.for_spirv = true;
  options.validate_ir = true;
  const ReadResult result = Shader::ReadHlsl(
      "bool c; [numthreads(1, 1, 1)] void main() { c ? DebugBreak() : DebugBreak(); }", options);
  EXPECT_THAT(result.diagnostics, testing::IsEmpty());
}

TEST(HlslReaderTest, TellsCastsAndTemplatesFromArithmetic) {
  EXPECT_EQ(Complaint(R"(
    typedef uint T; static const int x = 3;
    HOLDS((T)-x > 3); HOLDS((x)-x == 0); HOLDS((x)+(x) == 6);
    template <int N> struct a { static const int v = N; };
    HOLDS(a<(2 > 1)>::v == 1); HOLDS(a<a<4>::v>::v == 4);
    void f() { const int T = 5; const int a = 1; HOLDS((T)-x == 2); HOLDS((a<x>(0)) == true); }
    struct Count {}; namespace n { static const int Count = 4; }
    HOLDS((n::Count)-1 == 3);
    namespace n { HOLDS((Count)-1 == 3); }
    struct Base { static const int T = 5; }; struct Derived : Base { HOLDS((T)-1 == 4); };
    technique11 effect <int order = 1;> { pass { } }
    struct Light { int sample; }; static Light Light;
    void g(sample float point) { float line = point + Light.sample; }
  )"),
            "");
}

TEST(HlslReaderTest, PicksTheMostSpecializedTemplate) {
  EXPECT_EQ(Complaint(R"(
    template <class T, class = void> struct K { static const int v = 0; };
    template <class T, int N> struct K<vector<T, N> > { static const int v = N; };
    template <int N> struct K<vector<bool, N> > { static const int v = -N; };
    template <> struct K<bool4> { static const int v = 100; };
    template <class T> struct K<const T> { static const int v = 10; };
    template <class T, uint N> struct K<T[N]> { static const int v = 20 + N + K<T>::v; };
    template <class T> struct K<T, typename enable_if<T::marked>::type> { static const int v = 30; };
    struct Yes { static const bool marked = true; }; struct No { static const bool marked = false; };
    HOLDS(K<int>::v == 0); HOLDS(K<int3>::v == 3); HOLDS(K<bool2>::v == -2);
    HOLDS(K<bool4>::v == 100); HOLDS(K<const int>::v == 10); HOLDS(K<int2[5]>::v == 27);
    HOLDS(K<Yes>::v == 30); HOLDS(K<No>::v == 0);
    template <int N> static const int factorial = N * factorial<N - 1>;
    template <> static const int factorial<0> = 1;
    HOLDS(factorial<5> == 120);
  )"),
            "");
}

TEST(HlslReaderTest, DeducesFunctionTemplates) {
  EXPECT_EQ(Complaint(R"(
    template <class T> using pair = vector<T, 2>;
    template <class T> struct Box { T item; }; struct Crate : Box<uint> {};
    template <class T> int1 f(T);
    template <class T> pair<T> f(pair<T>);
    template <class T> T f(Box<T>, int = 0);
    template <class T> T f(Texture2D<T>);
    static Texture2D<float3> texture;
    HAS_TYPE(f(1), int1); HAS_TYPE(f(uint2(1, 2)), uint2); HAS_TYPE(f((Crate)0, 1), uint);
    HAS_TYPE(f(texture), float3); HAS_TYPE(f<float>(1), int1);
    template <class T> typename enable_if<sizeof(T) == 4, int2>::type g(T);
    template <class T> typename enable_if<sizeof(T) == 8, int3>::type g(T);
    HAS_TYPE(g(1.0f), int2); HAS_TYPE(g(1.0l), int3);
    template <int N> int4 early(Crate); template <int N> int4 early(Crate) { return N; }
    HAS_TYPE(early<1>((Crate)0), int4);
    template <template <class> class C, class T> C<int> rebind(C<T>);
    HAS_TYPE(rebind((Box<float>)0), Box<int>);
  )"),
            "");
}

TEST(HlslReaderTest, RefusesWhatWouldLoseData) {
  EXPECT_THAT(Complaint("template <class T> T f(T, T); static int x = f(x, 1.5);"),
              HasSubstr("no function fits"));
  EXPECT_THAT(Complaint("uint f(int a[]) { return a.Length; }"), HasSubstr("not known"));
  EXPECT_THAT(Complaint("typedef int U[]; U f();"), HasSubstr("needs a size"));
  EXPECT_THAT(Complaint("void f(int a[], int b[]) { a = b; }"), HasSubstr("unknown size"));
  EXPECT_THAT(Complaint("struct S { int a; int f(int x = a) { return f(); } };"),
              HasSubstr("needs an object"));
}

TEST(HlslReaderTest, NamesInTemplatesMeanWhatTheyMeantThere) {
  EXPECT_EQ(Complaint(R"(
    int1 f(float);
    static const int n = 1;
    namespace inner {
      template <class T> struct Base { static const int n = 2; };
      template <class T> struct S : Base<T> {
        using Early = __decltype(f(1));
        using Beside = __decltype(g((T)0));
        static const int seen = n;
      };
      static const int n = 3;
    }
    int2 f(int);
    namespace other { struct X {}; int3 g(X); }
    typedef inner::S<other::X> S;
    HOLDS(same<S::Early, int1>::value); HOLDS(same<S::Beside, int3>::value); HOLDS(S::seen == 1);
  )"),
            "");
}

TEST(HlslReaderTest, ChecksUnreachedFunctionsButNotUnusedTemplates) {
  EXPECT_EQ(Complaint("void f() { missing(); }"), "unknown name 'missing'");
  EXPECT_EQ(Complaint("template <class T> void f(T t) { t.missing(); }"), "");
  EXPECT_EQ(Complaint("template <class T> void f(T t) { t.missing(); } void g() { f(1); }"),
            "'int' has no member 'missing'");
}

TEST(HlslReaderTest, FollowsTheLanguageVersion) {
  constexpr std::string_view kLeaks = "int f() { for (int i = 0; i < 2; ++i) {} return i; }";
  constexpr std::string_view kVectors = "bool2 f(bool2 a) { return a && a ? a : !a; }";
  constexpr std::string_view kAlike =
      "struct A { int x; }; struct B { int y; }; B f(A a) { return a; }";
  for (const std::string_view source : {kLeaks, kVectors, kAlike}) {
    EXPECT_EQ(Complaint(source, {.version = 2018}), "") << source;
    EXPECT_NE(Complaint(source), "") << source;
  }
  EXPECT_EQ(Complaint("template <class T> T f();", {.version = 2018}), "templates need HLSL 2021");
}

TEST(HlslReaderTest, ChainsMayBeLongButNestingMayNot) {
  EXPECT_EQ(Complaint(Expand("int f(int x) { return x` + x`; }", 20000)), "");
  EXPECT_EQ(Complaint(Expand("void f(int x) { `if (x) {} else `{} }", 20000)), "");
  for (const char* deep : {"static int x = `(`", "static int x = `-`1;", "void f() `{`",
                           "`namespace n {`", "static float x = y`.x`;", "static `vector<`"}) {
    EXPECT_THAT(Complaint(Expand(deep, 5000)), HasSubstr("deeper than the limit of 512")) << deep;
  }
}

TEST(HlslReaderTest, EndlessTemplatesAreStopped) {
  EXPECT_THAT(Complaint(R"(
    template <int N> struct S { static const int v = S<N + 1>::v; };
    static int x = S<0>::v;
  )"),
              HasSubstr("deeper than the limit"));
  EXPECT_THAT(Complaint("template <int N> void f() { f<N + 1>(); } void g() { f<0>(); }"),
              HasSubstr("deeper than the limit"));
}

TEST(HlslReaderTest, ASpecializedArrayIsUsedOnlyThroughItsElements) {
  const auto complaint = [](std::string_view source) {
    return Complaint(
        Concat("[[vk::constant_id(0)]] const int n = 2; groupshared int g[2][n];", source));
  };
  EXPECT_EQ(complaint("int f() { int a[n * 2]; a[9] = g[1][5]; return a[9]; }"), "");
  for (const char* use :
       {"int b[2] = g[0];", "sizeof(g);", "g.Length;", "g[0] = g[1];", "decltype(g) h;"}) {
    EXPECT_THAT(complaint(Concat("void f() {", use, "}")), HasSubstr("only its elements")) << use;
  }
  for (const char* use : {"static int a[n];", "struct S { int a[n]; };", "void f(int a[n]);",
                          "typedef int A[n];", "void f() { int a[n] = {1, 2}; }"}) {
    EXPECT_THAT(complaint(use), HasSubstr("can size only a groupshared or local array")) << use;
  }
  EXPECT_THAT(complaint("groupshared int a[n - 2];"), HasSubstr("but this is 0"));
}

}  // namespace
}  // namespace umber::hlsl::reader
