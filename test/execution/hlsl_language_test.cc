// HLSL's conversions, operators, calls and statements, above all where compilers go silently wrong.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

TEST(ExecutionHlsl, MatricesAreRowsOfColumns) {
  ExpectValues(Hlsl(R"(
    float2x3 m() { return float2x3(f(1), 2, 3, 4, 5, 6); }
    float3 written() { float2x3 a = m(); a._m01_m10 = float2(7, 8); a[1].z = 9; return a[0] + a[1]; }
    int3 integers() { int2x3 a = int2x3(m()) * i(2) - 1; return (a % 4)[1]; }
    float picked() { float2x3 a = m(); a._m12_m00_m11[i(2)] = 50; return a._m11 + a._m12_m00[i(1)]; }
  )"),
               {{"m()[i(1)]", {4.0, 5.0, 6.0}},
                {"m()._m01_m10_m12", {2.0, 4.0, 6.0}},
                {"m()._12_21", {2.0, 4.0}},
                {"mul(m(), float3(1, 10, 100))", {321.0, 654.0}},
                {"mul(float2(1, 10), m())", {41.0, 52.0, 63.0}},
                {"(m() * m())[1]", {16.0, 25.0, 36.0}},
                {"float4((float2x2)m())", {1.0, 2.0, 4.0, 5.0}},
                {"float2((float2x1)m())", {1.0, 4.0}},
                {"int3((m() > 4)[1])", {0, 1, 1}},
                {"written()", {9.0, 12.0, 12.0}},
                {"integers()", {3, 1, 3}},
                {"picked()", {51.0}}});
}

TEST(ExecutionHlsl, ArithmeticOnAChoiceOfLiteralsKeepsItsPrecision) {
  ExpectValues(Hlsl(R"(
    int is(double actual, double wanted) { return abs(actual - wanted) < 1e-14L; }
    int high(int64_t wide) { return wide >> 32; }
  )"),
               {{"is((i(1) ? 0.1 : 0.2) * 3.0, 0.3L)", {1}},
                {"is(1 - -(i(0) ? 0.1 : 0.2), 1.2L)", {1}},
                {"is((i(1) ? 0.1 : 0.2) + (i(0) ? 1 : 2) / 3.0, 0.1L + 2.0L / 3)", {1}},
                {"high((i(1) ? 3 : 4) << 33)", {6}},
                {"high((i(1) ? 65536 : 1) * (i(1) ? 196608 : 1))", {3}},
                {"float((i(1) ? 7 : 9) / (i(1) ? 2 : 3))", {3.0}},
                {"int((i(1) ? 0.5 : 1.5) * (i(1) ? 7 : 9))", {3}},
                {"int((i(1) ? 0.1 : 0.2) < 0.1000000001)", {1}}});
}

TEST(ExecutionHlsl, AnEnumThatWasDeclaredEarlierKeepsItsSignInABitField) {
  ExpectValues(Hlsl(R"(
    enum Slope : int;
    enum Slope : int { kDown = -1, kUp = 1 };
    struct Step { Slope slope : 2; };
    int kept(int slope) { Step step = {(Slope)slope}; return step.slope; }
  )"),
               {{"kept(i(-1))", {-1}}, {"kept(i(1))", {1}}});
}

TEST(ExecutionHlsl, AStaticSeesWhatAMethodWroteToALocalConstant) {
  ExpectValues(Hlsl(R"(
    struct Setter { void set(out int x) { x = 5; } };
    int seen() {
      const int c = 1;
      Setter setter;
      setter.set(c);
      static int copy = c;
      return copy;
    }
  )"),
               {{"seen()", {5}}});
}

TEST(ExecutionHlsl, AGroupsharedParameterIsAReference) {
  ExpectValues(Hlsl(R"(
    struct Pair { int a; int b[2]; };
    groupshared Pair common;
    int set(groupshared int g, int value) { g = value; return common.a; }
    template <class T> void add(groupshared T g) { InterlockedAdd(g, 5); }
    int both(groupshared Pair p) { p.b[1] = 1; add(p.b[i(1)]); return common.b[1]; }
  )"),
               {{"set(common.a, i(4))", {4}}, {"both(common)", {6}}});
}

