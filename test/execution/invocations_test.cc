// What involves several invocations of a compute shader, or the pipeline that starts them.
#include "test/execution/harness/expect.h"

namespace umber::test {
namespace {

TEST(ExecutionInvocations, BuiltinInputs) {
  const Buffer seen(Words(15, 0));
  Dispatch({R"(
    struct Ids {
      @builtin(local_invocation_id) local: vec3u,
      @builtin(workgroup_id) group: vec3u,
      @builtin(global_invocation_index) global_index: u32,
    }
    @group(0) @binding(0) var<storage, read_write> seen: array<u32, 15>;
    @compute @workgroup_size(2, 3, 4)
    fn main(@builtin(global_invocation_id) global: vec3u, ids: Ids,
            @builtin(num_workgroups) count: vec3u, @builtin(local_invocation_index) index: u32,
            @builtin(workgroup_index) group_index: u32) {
      if any(global != vec3(7, 8, 7)) { return; }
      seen = array(global.x, global.y, global.z, ids.local.x, ids.local.y, ids.local.z, ids.group.x,
                   ids.group.y, ids.group.z, count.x, count.y, count.z, index, group_index,
                   ids.global_index);
    })",
            {Storage(seen)}},
           {5, 4, 2});
  EXPECT_TRUE(Holds(seen.Read(), {7, 8, 7, 1, 2, 3, 3, 2, 1, 5, 4, 2, 1 + 2 * 2 + 3 * 6,
                                  3 + 2 * 5 + 1 * 20, 7 + 8 * 10 + 7 * 120}));
}

TEST(ExecutionInvocations, OverridesTakeGivenValuesOrTheirInitializers) {
  ExpectValues({.source = R"(
    @id(7) override by_id: i32;
    override by_name = 1.0;
    override flag = false;
    override kept = 5u;
    override derived = by_id * 2 + i32(kept);
    var<private> start = vec2(derived, -by_id);)",
                .options = {.overrides = {{"7", -4}, {"by_name", 2.5}, {"flag", 1}}}},
               {{"vec4(by_id, i32(flag), i32(kept), derived)", {-4, 1, 5, -3}},
                {"max(by_name * 2, 1)", {5.0}},
                {"start", {-3, 4}}});
}

TEST(ExecutionInvocations, OverridesSizeWorkgroupsAndArrays) {
  const Buffer result(Words(8, -1));
  Dispatch({.source = R"(
    override width = 1u;
    var<workgroup> slots: array<u32, width * 2>;
    @group(0) @binding(0) var<storage, read_write> result: array<u32>;
    @compute @workgroup_size(width, width - 1) fn main(@builtin(local_invocation_index) k: u32) {
      slots[k] = 10 * k;
      workgroupBarrier();
      result[k] = slots[k + 2];
    })",
            .bindings = {Storage(result)},
            .options = {.overrides = {{"width", 3}}}});
  EXPECT_TRUE(Holds(result.Read(), {20, 30, 40, 50, 50, 50, -1, -1}));
}

TEST(ExecutionInvocations, AtomicsGiveTheOldValue) {
  for (const std::string variable :
       {"var<workgroup>", "@group(0) @binding(0) var<storage, read_write>"}) {
    SCOPED_TRACE(variable);
    ExpectValues({variable + R"( a: Atomics;
      struct Atomics { i: atomic<i32>, u: atomic<u32> }
      fn store(value: i32) -> i32 { atomicStore(&a.i, value); return atomicLoad(&a.i); }
      fn swap_if(expected: i32, value: i32) -> vec3i {
        let result = atomicCompareExchangeWeak(&a.i, expected, value);
        return vec3(result.old_value, i32(result.exchanged), atomicLoad(&a.i));
      })",
                  {Storage(Buffer({0, 0}))}},
                 {{"store(5)", {5}},
                  {"vec2(atomicAdd(&a.i, 3), atomicSub(&a.i, 10))", {5, 8}},
                  {"vec2(atomicMax(&a.i, 1), atomicMin(&a.i, -4))", {-2, 1}},
                  {"vec2(atomicAnd(&a.i, 14), atomicOr(&a.i, 5))", {-4, 12}},
                  {"vec2(atomicXor(&a.i, 6), atomicExchange(&a.i, 20))", {13, 11}},
                  {"swap_if(19, 30)", {20, 0, 20}},
                  {"swap_if(20, 30)", {20, 1, 30}},
                  {"vec3(atomicMax(&a.u, 0xFFFFFFFF), atomicMin(&a.u, 2), atomicLoad(&a.u))",
                   {0, 0xFFFFFFFF, 2}}});
  }
}

