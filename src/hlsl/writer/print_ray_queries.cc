// Prints calls to the methods of ray queries.
#include "hlsl/writer/printer.h"

namespace umber::hlsl::writer {
namespace {

struct PropertyNames {
  std::string_view candidate;
  std::string_view committed;
};

// Indexed by RayProperty.
constexpr PropertyNames kProperties[] = {
    {"RayFlags", "RayFlags"},
    {"RayTMin", "RayTMin"},
    {"WorldRayOrigin", "WorldRayOrigin"},
    {"WorldRayDirection", "WorldRayDirection"},
    {"CandidateProceduralPrimitiveNonOpaque", "CandidateProceduralPrimitiveNonOpaque"},
    {"CandidateType", "CommittedStatus"},
    {"CandidateTriangleRayT", "CommittedRayT"},
    {"CandidateInstanceIndex", "CommittedInstanceIndex"},
    {"CandidateInstanceID", "CommittedInstanceID"},
    {"CandidateInstanceContributionToHitGroupIndex",
     "CommittedInstanceContributionToHitGroupIndex"},
    {"CandidateGeometryIndex", "CommittedGeometryIndex"},
    {"CandidatePrimitiveIndex", "CommittedPrimitiveIndex"},
    {"CandidateTriangleBarycentrics", "CommittedTriangleBarycentrics"},
    {"CandidateTriangleFrontFace", "CommittedTriangleFrontFace"},
    {"CandidateObjectRayOrigin", "CommittedObjectRayOrigin"},
    {"CandidateObjectRayDirection", "CommittedObjectRayDirection"},
    {"CandidateObjectToWorld4x3", "CommittedObjectToWorld4x3"},
    {"CandidateWorldToObject4x3", "CommittedWorldToObject4x3"},
};

}  // namespace

void Printer::PrintRayQuery(const Instruction& instruction) {
  RequireShaderModel(HlslShaderModel::k6_5, "a ray query");
  if (instruction.op == Op::kRayQueryStart) {
    const Name ray = names_.AddLocal(module_.symbols.InternStable("ray"));
    out_ << "RayDesc " << ray << " = {";
    Print(instruction.argument(4));
    PrintMore({instruction.argument(5), instruction.argument(6), instruction.argument(7)});
    out_ << "};\n";
    Line();
    Print(instruction.pointer());
    out_ << ".TraceRayInline(";
    Print(instruction.argument(1));
    PrintMore({instruction.argument(2), instruction.argument(3)});
    out_ << ", " << ray << ')';
    return;
  }
  switch (instruction.op) {
    case Op::kRayQueryProceed: return PrintMethodCall("Proceed", instruction);
    case Op::kRayQueryAbort: return PrintMethodCall("Abort", instruction);
    case Op::kRayQueryCommitTriangle:
      return PrintMethodCall("CommitNonOpaqueTriangleHit", instruction);
    case Op::kRayQueryCommitProcedural:
      return PrintMethodCall("CommitProceduralPrimitiveHit", instruction);
    default: break;
  }
  const uint32_t property = instruction.argument(1).literal();
  const bool negates = property == Index(core::RayProperty::kBoxIsOpaque);
  const Parentheses parentheses(out_, Precedence::kUnary,
                                negates ? Precedence::kPostfix : Precedence::kAny);
  if (negates) out_ << '!';
  Print(instruction.pointer());
  const PropertyNames& names = kProperties[property];
  out_ << '.' << (instruction.argument(2).literal() != 0 ? names.committed : names.candidate)
       << "()";
}

}  // namespace umber::hlsl::writer
