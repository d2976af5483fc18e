// Prints overrides, and the expressions that depend on them. A value that the options give becomes
// an override's default.
#include <set>

#include "absl/container/inlined_vector.h"
#include "base/concat.h"
#include "core/transform/pass_tools.h"
#include "wgsl/writer/printer.h"

namespace umber::wgsl::writer {
namespace {

using core::Override;
using core::OverrideId;
using Kind = Override::Kind;

// A deeper scalar gets a name, which bounds the printer's recursion unless vectors lie between.
constexpr uint8_t kNamedDepth = 32;
constexpr uint8_t kMaxDepth = 120;
constexpr uint32_t kLargestId = 65535;

}  // namespace

// Operands come before their users, so one walk back finds all that is needed.
void Printer::FindOverrides() {
  passes_shared_pointers_ = module_.LiveFeatures().Has(core::Trait::kSharedPointerParameter);
  overrides_.resize(module_.override_count());
  for (const core::EntryPoint& entry : module_.entry_points) {
    for (const OverrideId id : entry.overrides) overrides_[Index(id)].is_needed = true;
  }
  // A pipeline may set any override that is declared, and need not set one that is unused.
  const auto stays_unused = [&](const Override& node) {
    return node.kind == Kind::kDeclaration &&
           (node.id || CanKeep(node.name) || options_.wgsl.all_entry_points);
  };
  for (uint32_t i = module_.override_count(); i-- > 0;) {
    const Override& node = module_.override_at(OverrideId{i});
    overrides_[i].is_needed |= !is_from_wgsl_ || stays_unused(node);
    if (!overrides_[i].is_needed) continue;
    for (const Value operand : node.operands) {
      if (operand.is_override()) overrides_[operand.index()].is_needed = true;
    }
  }
}

void Printer::DeclareOverrides() {
  std::set<uint32_t> ids;
  const size_t start = out_.size();
  for (uint32_t i = 0; i < overrides_.size(); ++i) {
    const Override& node = module_.override_at(OverrideId{i});
    OverrideUse& use = overrides_[i];
    if (!use.is_needed || node.kind > Kind::kLogicalOr) continue;
    location_ = node.span.begin;
    if (node.kind != Kind::kDeclaration) {
      for (const Value operand : node.operands) {
        if (operand.is_override())
          use.depth = std::max(use.depth, overrides_[operand.index()].depth);
      }
      if (++use.depth > kMaxDepth) {
        return Refuse(Concat("an override-expression can be at most ", kMaxDepth, " deep"));
      }
      if (use.depth < kNamedDepth || module_.types[node.type].kind != TypeKind::kScalar) continue;
      use = {names_.AddGlobal(Symbol::kNone, "partial")};
    }
    if (node.id > kLargestId) Lacks({"a constant's id above 65535", "choose a lower one"});
    if (node.id && !ids.insert(*node.id).second)
      Lacks({"giving two constants one id", "use one constant"});
    if (node.id) out_ << "@id(" << *node.id << ") ";
    out_ << "override " << use.name << ": ";
    PrintType(node.type);
    if (node.kind != Kind::kDeclaration) {
      out_ << " = ";
      PrintOverrideExpression(node, Precedence::kAny);
    } else if (const Value given = i < given_values_.size() ? given_values_[i] : Value();
               given || !node.operands.empty()) {
      out_ << " = ";
      Print(given ? given : node.operands[0]);
    }
    out_ << ";\n";
  }
  if (out_.size() != start) declarations_ << '\n';
  MoveToDeclarations(start);
}

void Printer::PrintOverride(OverrideId id, Precedence needed) {
  if (const Name name = overrides_[Index(id)].name) {
    out_ << name;
  } else if (!diagnostics_.failed()) {
    PrintOverrideExpression(module_.override_at(id), needed);
  }
}

void Printer::PrintOverrideExpression(const Override& node, Precedence needed) {
  if (node.kind != Kind::kOperation) {
    const Op op = node.kind == Kind::kLogicalAnd ? Op::kAnd : Op::kOr;
    return PrintExpression({op, 0, node.type, node.operands}, needed);
  }
  if (node.op == Op::kLet) return Print(node.operands[0], needed);
  if ((node.op == Op::kAnd || node.op == Op::kOr) && node.type == core::kBool) {
    return PrintSpecial({node.op, 0, node.type, node.operands}, needed);
  }
  absl::InlinedVector<Value, 5> operands(node.operands.begin(), node.operands.end());
  for (size_t i = 1; node.op == Op::kSwizzle && i < operands.size(); ++i) {
    operands[i] = Value::Literal(NumberOf(module_, operands[i]));
  }
  PrintExpression({node.op, 0, node.type, operands}, needed);
}

}  // namespace umber::wgsl::writer
