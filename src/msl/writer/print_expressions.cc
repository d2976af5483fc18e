// The expressions that MSL spells in its own way.
#include "base/concat.h"
#include "msl/writer/printer.h"

namespace umber::msl::writer {
namespace {

constexpr std::string_view kThreadgroupMemory = "mem_flags::mem_threadgroup";

// Indexed by the BarrierFlags of memory.
constexpr std::string_view kBarrierMemories[] = {
    "mem_flags::mem_none", kThreadgroupMemory, "mem_flags::mem_device | mem_flags::mem_texture",
    "mem_flags::mem_device | mem_flags::mem_texture | mem_flags::mem_threadgroup"};

constexpr core::Features kNeedCare =
    core::Features::With(core::ops::kAtomic | core::ops::kDerivative | core::ops::kSubgroup) |
    core::Features{Op::kIsInf, Op::kIsNan, Op::kIsHelper, kQuadShuffleXor};

}  // namespace

void Printer::PrintBuiltin(std::string_view name, const Instruction& call, Precedence /*needed*/) {
  const Op op = call.op;
  if (!kNeedCare.Has(op)) return PrintCall(name, call.operands);
  if (IsAtomicOp(op)) return PrintAtomic(name, call);
  if (op == Op::kIsInf || op == Op::kIsNan) {
    needs_exact_math_ = true;  // Fast math would fold it to false.
  } else if (op == Op::kIsHelper) {
    RequireVersion(MslVersion::k2_3, "asking for helper invocations");
  } else if (IsDerivative(op)) {
    if (entry_.stage != core::Stage::kFragment) RefuseMissing("a derivative in a compute shader");
  } else if (entry_.stage == core::Stage::kVertex) {
    RefuseMissing("a subgroup operation in a vertex shader");
  } else if (BitWidth(ScalarOf(call.type)) == 64) {
    RefuseMissing("a subgroup operation on 64 bits");
  }
  PrintCall(name, call.operands);
}

void Printer::PrintSpecial(const Instruction& instruction, Precedence needed) {
  const Op op = instruction.op;
  switch (op) {
    case Op::kSplat: PrintType(instruction.type); return PrintArguments(instruction.operands);
    case Op::kSelect:
      return PrintCall("select",
                       {{instruction.if_false(), instruction.if_true(), instruction.condition()}});
    case Op::kConstruct:
      return PrintParts(instruction.type, [&](uint32_t i) { Print(instruction.operands[i]); });
    case Op::kSpecConstant: return PrintFunctionConstant(instruction.operand().override_id());
    case Op::kWorkgroupBarrier: return PrintBarrier(kThreadgroupMemory, /*waits=*/true);
    case Op::kStorageBarrier: return PrintBarrier("mem_flags::mem_device", /*waits=*/true);
    case Op::kTextureBarrier: return PrintBarrier("mem_flags::mem_texture", /*waits=*/true);
    case Op::kBarrier: {
      const uint32_t flags = instruction.operand().literal();
      return PrintBarrier(kBarrierMemories[flags & ~core::kBarrierWaits],
                          (flags & core::kBarrierWaits) != 0);
    }
    default: break;
  }
  if (op == kBufferSize) {
    Print(instruction.lhs());
    out_ << '[' << bindings_[instruction.rhs().global()].size_word << ']';
  } else if (op == kCompareExchange) {
    compares_and_exchanges_ = true;
    PrintAtomic("compare_exchange", instruction);
  } else if (op == kBallot) {
    PrintBuiltin("ulong(simd_vote::vote_t(simd_ballot",
                 {Op::kSubgroupBallot, 0, core::kVec4U, instruction.operands}, needed);
    out_ << "))";
  } else if (op == Op::kSpirv) {
    RefuseMissing("inline SPIR-V");
  } else if (IsTextureOp(op) || core::Features::DialectOps().Has(op)) {
    PrintTextureOperation(instruction);
  } else {
    constexpr core::Features kUnwritten =
        core::Features::With(core::ops::kAttribute | core::ops::kRayQuery) |
        core::Features{Op::kDereference, Op::kConvertAddress, Op::kIsResident, Op::kPrint};
    const std::string_view name = op == Op::kPrint ? "printf" : module_.InfoOf(op).name;
    const bool uses_address = op == Op::kDereference || op == Op::kConvertAddress;
    RefuseMissing(uses_address ? "a buffer's address" : Concat("'", name, "'"),
                  kUnwritten.Has(op) ? kNotWritten : kNotInMsl);
  }
}

// Frexp and Modf give their second member through a reference.
void Printer::PrintResultInto(const Instruction& instruction, Name result) {
  out_ << result << '.' << MemberName(instruction.type, 0)
       << (instruction.op == Op::kFrexp ? " = frexp(" : " = modf(");
  Print(instruction.operand());
  out_ << ", " << result << '.' << MemberName(instruction.type, 1) << ')';
}

// A barrier that does not wait may be in divergent code, where a threadgroup's barrier must not be.
void Printer::PrintBarrier(std::string_view memory, bool waits) {
  if (waits) {
    out_ << "threadgroup_barrier(" << memory << ')';
  } else if (options_.msl.version >= MslVersion::k3_2) {
    out_ << "atomic_thread_fence(" << memory << ", memory_order_seq_cst, "
         << (memory == kThreadgroupMemory ? "thread_scope_threadgroup)" : "thread_scope_device)");
  } else {
    if (entry_.stage != core::Stage::kCompute)
      RequireVersion(MslVersion::k3_2, "a memory barrier in this stage");
    out_ << "simdgroup_barrier(" << memory << ')';
  }
}

}  // namespace umber::msl::writer