// Lavapipe runs eight invocations at a time, up to the next barrier.
TEST(ExecutionInvocations, BarriersOrderTheWorkgroup) {
  const Buffer result(Words(5, 0));
  Dispatch({R"(
    @group(0) @binding(0) var<storage, read_write> result: array<u32>;
    @group(0) @binding(1) var<storage, read_write> in_buffer: u32;
    @group(0) @binding(2) var in_texture: texture_storage_2d<r32uint, read_write>;
    var<workgroup> in_workgroup: u32;
    var<workgroup> arrivals: atomic<u32>;
    @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) k: u32) {
      if k == 63 { in_workgroup = 1; }
      workgroupBarrier();
      if k == 0 { result[0] = in_workgroup; }

      if k == 63 { in_buffer = 2; }
      storageBarrier();
      if k == 0 { result[1] = in_buffer; }

      if k == 63 { textureStore(in_texture, vec2(0), vec4(3)); }
      textureBarrier();
      if k == 0 { result[2] = textureLoad(in_texture, vec2(0)).x; }

      if k == 63 { in_workgroup = 4; }
      let loaded = workgroupUniformLoad(&in_workgroup);
      if k == 0 { in_workgroup = 5; }
      atomicAdd(&arrivals, loaded);
      result[3] = workgroupUniformLoad(&arrivals);
      if k == 0 { result[4] = loaded; }
    })",
            {Storage(result), Storage(Buffer({0})),
             Storage(Texture({.format = VK_FORMAT_R32_UINT}, Words(16, 0)))}});
  EXPECT_TRUE(Holds(result.Read(), {1, 2, 3, 4 * 64, 4}));
}

// Evaluates each row, an i32, in a subgroup's first four invocations, where `x` is 3, -1, 6, 2.
void ExpectLanes(const std::vector<Row>& rows) {
  std::string body;
  for (const Row& row : rows) body += "results[next] = " + row.expression + "; next += 4;\n";
  const Buffer results(Words(4 * rows.size(), 0));
  Dispatch({R"(
    enable subgroups;
    @group(0) @binding(0) var<storage, read_write> results: array<i32>;
    @compute @workgroup_size(4) fn main(@builtin(subgroup_invocation_id) lane: u32) {
      let x = array(3, -1, 6, 2)[lane];
      var next = lane;
      )" + body +
                "}",
            {Storage(results)}});
  const Words words = results.Read();
  const Word* next = words.data();
  for (const Row& row : rows) {
    EXPECT_TRUE(Holds(Words(next, next + 4), row.expected)) << "for " << row.expression;
    next += 4;
  }
}

TEST(ExecutionInvocations, SubgroupReductions) {
  ExpectLanes({{"subgroupAdd(x)", Words(4, 10)},
               {"subgroupMul(x)", Words(4, -36)},
               {"i32(subgroupAdd(vec2(f32(x), 1)).x)", Words(4, 10)},
               {"i32(subgroupMul(f32(x)))", Words(4, -36)},
               {"subgroupMin(x)", Words(4, -1)},
               {"subgroupMax(x)", Words(4, 6)},
               {"i32(subgroupMin(u32(x)))", Words(4, 2)},
               {"i32(subgroupMax(u32(x)))", Words(4, -1)},
               {"i32(subgroupMin(f32(x)) * subgroupMax(f32(x)))", Words(4, -6)},
               {"subgroupAnd(x)", Words(4, 2)},
               {"subgroupOr(x & 6)", Words(4, 6)},
               {"subgroupXor(x)", Words(4, -8)},
               {"subgroupInclusiveAdd(x)", {3, 2, 8, 10}},
               {"subgroupExclusiveAdd(x)", {0, 3, 2, 8}},
               {"subgroupInclusiveMul(x)", {3, -3, -18, -36}},
               {"subgroupExclusiveMul(x)", {1, 3, -3, -18}},
               {"i32(subgroupAll(x > 0))", Words(4, 0)},
               {"i32(subgroupAny(x < 0))", Words(4, 1)},
               {"i32(subgroupBallot(x > 0).x)", Words(4, 0b1101)},
               {"i32(subgroupElect())", {1, 0, 0, 0}}});
}

TEST(ExecutionInvocations, SubgroupExchanges) {
  ExpectLanes({{"subgroupBroadcast(x, 2i)", Words(4, 6)},
               {"subgroupBroadcastFirst(x)", Words(4, 3)},
               {"subgroupShuffle(x, 3 - i32(lane))", {2, 6, -1, 3}},
               {"subgroupShuffleXor(x, 1)", {-1, 3, 2, 6}},
               {"select(0, subgroupShuffleUp(x, 1), lane > 0)", {0, 3, -1, 6}},
               {"select(0, subgroupShuffleDown(x, 1), lane < 3)", {-1, 6, 2, 0}},
               {"quadBroadcast(x, 1i)", Words(4, -1)},
               {"quadSwapX(x)", {-1, 3, 2, 6}},
               {"quadSwapY(x)", {6, 2, 3, -1}},
               {"quadSwapDiagonal(x)", {2, 6, -1, 3}}});
}

// The subgroup's size depends on the processor, so the last invocation reports relations.
TEST(ExecutionInvocations, SubgroupInputs) {
  const Buffer result(Words(4, -1));
  Dispatch({R"(
    enable subgroups;
    @group(0) @binding(0) var<storage, read_write> result: vec4u;
    @compute @workgroup_size(32)
    fn main(@builtin(local_invocation_index) k: u32, @builtin(subgroup_size) size: u32,
            @builtin(subgroup_invocation_id) lane: u32, @builtin(subgroup_id) subgroup: u32,
            @builtin(num_subgroups) count: u32) {
      let members = subgroupAdd(1u);
      if k == 31 { result = vec4(size - members, size - lane, count - subgroup, size * count); }
    })",
            {Storage(result)}});
  EXPECT_TRUE(Holds(result.Read(), {0, 1, 1, 32}));
}

}  // namespace
}  // namespace umber::test
