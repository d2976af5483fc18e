// The rules for taking composites apart and putting them together.
#include <algorithm>
#include <array>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "core/optimize/rules.h"
#include "core/transform/pass_tools.h"

namespace umber::core {
namespace {

using Operands = absl::InlinedVector<Value, 8>;

// Where a component of a vector comes from: a scalar, or a component of a vector that is not itself
// a rearrangement.
struct Source {
  static constexpr uint32_t kWhole = ~uint32_t{0};

  Value value;
  uint32_t component = kWhole;

  bool is_scalar() const { return component == kWhole; }
};

uint32_t WidthOf(const Draft& b, Value value) { return b.types()[b.TypeOf(value)].count; }

bool IsVector(const Draft& b, TypeId type) { return b.types()[type].kind == TypeKind::kVector; }

Source SourceOfScalar(const Draft& b, Value scalar) {
  const std::optional<Instruction> extract = b.Match(scalar, Op::kExtract);
  if (!extract || !IsVector(b, b.TypeOf(extract->base()))) return {scalar};
  return {extract->base(), extract->argument(1).literal()};
}

Source SourceIn(const Draft& b, const Instruction& vector, uint32_t component);

// Rearrangements are simplified as they are added, so this recursion is shallow.
Source SourceOf(const Draft& b, Value value, uint32_t component) {
  if (!IsVector(b, b.TypeOf(value))) return SourceOfScalar(b, value);
  if (value.is_constant()) return {b.constants().Element(value.constant(), component)};
  const Source source = SourceIn(b, b.body()[value.local()], component);
  return source.value ? source : Source{value, component};
}

// Absent unless the instruction is a rearrangement.
Source SourceIn(const Draft& b, const Instruction& vector, uint32_t component) {
  switch (vector.op) {
    case Op::kSplat: return SourceOfScalar(b, vector.operand());
    case Op::kSwizzle: return SourceOf(b, vector.base(), vector.argument(1 + component).literal());
    case Op::kInsert:
      return SourceOf(b, vector.argument(vector.argument(2).literal() == component ? 1 : 0),
                      component);
    case Op::kShuffle: component = vector.argument(2 + component).literal(); [[fallthrough]];
    case Op::kConstruct:
      for (const Value part : vector.operands) {
        if (component < WidthOf(b, part)) return SourceOf(b, part, component);
        component -= WidthOf(b, part);
      }
      UMBER_UNREACHABLE();
    default: return {};
  }
}

// Adds an instruction that is already as simple as the rules can make it.
Value AddPlain(Draft& b, Op op, TypeId type, std::span<const Value> operands) {
  return b.AddWithEffects({op, 0, type, operands}, {.repeatable = true, .speculatable = true});
}

Value ScalarFrom(Draft& b, Source source) {
  if (source.is_scalar()) return source.value;
  const TypeId type = b.types()[b.TypeOf(source.value)].element;
  return AddPlain(b, Op::kExtract, type,
                  std::array{source.value, Value::Literal(source.component)});
}

// Builds a vector from its components' sources, in as few instructions as it can.
class VectorBuilder {
 public:
  VectorBuilder(Draft& b, TypeId type, std::span<const Source> sources)
      : b_(b), type_(type), sources_(sources) {
    for (const Source source : sources) {
      if (source.is_scalar()) {
        variable_scalars_ += !source.value.is_constant();
        has_constants_ |= source.value.is_constant();
      } else if (std::ranges::count(vectors_, source.value) == 0) {
        vectors_.push_back(source.value);
      }
    }
  }

  Value Build() {
    if (vectors_.size() == 1 && variable_scalars_ == 0 && !has_constants_) return Swizzle(sources_);
    if (const Value constructed = Construct(/*only_if_direct=*/true)) return constructed;
    if (variable_scalars_ == 0 && vectors_.size() + has_constants_ == 2) return Shuffle();
    if (const Value inserted = InsertOne()) return inserted;
    return Construct(/*only_if_direct=*/false);
  }

 private:
  // Whether these are all of one vector's components, in order.
  bool IsWholeVector(std::span<const Source> run) const {
    for (uint32_t i = 0; i < run.size(); ++i) {
      if (run[i].component != i) return false;
    }
    return run.size() == WidthOf(b_, run[0].value);
  }

