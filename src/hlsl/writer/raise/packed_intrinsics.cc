#include "hlsl/writer/raise/packed_intrinsics.h"

#include "core/transform/polyfill_tools.h"
#include "core/transform/polyfills.h"
#include "hlsl/writer/dialect.h"

namespace umber::hlsl::writer {
namespace {

constexpr PackedIntrinsic kPackedForms[] = {
    {core::Op::kDot4I8Packed, HlslShaderModel::k6_4, "dot4add_i8packed(", ", int(0))"},
    {core::Op::kDot4U8Packed, HlslShaderModel::k6_4, "dot4add_u8packed(", ", 0u)"},
    {core::Op::kPack4xI8, HlslShaderModel::k6_6, "uint(pack_s8(", "))"},
    {core::Op::kPack4xI8Clamp, HlslShaderModel::k6_6, "uint(pack_clamp_s8(", "))"},
    {core::Op::kPack4xU8, HlslShaderModel::k6_6, "uint(pack_u8(", "))"},
    {core::Op::kUnpack4xI8, HlslShaderModel::k6_6, "unpack_s8s32(int8_t4_packed(", "))"},
    {core::Op::kUnpack4xU8, HlslShaderModel::k6_6, "unpack_u8u32(uint8_t4_packed(", "))"},
};

}  // namespace

const PackedIntrinsic* FindPackedIntrinsic(core::Op op) {
  for (const PackedIntrinsic& form : kPackedForms) {
    if (form.op == op) return &form;
  }
  return nullptr;
}

core::Replacement FitPackedOperation(core::Rewriter& b, const core::Instruction& call) {
  const bool clamps = call.op == core::Op::kPack4xU8Clamp;
  const HlslShaderModel since = FindPackedIntrinsic(clamps ? core::Op::kPack4xU8 : call.op)->since;
  if (!HasShaderModel(b.options(), since)) return Polyfill(b, call);
  if (!clamps) return core::kKeep;
  return b.Add(core::Op::kPack4xU8, call.type,
               {WithNumber(b, core::Op::kMin, call.operand(), 255)});
}

}  // namespace umber::hlsl::writer
