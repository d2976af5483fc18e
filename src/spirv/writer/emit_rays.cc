// Ray queries, and the operations of the ray tracing stages.
#include "base/spirv_target.h"
#include "spirv/writer/emitter.h"

namespace umber::spirv::writer {
namespace {

using enum spv::Op;

// By RayProperty.
constexpr spv::Op kPropertyOpcodes[] = {
    OpRayQueryGetRayFlagsKHR,
    OpRayQueryGetRayTMinKHR,
    OpRayQueryGetWorldRayOriginKHR,
    OpRayQueryGetWorldRayDirectionKHR,
    OpRayQueryGetIntersectionCandidateAABBOpaqueKHR,
    OpRayQueryGetIntersectionTypeKHR,
    OpRayQueryGetIntersectionTKHR,
    OpRayQueryGetIntersectionInstanceIdKHR,
    OpRayQueryGetIntersectionInstanceCustomIndexKHR,
    OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
    OpRayQueryGetIntersectionGeometryIndexKHR,
    OpRayQueryGetIntersectionPrimitiveIndexKHR,
    OpRayQueryGetIntersectionBarycentricsKHR,
    OpRayQueryGetIntersectionFrontFaceKHR,
    OpRayQueryGetIntersectionObjectRayOriginKHR,
    OpRayQueryGetIntersectionObjectRayDirectionKHR,
    OpRayQueryGetIntersectionObjectToWorldKHR,
    OpRayQueryGetIntersectionWorldToObjectKHR,
};
static_assert(std::size(kPropertyOpcodes) == Index(core::RayProperty::kWorldToObject) + 1);

}  // namespace

Id Emitter::EmitRayProperty(const Instruction& instruction) {
  const uint32_t property = instruction.argument(1).literal();
  const spv::Op op = kPropertyOpcodes[property];
  const Id query = PointerId(instruction.pointer());
  if (property < Index(core::RayProperty::kType)) return Add(op, instruction.type, {query});
  return Add(op, instruction.type, {query, declarations_.U32(instruction.argument(2).literal())});
}

Id Emitter::EmitRay(const Instruction& instruction) {
  if (instruction.op == Op::kRayQueryGet) return EmitRayProperty(instruction);
  Id in[11] = {};
  size_t count = 0;
  for (const Value operand : instruction.operands) {
    in[count++] = operand.is_global() ? PointerId(operand) : IdOf(operand);
  }
  const std::span<const Id> all(in, count);
  const bool nvidia = UsesNvidiaRayTracing(out_.options());
  if (nvidia && (instruction.op == Op::kTraceRay || instruction.op == Op::kCallShader)) {
    in[count - 1] =
        declarations_.U32(interface_.PayloadLocation(instruction.operands.back().global()));
  }
  switch (instruction.op) {
    case Op::kRayQueryStart: code_.AddSpan(OpRayQueryInitializeKHR, all); return 0;
    case Op::kRayQueryProceed: return Add(OpRayQueryProceedKHR, core::kBool, all);
    case Op::kRayQueryAbort: code_.AddSpan(OpRayQueryTerminateKHR, all); return 0;
    case Op::kRayQueryCommitTriangle:
      code_.AddSpan(OpRayQueryConfirmIntersectionKHR, all);
      return 0;
    case Op::kRayQueryCommitProcedural:
      code_.AddSpan(OpRayQueryGenerateIntersectionKHR, all);
      return 0;
    case Op::kTraceRay:
      // The numbers that pick shaders go between the cull mask and the origin.
      code_.Add(nvidia ? OpTraceNV : OpTraceRayKHR,
                {in[0], in[1], in[2], in[7], in[8], in[9], in[3], in[4], in[5], in[6], in[10]});
      return 0;
    case Op::kCallShader:
      code_.AddSpan(nvidia ? OpExecuteCallableNV : OpExecuteCallableKHR, all);
      return 0;
    case Op::kReportHit: return Add(OpReportIntersectionKHR, core::kBool, all);
    default:
      if (nvidia) {
        code_.Add(instruction.op == Op::kIgnoreHit ? OpIgnoreIntersectionNV : OpTerminateRayNV);
        return 0;
      }
      // It ends its block, and what follows is never reached.
      code_.Add(instruction.op == Op::kIgnoreHit ? OpIgnoreIntersectionKHR : OpTerminateRayKHR);
      control_.ResumeUnreached();
      return 0;
  }
}

}  // namespace umber::spirv::writer
