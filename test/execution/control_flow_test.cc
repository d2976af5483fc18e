// Control flow, and the order of side effects.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

// `note(d)` appends the digit d to a trace and gives d. `trace()` gives the trace, and clears it.
const std::string kTracing = R"(
  var<private> digits = 0;
  fn note(digit: i32) -> i32 { digits = digits * 10 + digit; return digit; }
  fn trace() -> i32 { let all_digits = digits; digits = 0; return all_digits; }
)";

TEST(ExecutionControlFlow, Loops) {
  ExpectValues({kTracing + R"(
    fn skip_and_stop(skip: i32, stop: i32) -> i32 {
      for (var k = 1; k < 6; k++) {
        if k == skip { continue; }
        if k == stop { break; }
        note(k);
      }
      return trace();
    }
    fn continuing_sees_the_body(limit: i32) -> i32 {
      var k = 0;
      loop {
        let next = k + 1;
        if next == 2 { continue; }
        note(9);
        continuing {
          k = note(next);
          break if k >= limit;
        }
      }
      return trace();
    }
    fn return_from_nested(goal: i32) -> i32 {
      var outer = 1;
      while note(outer) < 4 {
        for (var inner = 1; ; inner++) {
          if inner > outer { break; }
          if inner * outer == goal { return trace(); }
          note(0);
        }
        outer++;
      }
      return -trace();
    }
    fn count(limit: u32) -> u32 {
      var k = 0u;
      while k * k < limit { k++; }
      return k;
    })"},
               {{"skip_and_stop(i(2), i(5))", {134}},
                {"skip_and_stop(i(5), i(0))", {1234}},
                {"continuing_sees_the_body(i(3))", {91293}},
                {"return_from_nested(i(4))", {1020}},
                {"return_from_nested(i(7))", {-1020030004}},
                {"count(u(100000000))", {10000}}});
}

TEST(ExecutionControlFlow, SwitchesAndChains) {
  ExpectValues({kTracing + R"(
    fn pick(selector: i32) -> i32 {
      switch selector {
        case -1, 2: { return 10; }
        case 3, default: { if selector == 7 { break; } return 20; }
        case 4: {}
      }
      return 30;
    }
    fn switch_in_loop() -> i32 {
      for (var k = u(1); k < 5; k++) {
        switch k {
          case 1: { continue; }
          case 2: { switch k { default: { break; } } note(8); }
          case 3: { loop { break; } break; }
          default: { note(9); }
        }
        note(i32(k));
      }
      return trace();
    }
    fn chain(x: i32) -> i32 {
      if note(1) == x { note(7); } else if note(2) == x { note(8); } else { note(9); }
      return trace();
    })"},
               {{"vec3(pick(i(-1)), pick(i(2)), pick(i(3)))", {10, 10, 20}},
                {"vec3(pick(i(4)), pick(i(5)), pick(i(7)))", {30, 20, 30}},
                {"switch_in_loop()", {82394}},
                {"vec3(chain(i(1)), chain(i(2)), chain(i(3)))", {17, 128, 129}}});
}

TEST(ExecutionControlFlow, OnlyDoubledOperatorsShortCircuit) {
  ExpectValues({kTracing},
               {{"vec2(i32(note(1) == 0 && note(2) == 2), trace())", {0, 1}},
                {"vec2(i32(note(1) == 1 && note(2) == 2), trace())", {1, 12}},
                {"vec2(i32(note(1) == 1 || note(2) == 0), trace())", {1, 1}},
                {"vec2(i32(note(1) == 0 || (note(2) == 2 && note(3) == 0)), trace())", {0, 123}},
                {"vec2(i32((note(1) == 0) & (note(2) == 2)), trace())", {0, 12}},
                {"vec2(i32(false && note(1) == 1), trace())", {0, 0}},
                {"vec2(select(note(1), note(2), note(3) == 3), trace())", {2, 123}}});
}

TEST(ExecutionControlFlow, EvaluationGoesFromLeftToRight) {
  ExpectValues({kTracing + R"(
    fn assign() -> vec2i {
      var grid: array<vec3i, 3>;
      grid[note(1)][note(2)] = note(3);
      grid[note(1)][note(2)] += note(4);
      return vec2(grid[1].z, trace());
    }
    fn compound_assign() -> i32 {
      digits = 5;
      digits += note(1);
      return trace();
    })"},
               {{"vec2(note(1) - note(2) * note(3), trace())", {-5, 123}},
                {"vec4(digits, note(4), digits, trace())", {0, 4, 4, 4}},
                {"vec2(array(note(5), note(6))[note(1)], trace())", {6, 561}},
                {"assign()", {7, 123124}},
                {"compound_assign()", {6}}});
}

}  // namespace
}  // namespace umber::test