TEST(ExecutionHlsl, InvocationsThatShareAnInoutArgumentKeepEachOthersWrites) {
  const Buffer tiles(Words(12, -1));
  Program program = Hlsl(R"(
    struct Tile { int v[4]; void set(uint k, int value) { v[k] = value; } };
    RWStructuredBuffer<Tile> tiles : register(u0);
    groupshared Tile common;
    void inner(inout int a[4], uint k, int value) { a[k] = value; }
    void outer(inout Tile tile, uint k, int value) { inner(tile.v, k, value); }
    void odd(out int a, uint k) { if (k & 1) a = 7; }
    [numthreads(4, 1, 1)] void main(uint k : SV_GroupIndex) {
      outer(common, k, 10 + k);
      GroupMemoryBarrierWithGroupSync();
      outer(tiles[0], k, common.v[3 - k]);
      tiles[1].set(k, k);
      odd(tiles[2].v[k], k);
    }
  )",
                         {Storage(tiles)});
  program.route = Route::kDirect;  // Direct3D copies.
  Dispatch(program);
  EXPECT_TRUE(Holds(tiles.Read(), {13, 12, 11, 10, 0, 1, 2, 3, -1, 7, -1, 7}));
}

TEST(ExecutionHlsl, AMethodsInoutParameterTakesAConstant) {
  ExpectValues(Hlsl(R"(
    struct Tally { int n; };
    struct Clerk { int bump(inout Tally t) { return ++t.n; } };
    Tally made() { Tally t = {i(2)}; return t; }
    int2 twice(const Tally t) { Clerk c; int first = c.bump(t); return int2(first, c.bump(t)); }
    int temporary() { Clerk c; return c.bump(made()); }
  )"),
               {{"twice(made())", {3, 4}}, {"temporary()", {3}}});
}

TEST(ExecutionHlsl, LongArraysInStructsKeepTheirOrderWhenConverted) {
  ExpectValues(Hlsl(R"(
    struct Floats { float f[20]; };
    struct Ints { int n[20]; };
    struct More { int first; float f[20]; int last; };
    Floats made() { Floats a; for (int k = 0; k < 20; ++k) a.f[k] = f(1.5) * k; return a; }
    int2 cast() { Ints a = (Ints)made(); return int2(a.n[i(1)], a.n[19]); }
    float3 listed() { More a = {7, made(), 9}; return float3(a.first, a.f[i(19)], a.last); }
  )"),
               {{"cast()", {1, 28}}, {"listed()", {7.0, 28.5, 9.0}}});
}

TEST(ExecutionHlsl, MajornessChangesOnlyTheLayout) {
  ExpectValues(Hlsl(R"(
    cbuffer C : register(b0) { column_major float2x3 by_columns; row_major float2x3 by_rows; };
    float3 second(float2x3 m) { return m[1]; }
  )",
                    {Uniform(Sequence(0.0, 20))}),
               {{"by_columns[1]", {1.0, 5.0, 9.0}},
                {"second(by_columns)", {1.0, 5.0, 9.0}},
                {"by_rows[i(1)]", {16.0, 17.0, 18.0}},
                {"second(by_rows)", {16.0, 17.0, 18.0}},
                {"by_columns._m02_m10", {8.0, 1.0}}});
}

TEST(ExecutionHlsl, ConstantBuffersPackIntoRows) {
  ExpectValues(Hlsl(R"(
    cbuffer A : register(b0) { float a; float2 b; float2 c; float d[2]; bool2 e; };
    cbuffer B : register(b1) { float late : packoffset(c1.y); float2 early : packoffset(c0.z); };
  )",
                    {Uniform(Sequence(0.0, 20)), Uniform(Sequence(0.0, 8))}),
               {{"float4(a, b, c.x)", {0.0, 1.0, 2.0, 4.0}},
                {"float2(d)", {8.0, 12.0}},
                {"int2(e)", {1, 1}},
                {"float3(late, early)", {5.0, 2.0, 3.0}}});
}

