// A generic overload works in the scalar and the shape that its arguments have in common: the
// scalar of the highest rank, moved into the overload's domain, and the smallest shape that is more
// than one scalar.
#include <algorithm>

#include "hlsl/reader/intrinsics/overloads.h"
#include "hlsl/reader/program/conversion_rules.h"
#include "hlsl/reader/program/literals.h"

namespace umber::hlsl::reader {
namespace {

using Of = Pattern::Of;
using Shape = Pattern::Shape;

// Implicitly. In no version of HLSL does an intrinsic take a struct for another with the same
// leaves.
bool Converts(const Type* from, const Type* to) {
  return from == to || ImplicitCost(from, to, 2021);
}

Basic WithSign(Basic basic, bool is_signed) {
  switch (BitWidth(ScalarOf(basic))) {
    case 16: return is_signed ? Basic::kInt16 : Basic::kUint16;
    case 64: return is_signed ? Basic::kInt64 : Basic::kUint64;
    default: return is_signed ? Basic::kInt : Basic::kUint;
  }
}

// The domain's nearest scalar to one that is no literal's.
std::optional<Basic> Nearest(Domain domain, Basic basic) {
  const uint32_t width = BitWidth(ScalarOf(basic));
  const auto only_if = [&](bool holds) { return holds ? std::optional(basic) : std::nullopt; };
  const bool is_atomic = IsInteger(basic) && width >= 32;
  switch (domain) {
    case Domain::kAny: return basic;
    case Domain::kNumber: return basic == Basic::kBool ? Basic::kInt : basic;
    case Domain::kFloat: return IsFloat(basic) ? basic : Basic::kFloat;
    case Domain::kNarrowFloat: return IsFloat(basic) && width < 64 ? basic : Basic::kFloat;
    case Domain::kInteger: return IsInteger(basic) ? basic : Basic::kInt;
    case Domain::kSigned: return IsInteger(basic) ? WithSign(basic, true) : Basic::kInt;
    case Domain::kUnsigned: return IsInteger(basic) ? WithSign(basic, false) : Basic::kUint;
    case Domain::kWord: return IsSigned(ScalarOf(basic)) ? Basic::kInt : Basic::kUint;
    case Domain::kDoubleWord: return IsSigned(ScalarOf(basic)) ? Basic::kInt64 : Basic::kUint64;
    case Domain::kBits16: return only_if(width == 16);
    case Domain::kBits32:
      if (basic == Basic::kBool) return Basic::kUint;
      if (width != 16) return only_if(width == 32);
      return IsFloat(basic) ? Basic::kFloat : IsUnsigned(basic) ? Basic::kUint : Basic::kInt;
    case Domain::kAtomicInteger: return only_if(is_atomic);
    case Domain::kAtomicNumber: return only_if(is_atomic || basic == Basic::kFloat);
    case Domain::kAtomicFloat: return only_if(basic == Basic::kFloat);
  }
  UMBER_UNREACHABLE();
}

class Fitter {
 public:
  Fitter(Program& program, const IntrinsicRow& row, const IntrinsicUse& use, Fit& fit)
      : program_(program), row_(row), use_(use), fit_(fit) {}

  void Run() {
    if (!PairArguments() || !CheckTemplateArguments()) return;
    if (program_.profile.minor < row_.minor_model) {
      fit_.misfit = Misfit::kShaderModel;
      return;
    }
    if (!DeduceScalar()) return;
    if (row_.action == Action::kMul) return FitProduct();
    if (DeduceShape() && FitArguments()) fit_.result = Instantiate(row_.result, nullptr);
  }

 private:
  uint32_t count() const { return static_cast<uint32_t>(use_.arguments.size()); }
  const Type* Given(uint32_t i) const { return use_.arguments[i]->type; }
  const Pattern& PatternOf(uint32_t i) const { return *patterns_[std::min(i, pattern_count_ - 1)]; }

  bool Fail(Misfit misfit, uint32_t argument = 0) {
    fit_.misfit = misfit;
    fit_.argument = argument;
    return false;
  }

  bool PairArguments() {
    for (const Pattern& pattern : row_.parameters()) {
      if (Applies(pattern, use_.object)) patterns_[pattern_count_++] = &pattern;
    }
    const bool fits =
        count() < pattern_count_
            ? patterns_[count()]->optional
            : count() == pattern_count_ || (pattern_count_ != 0 && PatternOf(count()).repeats);
    return fits || Fail(Misfit::kCount);
  }

  bool CheckTemplateArguments() {
    const std::span<const TemplateArgument> given = use_.template_arguments;
    if (row_.result.of == Of::kPointer) {
      const bool fits =
          (given.size() == 1 || (given.size() == 2 && given[1].is_value)) && !given[0].is_value;
      return fits || Fail(Misfit::kTemplateArguments);
    }
    if (given.empty()) return true;
    const bool is_template =
        row_.result.of == Of::kTemplate || row_.patterns[1].of == Of::kTemplate;
    return (is_template && given.size() == 1 && !given[0].is_value) ||
           Fail(Misfit::kTemplateArguments);
  }

