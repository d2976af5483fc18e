// Applies operations at the earliest time that WGSL allows. A value's kind is its phase: a
// constant is a const-expression, an override is an override-expression, and anything else is
// known only at run time. An absent value means that an error has been reported.
#ifndef UMBER_WGSL_READER_CHECK_EXPRESSION_BUILDER_H_
#define UMBER_WGSL_READER_CHECK_EXPRESSION_BUILDER_H_

#include <cstdint>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/diagnostics.h"
#include "core/constant/evaluate.h"
#include "core/ir/builder.h"
#include "wgsl/language/directives.h"
#include "wgsl/reader/check/scalars.h"

namespace umber::wgsl::reader {

// A checked expression. Only a constant has an abstract type.
struct Operand {
  TypeId type = core::kVoid;
  Value value = {};
  Span span = {};
};

constexpr bool IsEarly(Value value) { return value.is_constant() || value.is_override(); }

using core::kNoLimit;

class ExpressionBuilder {
 public:
  ExpressionBuilder(core::Module& module, core::Function& function, Diagnostics& diagnostics,
                    Extensions extensions, uint32_t max_type_bytes)
      : ir_(module, function),
        diagnostics_(diagnostics),
        extensions_(extensions),
        max_type_bytes_(max_type_bytes) {}

  core::Builder& ir() { return ir_; }
  core::Module& module() const { return ir_.module(); }
  core::Types& types() const { return ir_.types(); }
  core::Constants& constants() const { return ir_.constants(); }
  Diagnostics& diagnostics() const { return diagnostics_; }
  Extensions extensions() const { return extensions_; }
  uint64_t max_type_bytes() const { return max_type_bytes_; }

  // Evaluates a raw operation now, defers it to pipeline creation, or adds it, guarded where that
  // is needed. In the last case it still reports what the early operands make certain to fail.
  Value Apply(Op op, TypeId type, std::span<const Value> operands, Span span) {
    const Phases phases(operands);
    if (!phases.are_plain() || kMayNeedCare.Has(op))
      return ApplyWithCare(op, type, operands, span, phases);
    UMBER_ASSERT(Guarded(op, type, operands) == op);
    ir_.set_location(span.begin);
    return ir_.Add(op, type, operands);
  }
  Value Apply(Op op, TypeId type, std::initializer_list<Value> operands, Span span) {
    return Apply(op, type, std::span(operands), span);
  }

  // Adds exactly this instruction, whatever its operands' phases. Some may be absent.
  Value Emit(Op op, TypeId type, std::span<const Value> operands, Span span);

  // The value as an instruction's operand.
  Value AtRunTime(Value value) { return value.is_override() ? LoadOverride(value) : value; }

  // Repeats a scalar across a vector type's components. Anything else is returned as it is.
  Value Splat(TypeId type, const Operand& operand);

  bool CanConvert(TypeId from, TypeId to) const;
  // An automatic conversion, which CanConvert allows. It fails if the value does not fit.
  [[nodiscard]] bool Convert(Operand& operand, TypeId to) {
    return operand.type == to || ConvertAbstract(operand, to);
  }
  [[nodiscard]] bool Concretize(Operand& operand) {
    return !types()[operand.type].Has(core::kHasAbstract) ||
           ConvertAbstract(operand, ConcreteType(operand.type));
  }
  TypeId ConcreteType(TypeId type) const;

  // Requires `low <= integer < end`, now or at pipeline creation, unless the integer is known only
  // at run time. `what` is a literal, such as "the index".
  [[nodiscard]] bool RequireRange(const Operand& integer, int64_t low, int64_t end,
                                  std::string_view what);
  // The same check of a constant, even where it is not evaluated.
  [[nodiscard]] bool CheckRange(const Operand& integer, int64_t low, int64_t end,
                                std::string_view what);
  // The same check, at pipeline creation, against an end that may itself be an override.
  void DeferRangeCheck(const Operand& integer, int64_t low, Value end, std::string_view what);
  // Requires a bool to be true, likewise.
  [[nodiscard]] bool Require(Value condition, Span span, std::string_view message);
  // Reports an error unless the extension is enabled. `what` is the name that needs it.
  [[nodiscard]] bool RequireExtension(Extension extension, std::string_view what, Span span);

  // Reports an error, and gives the empty result that stands for one: false, kVoid, or no value.
  template <typename Result = bool>
  UMBER_COLD Result Refuse(Span span, std::string message) const {
    diagnostics_.Error(span, std::move(message));
    return {};
  }
  // As WGSL spells it, in quotes.
  std::string Quote(TypeId type) const;

  // Notes an override that a pipeline must evaluate if it uses the current declaration.
  Value Defer(const core::Override& node);
  std::vector<core::OverrideId>& deferred() { return deferred_; }

  // The right side of a decided `&&` or `||` is checked, but its values cannot be at fault.
  bool evaluating() const { return evaluating_; }
  void set_evaluating(bool evaluating) { evaluating_ = evaluating; }

 private:
  // The kinds of value among some operands.
  class Phases {
   public:
    using Kind = Value::Kind;

    explicit Phases(std::span<const Value> operands) {
      for (const Value operand : operands) kinds_ |= Bit(operand.kind());
    }
    bool Has(Kind kind) const { return (kinds_ & Bit(kind)) != 0; }
    // Whether an instruction can take the operands as they are, and must.
    bool are_plain() const {
      return Has(Kind::kLocal) && !Has(Kind::kOverride) && !Has(Kind::kNone);
    }

   private:
    static constexpr uint32_t Bit(Kind kind) { return 1U << Index(kind); }

    uint32_t kinds_ = 0;
  };

  // The operations that have a guarded form, or whose early operands are checked.
  static constexpr core::Features kMayNeedCare =
      core::kChecksOperands | core::Features{Op::kIndex, Op::kConvert};

  Value ApplyWithCare(Op op, TypeId type, std::span<const Value> operands, Span span,
                      Phases phases);
  Value Fold(Op op, TypeId type, std::span<const Value> operands, Span span);
  bool CheckEarlyOperands(Op op, TypeId type, std::span<const Value> operands, Span span);
  Op Guarded(Op op, TypeId type, std::span<const Value> operands) const;
  bool ConvertAbstract(Operand& operand, TypeId to);
  core::Evaluated ConvertAggregate(ConstId original, TypeId to);
  Value LoadOverride(Value value);

  core::Builder ir_;
  Diagnostics& diagnostics_;
  Extensions extensions_;
  uint32_t max_type_bytes_;
  std::vector<core::OverrideId> deferred_;
  bool evaluating_ = true;

  // A long abstract array may be used many times, and is converted once.
  std::map<std::pair<ConstId, TypeId>, core::Evaluated> conversions_;
};

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_CHECK_EXPRESSION_BUILDER_H_
