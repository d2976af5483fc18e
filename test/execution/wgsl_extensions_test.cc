// Assignment to swizzles, and atomic vectors.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

TEST(ExecutionWgslExtensions, SwizzlesAreAssignedInEachAddressSpace) {
  const struct {
    std::string globals, locals;
  } spaces[] = {{"", "var a: array<vec4u, 2>;"},
                {"var<private> a: array<vec4u, 2>;", ""},
                {"var<workgroup> a: array<vec4u, 2>;", ""},
                {"@group(0) @binding(0) var<storage, read_write> a: array<vec4u, 2>;", ""}};
  const Row statements[] = {
      {"p.wx = vec2(8, 9)", {9, 2, 3, 8}},     {"(*p).zxy = p.xyz", {2, 3, 1, 4}},
      {"p.yzwx = *p", {4, 1, 2, 3}},           {"p.yzwx = vec4(5, 6, 7, 8)", {8, 5, 6, 7}},
      {"a[u(9)].gb *= 10", {1, 20, 30, 4}},    {"p.wzy.zx -= vec2(1, 4)", {1, 1, 3, 0}},
      {"p.xxz.zy = vec2(7, 8)", {8, 2, 7, 4}}, {"p.zy.x++", {1, 2, 4, 4}},
      {"p.zy[1] = 50", {1, 50, 3, 4}},         {"p.wzx[u(1)] += 5", {1, 2, 8, 4}},
      {"p.wy[u(3)] = 0", {1, 0, 3, 4}}};
  for (const auto& space : spaces) {
    std::string source = space.globals;
    std::vector<Row> rows;
    for (const Row& statement : statements) {
      const std::string call = "run" + std::to_string(rows.size()) + "()";
      source += "fn " + call + " -> vec4u {" + space.locals;
      source +=
          "let p = &a[u(1)]; *p = vec4(1, 2, 3, 4);" + statement.expression + "; return *p; }";
      rows.push_back({call, statement.expected});
    }
    SCOPED_TRACE(space.globals);
    ExpectValues({source, {Storage(Buffer(Words(8, 0)))}}, rows);
  }
}

TEST(ExecutionWgslExtensions, ASwizzleKeepsWhatTheRightSideWroteToOtherComponents) {
  ExpectValues({R"(
    var<private> v: vec4u;
    fn meddle() -> vec2u { v = vec4(10, 20, 30, 40); return vec2(100, 200); }
    fn simple() -> vec4u { v = vec4(1, 2, 3, 4); v.zx = meddle(); return v; }
    fn compound() -> vec4u { v = vec4(1, 2, 3, 4); v.zx += meddle(); return v; })"},
               {{"simple()", {200, 20, 100, 40}}, {"compound()", {201, 20, 103, 40}}});
}

TEST(ExecutionWgslExtensions, AnAtomicVectorIsOneNumberWhoseHighWordIsSecond) {
  const Buffer buffer({7, 0, 9, 1, 9, 1, 9, 1, 9, 1});
  ExpectValues({R"(enable atomic_vec2u_min_max;
    struct Cells { head: u32, cells: array<atomic<vec2u>> }
    @group(0) @binding(0) var<storage, read_write> b: Cells;
    fn run() -> u32 {
      atomicStoreMax(&b.cells[0], vec2(0, 0x80000000));
      atomicStoreMax(&b.cells[1], vec2(u(99), 0));
      atomicStoreMin(&b.cells[2], vec2(u(99), 0));
      atomicStoreMin(&b.cells[u(8)], vec2(u(8), 1));
      return arrayLength(&b.cells);
    })",
                {Storage(buffer)}},
               {{"run()", {4}}});
  EXPECT_TRUE(Holds(buffer.Read(), {7, 0, 0, 0x80000000U, 9, 1, 99, 0, 8, 1}));
}

}  // namespace
}  // namespace umber::test