  // The type that a literal has where nothing asks for another.
  Basic Concrete(Basic basic) const {
    if (basic != Basic::kLiteralInt) return basic == Basic::kLiteralFloat ? Basic::kFloat : basic;
    Basic widest = Basic::kInt;
    for (const Expr* argument : use_.arguments) {
      if (argument->type->basic == basic) widest = std::max(widest, DefaultBasic(*argument));
    }
    return widest;
  }

  const Type* Concrete(const Type* type) const {
    if (!type->numeric() || !IsLiteral(type->basic)) return type;
    return program_.types.WithBasic(type, Concrete(type->basic));
  }

  bool DeduceScalar() {
    std::optional<Basic> common;
    uint32_t last = 0;
    for (uint32_t i = 0; i < count(); ++i) {
      const Pattern& pattern = PatternOf(i);
      // A literal that an atomic operation is given takes its sign from where the result goes.
      const bool counts =
          pattern.passing != Passing::kOut ||
          ((row_.generic.domain == Domain::kWord || row_.generic.domain == Domain::kDoubleWord) &&
           common == Basic::kLiteralInt);
      if (pattern.of != Of::kGeneric || !counts) continue;
      if (!Given(i)->numeric()) return Fail(Misfit::kNotNumeric, i);
      common = common ? CommonBasic(*common, Given(i)->basic) : Given(i)->basic;
      last = i;
      if (pattern.passing == Passing::kPlace) break;
    }
    if (!common) return true;
    if (row_.generic.domain == Domain::kBits16 && IsLiteral(*common) &&
        program_.options.enable_16bit_types) {
      common = IsFloat(*common) ? Basic::kFloat16 : Basic::kUint16;
    }
    const std::optional<Basic> nearest = Nearest(row_.generic.domain, Concrete(*common));
    if (!nearest) return Fail(Misfit::kScalar, last);
    basic_ = *nearest;
    return true;
  }

  static const Type* Smaller(const Type* a, const Type* b) {
    if (b->scalar_count() == 1) return a;
    if (a->scalar_count() == 1) return b;
    if (a->Is(TypeKind::kMatrix) && b->Is(TypeKind::kMatrix)) {
      return MatrixType(a->basic, std::min(a->rows, b->rows), std::min(a->count, b->count));
    }
    return b->scalar_count() < a->scalar_count() ? b : a;
  }

  bool DeduceShape() {
    for (uint32_t i = 0; i < count(); ++i) {
      if (PatternOf(i).shape != Shape::kGeneric || PatternOf(i).passing != Passing::kIn) continue;
      if (!Given(i)->numeric()) return Fail(Misfit::kNotNumeric, i);
      shape_ = shape_ == nullptr ? Given(i) : Smaller(shape_, Given(i));
    }
    if (row_.generic.shapes == Shapes::kAny) return true;

    const bool is_matrix = shape_->Is(TypeKind::kMatrix);
    if (row_.generic.shapes == Shapes::kVector) {
      if (shape_->has_rows()) return Fail(Misfit::kShape);
      if (is_matrix) shape_ = VectorType(basic_, shape_->scalar_count());
      return true;
    }
    if (!is_matrix && shape_->scalar_count() != 1) return Fail(Misfit::kShape);
    const bool square = row_.generic.shapes == Shapes::kSquare;
    const uint32_t side = std::min<uint32_t>(shape_->rows, shape_->count);
    shape_ = MatrixType(basic_, square ? side : shape_->rows, square ? side : shape_->count);
    return true;
  }

  const Type* Shaped(Basic basic, const Pattern& pattern) const {
    switch (pattern.shape) {
      case Shape::kScalar: return ScalarType(basic);
      case Shape::kGeneric: return program_.types.WithBasic(shape_, basic);
      case Shape::kTransposed: return MatrixType(basic, shape_->count, shape_->rows);
      case Shape::kVector: return VectorType(basic, pattern.count);
      case Shape::kMatrix: return MatrixType(basic, pattern.count, 7 - pattern.count);
      default: break;
    }
    const core::TextureType texture = DescribeTexture(use_.object->object);
    uint32_t components = texture.coordinate_components();
    if (pattern.shape != Shape::kSpatial) components += texture.arrayed();
    if (pattern.shape == Shape::kLocation) components += texture.has_levels();
    return components == 1 ? ScalarType(basic) : VectorType(basic, components);
  }

  const Type* PointerOfArguments() const {
    const std::span<const TemplateArgument> given = use_.template_arguments;
    const TemplateArgument arguments[] = {{given[0].type},
                                          {ScalarType(Basic::kUint), 0, true, given.back().value}};
    return program_.types.ObjectOf(Object::kBufferPointer, {arguments, given.size()});
  }

