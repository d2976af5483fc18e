// The Process*TessFactors functions, which clamp and round factors as the hull shader's
// partitioning asks, and derive a patch's inside factors from those of its edges.
#include "hlsl/reader/lower/intrinsics/call.h"

namespace umber::hlsl::reader {
namespace {

// Below this, odd spacing gives a patch no inner ring.
constexpr double kLeastRing = 3;

class Factors {
 public:
  Factors(FoldingBuilder& b, Mode spacing) : b_(b), spacing_(spacing) {}

  Value Clamp(Value factors) const {
    return AtMost(AtLeast(factors, spacing_ == Mode::kSpacingFractionalEven ? 2 : 1),
                  spacing_ == Mode::kSpacingFractionalOdd ? 63 : 64);
  }

  Value Round(Value factors) const {
    return spacing_ == Mode::kSpacingEqual ? b_.Unary(Op::kCeil, factors) : factors;
  }

  // Before rounding. With two scales, each axis follows its own pair of edges.
  Value Inside(Op reduction, Value raw_edges, Value scale) const {
    const Value edges = AtLeast(raw_edges, 1);
    const uint32_t axes = b_.InfoOf(scale).count;
    const Value scaled =
        Clamp(b_.Binary(Op::kMul, AtMost(AtLeast(scale, 0), 1), Reduce(reduction, edges, axes)));
    if (spacing_ != Mode::kSpacingFractionalOdd) return scaled;

    // The scale does not take away a ring that the edges call for, and nor does one axis alone.
    const Value kept =
        RaiseSmall(scaled, Reduce(reduction == Op::kMaxNumber ? reduction : Op::kAdd, edges, axes));
    if (axes == 1) return kept;
    return RaiseSmall(kept, b_.Splat(b_.TypeOf(kept), Reduce(Op::kMaxNumber, kept, 1)));
  }

 private:
  Value AtLeast(Value x, double bound) const {
    return b_.Binary(Op::kMaxNumber, x, b_.Number(b_.TypeOf(x), bound));
  }
  Value AtMost(Value x, double bound) const {
    return b_.Binary(Op::kMinNumber, x, b_.Number(b_.TypeOf(x), bound));
  }

  Value RaiseSmall(Value factors, Value others) const {
    const TypeId type = b_.TypeOf(factors);
    const Value is_small = b_.Binary(Op::kLess, factors, b_.Number(type, kLeastRing));
    return b_.Add(Op::kSelect, type, {is_small, AtMost(others, kLeastRing), factors});
  }

  // Component i goes to axis i % axes. kAdd gives the mean.
  Value Reduce(Op op, Value factors, uint32_t axes) const {
    const uint32_t count = b_.InfoOf(factors).count;
    Value parts[2];
    for (uint32_t i = 0; i < count; ++i) {
      Value& part = parts[i % axes];
      const Value factor = b_.Extract(factors, i);
      part = part ? b_.Binary(op, part, factor) : factor;
    }
    const Value result = axes == 1 ? parts[0] : b_.Add(Op::kConstruct, core::kVec2F, parts);
    if (op != Op::kAdd) return result;
    return b_.Binary(Op::kDiv, result, b_.Number(b_.TypeOf(result), 1.0 * count / axes));
  }

  FoldingBuilder& b_;
  Mode spacing_;
};

}  // namespace

Value LowerTessellationFactors(const BuiltinCall& call) {
  const std::optional<Mode> spacing = call.f.module().spacing();
  if (!spacing) return call.Refuse("is only for a hull shader");
  const Factors factors(call.b, *spacing);
  call.Write(2, factors.Round(factors.Clamp(call[0])));
  if (call.row.action == Action::kIsolineFactors) {
    call.Write(3, factors.Round(factors.Clamp(call[1])));
    return {};
  }
  Value inside = factors.Inside(call.row.op(), call[0], call[1]);
  const TypeId type = call.f.TypeOf(call.parameter(3).type);
  if (call.b.TypeOf(inside) != type) inside = call.b.Splat(type, inside);
  call.Write(3, factors.Round(inside));
  call.Write(4, inside);
  return {};
}

}  // namespace umber::hlsl::reader