TEST(ExecutionHlsl, LooseGlobalsAreOneBuffer) {
  ExpectValues(Hlsl("float3 tint; static float own = 7; const int count = 99; bool flag;",
                    {Uniform({1.0, 2.0, 3.0, 4, 0})}),
               {{"tint * own", {7.0, 14.0, 21.0}}, {"int2(count, flag)", {4, 0}}});
}

TEST(ExecutionHlsl, LiteralsTakeTheOtherOperandsType) {
  ExpectValues(Hlsl(""), {{"i(7) / 2", {3}},
                          {"i(7) / 2.0", {3.5}},
                          {"(u(0) - 1) / 2", {0x7fffffffU}},
                          {"i(-8) >> 1", {-4}},
                          {"float(7 / 2)", {3.0}},
                          {"int(i(-1) < u(1))", {0}}});
}

TEST(ExecutionHlsl, OperatorsHaveRawMeanings) {
  ExpectValues(Hlsl("float nan() { return asfloat(u(0x7fc00000)); }"),
               {{"u(1) << u(33)", {2}},
                {"1u << 33u", {2}},
                {"i(-64) >> int2(34, -1)", {-16, -1}},
                {"uint((uint64_t(u(1)) << u(97)) >> 32)", {2}},
                {"i(-7) % i(3)", {-1}},
                {"f(-7.5) % f(2)", {-1.5}},
                {"int2(nan() != nan(), nan() == nan())", {1, 0}},
                {"int(bool(nan()))", {1}},
                {"int(f(-2.75))", {-2}},
                {"int2(!int2(i(0), 5))", {1, 0}}});
}

TEST(ExecutionHlsl, CastsTruncateSplatAndFlatten) {
  ExpectValues(Hlsl(R"(
    struct Inner { int2 a; bool b; };
    struct Outer { float x; Inner inner[2]; float2x2 m; };
    struct Flat { int n[11]; };
    struct Derived : Inner { float c; };
    Outer listed() { Outer o = {f(1.5), float3(2, 3, 4), 5, int2(6, 0), float2(7.5, 8), 9, 10}; return o; }
    int4 flat() { Flat l = (Flat)listed(); return int4(l.n[0], l.n[3], l.n[6], l.n[9]); }
    float4 filled() { Outer o = (Outer)f(2.5); return float4(o.x, o.inner[1].a.y, o.inner[0].b, o.m._m10); }
    int3 sliced() { Derived d = {i(1), 2, true, 4}; Inner base = (Inner)d; return int3(base.a, base.b); }
    int long_array() { float a[40] = (float[40])f(3.5); a[39] = 8.5; int b[40] = (int[40])a; return b[0] + b[39]; }
    float2 truncated() { float2 v = float4(f(1), 2, 3, 4); return v; }
  )"),
               {{"listed().m[0]", {7.5, 8.0}},
                {"listed().inner[1].a", {5, 6}},
                {"flat()", {1, 1, 0, 9}},
                {"filled()", {2.5, 2.0, 1.0, 2.5}},
                {"sliced()", {1, 2, 1}},
                {"long_array()", {11}},
                {"truncated()", {1.0, 2.0}},
                {"f(3).xxx", {3.0, 3.0, 3.0}}});
}

TEST(ExecutionHlsl, ArgumentsAreCopiedInAndOut) {
  ExpectValues(Hlsl(R"(
    static int global;
    void both(inout int a, inout int b) { a += 1; b += 10; }
    int peek(inout int a) { a = 5; return global; }
    void turn(inout float2 v) { v = float2(v.y, v.x * 10); }
    void halve(inout float x) { x /= 2; }
    void clobber(int a[2]) { a[0] = 99; }
    int aliased() { int x = i(1); both(x, x); return x; }
    int2 hidden() { global = i(1); int seen = peek(global); return int2(seen, global); }
    float4 swizzled() { float4 v = float4(f(1), 2, 3, 4); turn(v.wx); return v; }
    int converted() { int n = i(7); halve(n); return n; }
    int3 indexed_once() { int a[2] = {0, 0}; int k = i(0); both(a[k++], k); return int3(a, k); }
    int by_value() { int a[2] = {i(1), 2}; clobber(a); return a[0]; }
  )"),
               {{"aliased()", {11}},
                {"hidden()", {1, 5}},
                {"swizzled()", {40.0, 2.0, 3.0, 1.0}},
                {"converted()", {3}},
                {"indexed_once()", {1, 0, 11}},
                {"by_value()", {1}}});
}