  // Null if the pattern depends on the argument, and that does not suit it.
  const Type* Instantiate(const Pattern& pattern, const Type* given) const {
    switch (pattern.of) {
      case Of::kVoid: return VoidType();
      case Of::kFixed: return Shaped(pattern.basic, pattern);
      case Of::kHalf:
        return Shaped(program_.options.enable_16bit_types ? Basic::kFloat16 : Basic::kHalf,
                      pattern);
      case Of::kGeneric: return Shaped(basic_, pattern);
      case Of::kChannel: {
        const Type* element = use_.object->element;
        return Shaped(element->numeric() ? element->basic : Basic::kFloat, pattern);
      }
      case Of::kElement: return use_.object->element;
      case Of::kTemplate:
        if (!use_.template_arguments.empty()) return use_.template_arguments[0].type;
        if (given == nullptr || given == ScalarType(Basic::kLiteralInt))
          return ScalarType(Basic::kUint);
        [[fallthrough]];
      case Of::kArgument: return given->Is(TypeKind::kVoid) ? nullptr : Concrete(given);
      case Of::kAnySampler:
        return given->Is(Object::kSamplerComparisonState)
                   ? given
                   : program_.types.ObjectOf(Object::kSamplerState);
      case Of::kObject: {
        const auto object = static_cast<Object>(pattern.count);
        return given->Is(object) ? given : program_.types.ObjectOf(object);
      }
      case Of::kRay:
        return given->Is(TypeKind::kRecord) &&
                       program_.module.symbols[given->record->name] == "RayDesc"
                   ? given
                   : nullptr;
      case Of::kString: return StringType();
      case Of::kPointer:
        if (given == nullptr) return PointerOfArguments();
        return given->Is(Object::kBufferPointer) ? given : nullptr;
    }
    UMBER_UNREACHABLE();
  }

  bool FitArguments() {
    for (uint32_t i = 0; i < count(); ++i) {
      const Pattern& pattern = PatternOf(i);
      const Type* given = Given(i);
      const Type* type = Instantiate(pattern, given);
      if (pattern.passing == Passing::kPlace && given->scalar_count() == 1) type = given;
      fit_.parameters.push_back({type, pattern.passing, pattern.role});
      if (type == nullptr) return Fail(Misfit::kConversion, i);
      const bool converts = pattern.passing == Passing::kIn    ? Converts(given, type)
                            : pattern.passing == Passing::kOut ? Converts(type, given)
                                                               : type == given;
      if (!converts) return Fail(Misfit::kConversion, i);
      if (pattern.passing != Passing::kIn && !use_.arguments[i]->writable) {
        return Fail(Misfit::kNotWritable, i);
      }
    }
    return true;
  }

  // A vector is a row on the left and a column on the right. The longer inner side is truncated.
  void FitProduct() {
    Types& types = program_.types;
    const Type* left = types.WithBasic(Given(0), basic_);
    const Type* right = types.WithBasic(Given(1), basic_);
    const bool left_is_matrix = left->Is(TypeKind::kMatrix);
    const bool right_is_matrix = right->Is(TypeKind::kMatrix);
    const uint32_t right_rows = right_is_matrix ? right->rows : right->count;
    const uint32_t inner = std::min(left->count, right_rows);
    if (left->Is(TypeKind::kScalar) || (left->scalar_count() == 1 && right_rows != 1)) {
      left = ScalarType(basic_);
      fit_.result = right;
    } else if (right->Is(TypeKind::kScalar) || (right->scalar_count() == 1 && left->count != 1)) {
      right = ScalarType(basic_);
      fit_.result = left;
    } else {
      left = left_is_matrix ? MatrixType(basic_, left->rows, inner) : types.Vector(basic_, inner);
      right =
          right_is_matrix ? MatrixType(basic_, inner, right->count) : types.Vector(basic_, inner);
      if (left_is_matrix) {
        fit_.result = right_is_matrix ? MatrixType(basic_, left->rows, right->count)
                                      : VectorType(basic_, left->rows);
      } else {
        fit_.result = right_is_matrix ? VectorType(basic_, right->count) : ScalarType(basic_);
      }
    }
    fit_.parameters = {{left}, {right}};
  }

  Program& program_;
  const IntrinsicRow& row_;
  const IntrinsicUse& use_;
  Fit& fit_;
  std::array<const Pattern*, IntrinsicRow::kMaxParameters> patterns_ = {};
  uint32_t pattern_count_ = 0;
  Basic basic_ = Basic::kFloat;
  const Type* shape_ = nullptr;
};

}  // namespace

Fit FitRow(Program& program, const IntrinsicRow& row, const IntrinsicUse& use) {
  Fit fit;
  Fitter(program, row, use, fit).Run();
  return fit;
}

}  // namespace umber::hlsl::reader