  // Of components that all come from one vector.
  Value Swizzle(std::span<const Source> run) {
    if (IsWholeVector(run)) return run[0].value;
    if (run.size() == 1) return ScalarFrom(b_, run[0]);
    Operands operands = {run[0].value};
    for (const Source source : run) operands.push_back(Value::Literal(source.component));
    const Scalar scalar = b_.types()[type_].scalar;
    return AddPlain(b_, Op::kSwizzle, VectorType(scalar, static_cast<uint32_t>(run.size())),
                    operands);
  }

  // It is direct if its operands need no instructions.
  Value Construct(bool only_if_direct) {
    Operands operands;
    for (size_t first = 0, end = 0; first < sources_.size(); first = end) {
      const Source source = sources_[end++];
      if (source.is_scalar()) {
        operands.push_back(source.value);
        continue;
      }
      while (end < sources_.size() && sources_[end].value == source.value) ++end;
      const std::span<const Source> run = sources_.subspan(first, end - first);
      if (only_if_direct && !IsWholeVector(run)) return {};
      operands.push_back(Swizzle(run));
    }
    if (std::ranges::all_of(operands, &Value::is_constant))
      return b_.Add(Op::kConstruct, type_, operands);
    if (vectors_.empty() && std::ranges::count(operands, operands[0]) == std::ssize(operands)) {
      return b_.Splat(type_, operands[0]);
    }
    return AddPlain(b_, Op::kConstruct, type_, operands);
  }

  // Of two vectors, or of one and constants.
  Value Shuffle() {
    Operands operands = {vectors_[0], has_constants_ ? Value() : vectors_[1]};
    const uint32_t second = WidthOf(b_, vectors_[0]);
    absl::InlinedVector<ConstId, kMaxComponents> constants;
    for (const Source source : sources_) {
      const auto next_constant = static_cast<uint32_t>(constants.size());
      if (source.is_scalar()) constants.push_back(source.value.constant());
      const uint32_t within = source.is_scalar() ? next_constant : source.component;
      operands.push_back(Value::Literal(source.value == vectors_[0] ? within : second + within));
    }
    if (has_constants_) {
      if (constants.size() == 1) constants.push_back(constants[0]);
      const Scalar scalar = b_.types()[type_].scalar;
      operands[1] = b_.constants().Composite(
          VectorType(scalar, static_cast<uint32_t>(constants.size())), constants);
    }
    return AddPlain(b_, Op::kShuffle, type_, operands);
  }

  // Absent unless all but one of the components are in their places in one vector.
  Value InsertOne() {
    if (vectors_.size() != 1 || b_.TypeOf(vectors_[0]) != type_) return {};
    std::optional<uint32_t> replaced;
    for (uint32_t i = 0; i < sources_.size(); ++i) {
      if (sources_[i].component == i) continue;
      if (replaced) return {};
      replaced = i;
    }
    return AddPlain(b_, Op::kInsert, type_,
                    std::array{vectors_[0], sources_[*replaced].value, Value::Literal(*replaced)});
  }