TEST(ExecutionHlsl, MethodsReachTheirObjectAnywhere) {
  const Buffer counters({10, 1, 20, 0});
  ExpectValues(Hlsl(R"(
    struct Counter {
      int n;
      bool on;
      int bump() { n += on ? 1 : 100; return n; }
      int twice() { bump(); return this.bump(); }
      int get() { return n; }
    };
    struct Pair { Counter a[2]; };
    RWStructuredBuffer<Counter> counters : register(u0);
    static Pair own;
    groupshared Counter common;
    int local() { Pair p = {1, true, 5, true}; p.a[i(1)].twice(); return p.a[0].get() + p.a[1].get(); }
    int in_static() { own.a[i(1)].twice(); return own.a[1].n; }
    int in_group() { common.n = 3; common.on = true; common.twice(); return common.get(); }
    void add(inout int total) { InterlockedAdd(total, 4); }
    int atomically() { add(common.n); return common.n; }
  )",
                    {Storage(counters)}),
               {{"local()", {8}},
                {"in_static()", {200}},
                {"in_group()", {5}},
                {"atomically()", {9}},
                {"counters[0].twice()", {12}},
                {"counters[i(1)].bump()", {120}}});
  EXPECT_TRUE(Holds(counters.Read(), {12, 1, 120, 0}));
}

TEST(ExecutionHlsl, BoolsInBuffersAreWords) {
  const Buffer flags({7, 0, 0x100, 0, 9, 9, 9, 9});
  ExpectValues(Hlsl(R"(
    struct Flags { bool a; bool b[3]; };
    RWStructuredBuffer<Flags> flags : register(u0);
    int copy() { Flags all = flags[0]; all.b[0] = !all.b[0]; flags[1] = all; return all.a + all.b[1]; }
  )",
                    {Storage(flags)}),
               {{"int(flags[0].a == flags[0].b[1])", {1}}, {"copy()", {2}}});
  EXPECT_TRUE(Holds(flags.Read(), {7, 0, 0x100, 0, 1, 1, 1, 0}));
}

TEST(ExecutionHlsl, BitFieldsShareTheirWord) {
  const Buffer packed({0xf5a3U});
  ExpectValues(
      Hlsl(R"(
    struct Bits { int low : 4; int middle : 4; int high : 8; };
    struct Flags { uint low : 4; uint high : 8; };
    RWStructuredBuffer<Bits> bits : register(u0);
    int3 listed() { Flags b = {u(25), 255}; uint before = b.high++; return int3(b.low, before, b.high); }
  )",
           {Storage(packed)}),
      {{"(int3)bits[0]", {3, -6, -11}}, {"bits[0].middle += 13", {7}}, {"listed()", {9, 255, 0}}});
  EXPECT_TRUE(Holds(packed.Read(), {0xf573U}));
}

TEST(ExecutionHlsl, BoolBitFieldsKeepTheirOwnBits) {
  const Buffer packed({2U});
  ExpectValues(Hlsl(R"(
    struct Switches { bool a : 1; bool b : 1; bool c : 1; };
    RWStructuredBuffer<Switches> switches : register(u0);
    int3 copied() { Switches s = switches[0]; s.c = true; switches[0] = s; return (int3)s; }
  )",
                    {Storage(packed)}),
               {{"copied()", {0, 1, 1}}});
  EXPECT_TRUE(Holds(packed.Read(), {6U}));
}

TEST(ExecutionHlsl, StaticsStartInOrder) {
  ExpectValues(Hlsl(R"(
    static int trace;
    int step(int digit) { return trace = trace * 10 + digit; }
    static int first = step(i(1));
    static int unused = step(2);
    static int third = step(3) + first;
    static const float table[3] = {1, 2, 1 + 2};
    int counted() { static int calls = step(4); return ++calls; }
  )"),
               {{"int3(third, first, trace)", {124, 1, 123}},
                {"counted()", {1235}},
                {"int2(counted(), trace)", {1236, 1234}},
                {"table[i(2)]", {3.0}}});
}

