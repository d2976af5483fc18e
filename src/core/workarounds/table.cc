#include "core/transform/direct_variable_access.h"
#include "core/transform/math_polyfills.h"
#include "core/workarounds/passes.h"
#include "core/workarounds/workarounds.h"

namespace umber::core {
namespace {

enum Vendor : uint32_t {
  kAmd = 0x1002,
  kImagination = 0x1010,
  kNvidia = 0x10de,
  kArm = 0x13b5,
  kSamsung = 0x144d,
  kGoogle = 0x1ae0,
  kQualcomm = 0x5143,
  kIntel = 0x8086,
};

// Values of VkDriverId.
enum Driver : uint32_t {
  kUnknownDriver = 0,
  kAmdProprietary = 1,
  kMesaAmd = 3,
  kNvidiaProprietary = 4,
  kMesaIntel = 6
};

template <Vendor kVendor>
bool IsFrom(const VulkanDevice& device) {
  return device.vendor_id == kVendor;
}

template <Vendor kVendor, Driver kDriver>
bool MayRun(const VulkanDevice& device) {
  return IsFrom<kVendor>(device) &&
         (device.driver_id == kDriver || device.driver_id == kUnknownDriver);
}

bool IsOlderThan(const VulkanDevice& device, uint32_t major, uint32_t minor) {
  return device.driver_version < (major << 22 | minor << 12);
}

bool IsOldMesaOnAmd(const VulkanDevice& device) {
  return MayRun<kAmd, kMesaAmd>(device) && IsOlderThan(device, 25, 3);
}

bool FailsOnHandleArguments(const VulkanDevice& device) {
  constexpr uint32_t kSwiftShader = 0xc0de;
  return IsFrom<kQualcomm>(device) || IsFrom<kArm>(device) ||
         (IsFrom<kGoogle>(device) && device.device_id == kSwiftShader);
}

// A driver runs in its caller's process, and so has pointers of the same size.
bool Is32BitQualcomm(const VulkanDevice& device) {
  return IsFrom<kQualcomm>(device) && sizeof(void*) == 4;
}

bool IsOldSamsung(const VulkanDevice& device) {
  return IsFrom<kSamsung>(device) && IsOlderThan(device, 25, 0);
}

constexpr Pass RulePass(std::string_view name, const Features& triggers,
                        Replacement (*rule)(Rewriter&, const Instruction&)) {
  return {.name = name, .triggers = triggers, .rule = rule};
}

constexpr Pass WholePass(std::string_view name, void (*run)(PassContext&)) {
  return {.name = name, .run = run};
}

constexpr std::string_view kOldMesaOnAmd = "AMD with Mesa before 25.3";
constexpr std::string_view kNoneKnown = "none that is known; Tint always does it";

constexpr WorkaroundRow kWorkaroundRows[] = {
    {WholePass("switch-as-if", WriteSwitchesAsIfs), "writes each `switch` as a series of `if`s",
     "Imagination", IsFrom<kImagination>, /*is_early=*/true},
    {WholePass("single-return", MergeReturns), "gives each function one `return`", kNoneKnown,
     nullptr, /*is_early=*/true},

    {WholePass("no-handle-arguments",
               [](PassContext& context) { SpecializeCalls(context, {.handles = true}); }),
     "copies functions so that no texture or sampler is passed", "Qualcomm, Arm and SwiftShader",
     FailsOnHandleArguments},
    {WholePass("matrix-arguments-by-pointer", PassMatricesByPointer),
     "passes a pointer to each argument that holds a matrix", "Qualcomm", IsFrom<kQualcomm>},
    {WholePass("workgroup-words", TurnWorkgroupIntoWords),
     "makes an array of words of each workgroup variable that holds no atomic or `bool`",
     "Intel Gen12 and Xe, on Direct3D"},
    {WholePass(kCenterOnlyXy, [](PassContext& /*context*/) {}),
     "moves only the x and y of `position` to the pixel's centre under sample shading, for a "
     "driver "
     "that gives z and w there",
     "NVIDIA's own", MayRun<kNvidia, kNvidiaProprietary>},

    {RulePass("workgroup-atomic-store", {Op::kAtomicStore}, StoreByExchange),
     "writes a workgroup `atomicStore` as an exchange", "Samsung Xclipse", IsFrom<kSamsung>},
    {RulePass("compare-2d-by-gather", {Op::kTextureSample}, Compare2dByGather),
     "compares with a 2D depth texture by a gather and a bilinear filter, at level 0 and whatever "
     "the sampler's filter",
     "Qualcomm", IsFrom<kQualcomm>},
    {RulePass("compare-cube-array-by-gather", {Op::kTextureSample}, CompareCubeArrayByGather),
     "compares with a depth cube array by the mean of a gather, at level 0", "32-bit Qualcomm",
     Is32BitQualcomm},
    {RulePass("pack-4x8-norm",
              {Op::kPack4x8Snorm, Op::kPack4x8Unorm, Op::kUnpack4x8Snorm, Op::kUnpack4x8Unorm},
              PolyfillMath),
     "writes out the four 4x8 normalized pack and unpack functions", "Arm", IsFrom<kArm>},
    {RulePass("reflect-vec2", {Op::kReflect}, ExpandReflect), "writes out `reflect` of a `vec2f`",
     "Intel with FXC"},
    {RulePass("scalar-length", {Op::kLength, Op::kDistance}, ExpandScalarLength),
     "writes `length` and `distance` of an `f32` with `abs`", kOldMesaOnAmd, IsOldMesaOnAmd},
    {RulePass("float-abs", {Op::kAbs}, ChangeSignBit), "writes `abs` of `f32` on its bits",
     kOldMesaOnAmd, IsOldMesaOnAmd},
    {RulePass("float-negation", {Op::kNegate}, ChangeSignBit), "negates `f32` on its bits",
     kOldMesaOnAmd, IsOldMesaOnAmd},
    {RulePass("saturate-f16", {Op::kSaturate}, ExpandHalfSaturate),
     "writes `saturate` of `f16` as `min` and `max`", "Intel with Mesa",
     MayRun<kIntel, kMesaIntel>},
    {RulePass("scalar-min-max", {Op::kMin, Op::kMax, Op::kClamp, Op::kSaturate}, ApplyByComponents),
     "does `min`, `max`, `clamp` and `saturate` component by component", "Qualcomm",
     IsFrom<kQualcomm>},
    {RulePass("subgroup-broadcast-f16", {Op::kSubgroupBroadcast}, BroadcastAsFloat),
     "broadcasts `f16` as `f32`", "Intel Gen9, if it is given subgroups"},
    {RulePass("nested-subgroup-min-max", {Op::kSubgroupMin, Op::kSubgroupMax},
              CollapseSubgroupMinMax),
     "drops a `subgroupMin` or `subgroupMax` of the result of another", "AMD on Windows",
     MayRun<kAmd, kAmdProprietary>},
    {RulePass("bit-searches", {Op::kFirstLeadingBit, Op::kFirstTrailingBit}, SearchByCounting),
     "writes the searches for a bit, and the counts of zeros, with `countOneBits`", kNoneKnown},
    {RulePass("unsigned-arithmetic", {Op::kNegate, Op::kAdd, Op::kSub, Op::kMul, Op::kShl},
              ComputeUnsigned),
     "does signed `+`, `-`, `*` and `<<` as unsigned", kNoneKnown},
    {RulePass("unsigned-compare-with-zero", Features::With(ops::kCompares), CompareWithOne),
     "compares unsigned integers with one in place of zero", "Samsung Xclipse before driver 25",
     IsOldSamsung},
};

}  // namespace

std::span<const WorkaroundRow> WorkaroundTable() { return kWorkaroundRows; }

}  // namespace umber::core