  Draft& b_;
  const TypeId type_;
  const std::span<const Source> sources_;
  absl::InlinedVector<Value, kMaxComponents> vectors_;
  uint32_t variable_scalars_ = 0;
  bool has_constants_ = false;
};

// A struct, an array or a matrix that is made of all the parts of another, in order.
Value SimplifyConstruct(Draft& b, const Instruction& construct) {
  Value whole;
  for (uint32_t i = 0; i < construct.operands.size(); ++i) {
    const std::optional<Instruction> part = b.Match(construct.argument(i), Op::kExtract);
    if (!part || part->argument(1) != Value::Literal(i) || part->indices().size() != 1 ||
        (i != 0 && part->base() != whole)) {
      return {};
    }
    whole = part->base();
  }
  return whole && b.TypeOf(whole) == construct.type ? whole : Value();
}

// One step of an Extract.
Value ExtractOne(Draft& b, Value base, Value index) {
  const TypeId type = b.types().Part(b.TypeOf(base), index.literal());
  return b.Add(Op::kExtract, type, {base, index});
}

// Whether a part is better read on its own. A struct or an array in a buffer is copied part by part
// anyway. Memory that may change at any time must be read only once.
bool IsWorthNarrowing(const Draft& b, const Instruction& load) {
  const Space space = SpaceOf(b.TypeOf(load.pointer()));
  return b.types()[load.type].aggregate() && (IsBufferSpace(space) || space == Space::kInput) &&
         EffectsOf(b.module(), b.body(), load).repeatable && b.CanSplitAccess(load.pointer());
}

}  // namespace

Value SimplifyRearrangement(Draft& b, const Instruction& instruction) {
  const Type type = b.types()[instruction.type];
  if (type.kind != TypeKind::kVector) return SimplifyConstruct(b, instruction);
  if (type.count > kMaxComponents) return {};
  std::array<Source, kMaxComponents> sources;
  for (uint32_t i = 0; i < type.count; ++i) {
    sources[i] = SourceIn(b, instruction, i);
    if (!sources[i].is_scalar() && WidthOf(b, sources[i].value) > kMaxComponents) return {};
  }
  return VectorBuilder(b, instruction.type, std::span(sources).first(type.count)).Build();
}

// Each Extract that stays takes one step, so that equal steps are shared.
Value SimplifyExtract(Draft& b, const Instruction& extract) {
  Value base = extract.base();
  if (extract.indices().size() > 1) {
    for (const Value index : extract.indices()) base = ExtractOne(b, base, index);
    return base;
  }
  const Value index = extract.argument(1);
  if (IsVector(b, b.TypeOf(base))) return ScalarFrom(b, SourceOf(b, base, index.literal()));
  if (const std::optional<Instruction> copy = b.Match(base, Op::kCopyLogical)) {
    return b.Add(Op::kCopyLogical, extract.type, {ExtractOne(b, copy->operand(), index)});
  }
  const std::optional<Instruction> load = b.Match(base, Op::kLoad);
  return load && IsWorthNarrowing(b, *load) ? b.LoadPart(base, extract.indices()) : Value();
}

// A vector that never changes is read whole, so that its components share one load.
Value SimplifyLoad(Draft& b, const Instruction& load) {
  const Value pointer = load.pointer();
  if (!pointer.is_local() || b.types()[load.type].kind != TypeKind::kScalar) return {};
  const Instruction access = b.body()[pointer.local()];
  const Space space = SpaceOf(access.type);
  if (access.op != Op::kAccess || !access.operands.back().is_constant() ||
      (space != Space::kUniform && space != Space::kImmediate)) {
    return {};
  }
  const Operands operands(access.operands.begin(), access.operands.end() - 1);
  TypeId type = Pointee(b.TypeOf(access.base()));
  for (const Value index : std::span(operands).subspan(1)) {
    // A matrix's column may not lie in one piece.
    if (b.types()[type].kind == TypeKind::kMatrix) return {};
    type = b.types().Part(type, NumberOf(b, index));
  }
  if (!IsVector(b, type) || operands.size() == 1) return {};
  const Value component = access.operands.back();
  const Value vector =
      b.Load(b.Add(Op::kAccess, WithPointee(access.type, type), operands, access.flags));
  return b.Add(Op::kIndex, load.type, {vector, component});
}

Value SimplifyIndex(Draft& b, const Instruction& index) {
  const Value base = index.base();
  if (index.rhs().is_constant()) {
    // An index out of range is undefined, or is clamped.
    const uint64_t number =
        std::min<uint64_t>(b.constants()[index.rhs().constant()].bits, WidthOf(b, base) - 1);
    return ExtractOne(b, base, Value::Literal(static_cast<uint32_t>(number)));
  }
  if (const std::optional<Instruction> copy = b.Match(base, Op::kCopyLogical)) {
    const Value original = copy->operand();
    const TypeId part = b.types()[b.TypeOf(original)].element;
    return b.Add(Op::kCopyLogical, index.type, {b.Add(index.op, part, {original, index.rhs()})});
  }
  // What never changes can be read where it lies, and needs no copy that could be indexed.
  const std::optional<Instruction> load = b.Match(base, Op::kLoad);
  if (!load || IsVector(b, load->type)) return {};
  const Value pointer = load->pointer();
  const Effects effects = EffectsOf(b.module(), b.body(), *load);
  if (effects.reads != 0 && SpaceOf(b.TypeOf(pointer)) != Space::kInput) return {};
  const Op access = index.op == Op::kIndexGuarded ? Op::kAccessGuarded : Op::kAccess;
  return b.Load(b.Add(access, WithPointee(b.TypeOf(pointer), index.type), {pointer, index.rhs()}));
}

}  // namespace umber::core