TEST(ExecutionHlsl, StaticsWithConstantValuesKeepTheirEffects) {
  ExpectValues(Hlsl(R"(
    static int trace;
    int step(int digit) { return trace = trace * 10 + digit; }
    static int comma = (step(1), 5);
    static const int part = int2(step(2), 3).y;
    int local() { int x = i(1); static int once = (x = 3, 40); return x + once; }
  )"),
               {{"int3(comma, part, trace)", {5, 3, 12}}, {"int2(local(), local())", {43, 41}}});
}

TEST(ExecutionHlsl, ControlFlow) {
  ExpectValues(Hlsl(R"(
    int fall(int n) {
      int sum = 0;
      switch (n) {
        case 0: int kept = 5; sum += 1;
        default: kept = 7; sum += 10;
        case 2: case 3: kept = 100; sum += kept; break;
        case 4: return -1;
      }
      return sum;
    }
    int known() { int sum = 0; switch (2) { case 1: sum += 1; case 2: sum += 2; case 3: sum += 4; break; default: sum += 8; } return sum; }
    int loops(int n) {
      int sum = 0;
      [unroll(2)] for (int k = 0; k < n; ++k) { switch (k) { case 1: continue; } sum += k; }
      [loop] do { if (++sum < 10) continue; sum += 100; } while (sum < 12);
      while (true) { if (sum++ > 112) return sum; }
    }
    static int effects;
    bool note(bool value) { ++effects; return value; }
    int lazy() { bool b = note(false) && note(true); b = note(true) || note(true); return (b ? note(true) : note(false)) ? effects : -1; }
  )"),
               {{"int4(fall(i(0)), fall(i(1)), fall(i(3)), fall(i(4)))", {111, 110, 100, -1}},
                {"known()", {6}},
                {"loops(i(5))", {114}},
                {"lazy()", {3}}});
}

// Debian 12's validator, which `-O3` runs, refuses a `continue` in a switch that nothing reaches.
TEST(ExecutionHlsl, NothingFollowsALoopOrSwitchThatNeverEnds) {
  const struct {
    std::string statement;
    int sum;
  } cases[] = {{"switch (n) { default: continue; }", 2},
               {"switch (n) { case 0: ++sum; default: return sum; }", 1},
               {"for (;;) { switch (n) { default: break; } return sum; }", 1},
               {"do { while (n > 1) continue; return sum; } while (n > 0);", 1},
               // These do end.
               {"switch (n) { case 0: continue; }", 11},
               {"switch (n) { case 1: if (n > 0) break; default: continue; }", 11},
               {"for (;;) { switch (n) { case 0: return 0; } break; }", 11},
               {"do { switch (n) { default: continue; } } while (n > 1);", 11}};
  for (const auto& each : cases) {
    SCOPED_TRACE(each.statement);
    ExpectValues(
        Hlsl("int sum_with(int n) { int sum = 0; while (sum < 2) { ++sum; " + each.statement + R"(
                         switch (n) { case 0: continue; case 1: sum += 10; }
                       } return sum; })"),
        {{"sum_with(i(1))", {each.sum}}});
  }
}

TEST(ExecutionHlsl, OldLogicalOperatorsEvaluateEverything) {
  Program program = Hlsl(R"(
    static int effects;
    bool note(bool value) { ++effects; return value; }
    int eager() { bool b = note(false) && note(true); return (b ? note(true) : note(false)) + effects; }
  )");
  program.hlsl->version = 2018;
  ExpectValues(program, {{"eager()", {4}}, {"int2(i(1), 0) ? int2(1, 2) : int2(3, 4)", {1, 4}}});
}

