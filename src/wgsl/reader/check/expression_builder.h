// Applies operations at the earliest time that WGSL allows. A value's kind is its phase: a
// constant is a const-expression, an override is an override-expression, and anything else is
// known only at run time. An absent value means that an error has been reported.
#ifndef UMBER_WGSL_READER_CHECK_EXPRESSION_BUILDER_H_
#define UMBER_WGSL_READER_CHECK_EXPRESSION_BUILDER_H_

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "core/constant/evaluate.h"
#include "core/ir/builder.h"
#include "wgsl/language/directives.h"

namespace umber::wgsl::reader {

// A checked expression. Only a constant has an abstract type.
struct Operand {
  core::TypeId type = core::kVoid;
  core::Value value = {};
  Span span = {};
};

constexpr bool IsEarly(core::Value value) { return value.is_constant() || value.is_override(); }

// Whether WGSL converts one scalar to the other automatically.
constexpr bool ConvertsTo(core::Scalar from, core::Scalar to) {
  if (from == core::Scalar::kAbstractInt) return IsInteger(to) || IsFloat(to);
  return from == core::Scalar::kAbstractFloat ? IsFloat(to) : from == to;
}

// The best scalar that both convert to automatically, or kNone.
constexpr core::Scalar CommonScalar(core::Scalar a, core::Scalar b) {
  if (ConvertsTo(a, b)) return b;
  return ConvertsTo(b, a) ? a : core::Scalar::kNone;
}

constexpr core::Scalar ConcreteScalar(core::Scalar scalar) {
  if (scalar == core::Scalar::kAbstractInt) return core::Scalar::kI32;
  return scalar == core::Scalar::kAbstractFloat ? core::Scalar::kF32 : scalar;
}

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
  core::Value Apply(core::Op op, core::TypeId type, std::span<const core::Value> operands,
                    Span span) {
    const Phases phases(operands);
    if (!phases.are_plain() || kMayNeedCare.Has(op)) return ApplyWithCare(op, type, operands, span);
    UMBER_ASSERT(Guarded(op, type, operands) == op);
    ir_.set_location(span.begin);
    return ir_.Add(op, type, operands);
  }
  core::Value Apply(core::Op op, core::TypeId type, std::initializer_list<core::Value> operands,
                    Span span) {
    return Apply(op, type, std::span(operands), span);
  }

  // Adds exactly this instruction, whatever its operands' phases. Some may be absent.
  core::Value Emit(core::Op op, core::TypeId type, std::span<const core::Value> operands,
                   Span span);

  // The value as an instruction's operand.
  core::Value AtRunTime(core::Value value) {
    return value.is_override() ? LoadOverride(value) : value;
  }

  // Repeats a scalar across a vector type's components. Anything else is returned as it is.
  core::Value Splat(core::TypeId type, const Operand& operand);

  bool CanConvert(core::TypeId from, core::TypeId to) const;
  // An automatic conversion, which CanConvert allows. It fails if the value does not fit.
  [[nodiscard]] bool Convert(Operand& operand, core::TypeId to) {
    return operand.type == to || ConvertAbstract(operand, to);
  }
  [[nodiscard]] bool Concretize(Operand& operand) {
    return !types()[operand.type].Has(core::kHasAbstract) ||
           ConvertAbstract(operand, ConcreteType(operand.type));
  }
  core::TypeId ConcreteType(core::TypeId type) const;

  // Requires `low <= integer < end`, now or at pipeline creation, unless the integer is known only
  // at run time. `what` is a literal, such as "the index".
  [[nodiscard]] bool RequireRange(const Operand& integer, int64_t low, int64_t end,
                                  std::string_view what);
  // The same check of a constant, even where it is not evaluated.
  [[nodiscard]] bool CheckRange(const Operand& integer, int64_t low, int64_t end,
                                std::string_view what);
  // The same check, at pipeline creation, against an end that may itself be an override.
  void DeferRangeCheck(const Operand& integer, int64_t low, core::Value end, std::string_view what);
  // Requires a bool to be true, likewise.
  [[nodiscard]] bool Require(core::Value condition, Span span, std::string_view message);
  // Reports an error unless the extension is enabled. `what` is the name that needs it.
  [[nodiscard]] bool RequireExtension(Extension extension, std::string_view what, Span span);

  // As WGSL spells it, in quotes.
  std::string Quote(core::TypeId type) const;

  // Notes an override that a pipeline must evaluate if it uses the current declaration.
  core::Value Defer(const core::Override& node);
  std::vector<core::OverrideId>& deferred() { return deferred_; }

  // The right side of a decided `&&` or `||` is checked, but its values cannot be at fault.
  bool evaluating() const { return evaluating_; }
  void set_evaluating(bool evaluating) { evaluating_ = evaluating; }

 private:
  // The kinds of value among some operands.
  class Phases {
   public:
    using Kind = core::Value::Kind;

    explicit Phases(std::span<const core::Value> operands) {
      for (const core::Value operand : operands) kinds_ |= Bit(operand.kind());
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
      core::kChecksOperands | core::Features{core::Op::kIndex, core::Op::kConvert};

  core::Value ApplyWithCare(core::Op op, core::TypeId type, std::span<const core::Value> operands,
                            Span span);
  core::Value Fold(core::Op op, core::TypeId type, std::span<const core::Value> operands,
                   Span span);
  bool CheckEarlyOperands(core::Op op, core::TypeId type, std::span<const core::Value> operands,
                          Span span);
  core::Op Guarded(core::Op op, core::TypeId type, std::span<const core::Value> operands) const;
  bool ConvertAbstract(Operand& operand, core::TypeId to);
  core::Evaluated ConvertAggregate(core::ConstId original, core::TypeId to);
  core::Value LoadOverride(core::Value value);

  core::Builder ir_;
  Diagnostics& diagnostics_;
  Extensions extensions_;
  uint32_t max_type_bytes_;
  std::vector<core::OverrideId> deferred_;
  bool evaluating_ = true;

  // A long abstract array may be used many times, and is converted once.
  struct Conversion {
    core::ConstId original;
    core::Evaluated result;
  };
  std::vector<Conversion> conversions_;
  InternIndex conversion_index_;
};

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_CHECK_EXPRESSION_BUILDER_H_