TEST(ExecutionHlsl, HalfIsNarrowOnlyWith16BitTypes) {
  Program program = Hlsl("");
  const std::string sizes = "uint2(sizeof(half), sizeof(min16float))";
  ExpectValues(program, {{sizes, {4, 4}}, {"float(half(f(2049)))", {2049.0}}});
  program.hlsl->enable_16bit_types = true;
  ExpectValues(program, {{sizes, {2, 2}},
                         {"uint(asuint16(half(f(2048.5))))", {0x6800}},
                         {"uint(uint16_t(u(65535)) + uint16_t(2))", {1}},
                         {"uint(uint16_t(u(1)) << uint16_t(u(17)))", {2}}});
}

TEST(ExecutionHlsl, TheOptimizerCanFoldProductsWithZeros) {
  Program program = Hlsl(R"(
    struct S { float a; float2x2 m[3]; };
    float2 times(float2 v, float2x2 m) { return mul(v, m) + mul(m, v); }
    float2 second(S s) { return times(float2(1, 2), s.m[1]); }
  )");
  program.route = Route::kOptimized;
  ExpectValues(program, {{"second((S)0)", {0.0, 0.0}},
                         {"times(float2(1, 2), float2x2(3, 4, 0, 0))", {14.0, 4.0}}});
}

TEST(ExecutionHlsl, AChoiceOfPlacesCanBeAssignedTo) {
  ExpectValues(Hlsl(R"(
    int4 pick(int c) {
      int a[2] = {1, 2}, b = 3, k = 0;
      int given = ((c == 0 ? b : c == 1 ? a[k++] : a[1]) += 10);
      return int4(a[0] + a[1], b, k, given);
    }
    struct S { int a, b; void bump(bool c) { (c ? a : b)++; } };
    int2 bumped() { S s = {1, 2}; s.bump(i(0)); return int2(s.a, s.b); })"),
               {{"pick(i(0))", {3, 13, 0, 13}},
                {"pick(i(1))", {13, 3, 1, 11}},
                {"pick(i(2))", {13, 3, 0, 12}},
                {"bumped()", {1, 3}}});
}

TEST(ExecutionHlsl, ABitFieldOfNoWidthEndsItsUnit) {
  ExpectValues(Hlsl("struct S { uint a : 4; uint : 0; uint b : 4; uint c : 4; };"),
               {{"uint2(sizeof(S), sizeof(1.5f64))", {8, 8}}});
}

TEST(ExecutionHlsl, TheBuiltInSelectorsKeepEachTypesMeaning) {
  if (ThroughHlsl()) GTEST_SKIP() << "they are inline SPIR-V";
  ExpectValues(
      Hlsl(R"(
    #include <vk/opcode_selector.h>
    #include <vk/spirv.h>
    using namespace vk::util;
    groupshared int cells[4];
    [[vk::ext_instruction(61)]] int load(vk::WorkgroupSpirvPointer<int> p);
    int through(vk::WorkgroupSpirvPointer<int> p) { return load(p); }
    int third() { cells[2] = 9; return through(vk::GetGroupSharedAddress(cells[i(2)])); })"),
      {{"ArithmeticSelector<int>::Div(i(-7), i(2))", {-3}},
       {"ArithmeticSelector<uint>::Div(u(4294967294), u(2))", {2147483647}},
       {"ArithmeticSelector<float>::Sub(f(1), f(3))", {-2.0}},
       {"(ConversionSelector<float, int>::Convert<int>(f(-2.5)))", {-2}},
       {"int((ConversionSelector<uint, int64_t>::Convert<int64_t>(u(4294967295))) >> 31)", {1}},
       {"uint((ConversionSelector<int, uint64_t>::Convert<uint64_t>(i(-1))) >> 63)", {1}},
       {"third()", {9}}});
}

TEST(ExecutionHlsl, AnAnonymousStructsMembersAreItsHolders) {
  ExpectValues(Hlsl(R"(
    struct S { int a; struct { int b; struct { int c; }; }; int d; int sum() { return b + c; } };
    struct Derived : S {};
    template <class T> struct Box { struct { T held; }; T get() { return held; } };
    int4 use() { Derived s = {1, 2, 3, 4}; s.c *= i(10); Box<int> box = {7}; return int4(s.b, s.sum(), s.d, box.get()); })"),
               {{"use()", {2, 32, 4, 7}}});
}

}  // namespace
}  // namespace umber::test
