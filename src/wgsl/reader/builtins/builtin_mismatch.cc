// Explains a call to a built-in function that no overload takes: the argument at fault in the
// nearest overload, with notes of the nearest few.
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/concat.h"
#include "wgsl/language/type_names.h"
#include "wgsl/reader/builtins/builtin_call.h"
#include "wgsl/reader/builtins/matcher.h"

namespace umber::wgsl::reader {
namespace {

constexpr size_t kMaxCandidates = 3;

// "a, b or c", or "a | b | c".
std::string Join(const std::vector<std::string>& items, std::string_view comma = ", ",
                 std::string_view last = " or ") {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i != 0) text += i + 1 == items.size() ? last : comma;
    text += items[i];
  }
  return text;
}

// How one overload fares against the call.
struct Candidate {
  const Overload* overload;
  uint32_t distance = 0;
  std::optional<uint32_t> fault = {};  // The first argument that does not fit.
  // What the arguments before the fault made of T and N.
  ScalarSet t = 0;
  uint32_t n = 0;
  std::optional<TypeId> texture = {};  // The call's texture, if the overload takes it.
};

class Explainer {
 public:
  Explainer(ExpressionBuilder& builder, const BuiltinCall& call)
      : builder_(builder), call_(call), name_(kBuiltinFunctionNames[call.function]) {}

  void Report();

 private:
  Candidate Try(const Overload& overload) const;
  const Operand* TextureArgument() const;
  void ReportTexture(const Operand& texture);
  void ReportCount(std::span<const Candidate> candidates);
  void ReportArgument(const Candidate& candidate);

  std::string Spell(TypeId type) const { return TypeName(builder_.module(), type); }
  std::vector<std::string> Scalars(ScalarSet set) const;
  std::vector<std::string> Textures(const Overload& overload) const;
  std::string Expected(const Candidate& candidate, Pattern pattern) const;
  std::string Spell(const Candidate& candidate, Pattern pattern) const;
  std::string Signature(const Candidate& candidate) const;

  ExpressionBuilder& builder_;
  const BuiltinCall& call_;
  std::string_view name_;
};

const Operand* Explainer::TextureArgument() const {
  for (const Operand& argument : call_.arguments) {
    if (builder_.types()[argument.type].kind == TypeKind::kTexture) return &argument;
  }
  return nullptr;
}

Candidate Explainer::Try(const Overload& overload) const {
  const auto given = static_cast<uint32_t>(call_.arguments.size());
  const uint32_t shared = std::min<uint32_t>(given, overload.count);

  Candidate candidate{&overload, 2 * (std::max<uint32_t>(given, overload.count) - shared)};
  Binding binding(builder_.types(), overload, kConcreteScalars);
  if (const Operand* texture = TextureArgument()) {
    if (binding.Accept({Form::kTexture}, texture->type)) candidate.texture = texture->type;
  }
  for (uint32_t i = 0; i <= shared; ++i) {
    if (!candidate.fault) {
      candidate.t = binding.t();
      candidate.n = binding.n();
    }
    if (i == shared || binding.Accept(overload.parameters()[i].pattern, call_.arguments[i].type)) {
      continue;
    }
    ++candidate.distance;
    if (!candidate.fault) candidate.fault = i;
  }
  return candidate;
}

// Abstract scalars cannot be written, so they are left out.
std::vector<std::string> Explainer::Scalars(ScalarSet set) const {
  std::vector<std::string> names;
  for (const Scalar scalar :
       {Scalar::kBool, Scalar::kI32, Scalar::kU32, Scalar::kF32, Scalar::kF16}) {
    if ((set & SetOf(scalar)) != 0) names.push_back(Spell(ScalarType(scalar)));
  }
  return names;
}

std::vector<std::string> Explainer::Textures(const Overload& overload) const {
  std::vector<std::string> names;
  for (TextureSet left = overload.textures.set; left != 0; left &= left - 1) {
    const uint32_t bit = std::countr_zero(left);
    const core::TextureType texture{static_cast<TextureClass>(bit / kTextureSetShapes),
                                    static_cast<TextureShape>(bit % kTextureSetShapes)};
    std::string name = Spell(builder_.types().Texture(texture, Scalar::kF32));
    const bool only_f32 = overload.t == SetOf(Scalar::kF32);
    if (!only_f32) name = name.substr(0, name.find('<'));
    names.push_back(std::move(name));
  }
  return names;
}

// What an argument should have been, as the end of a sentence.
std::string Explainer::Expected(const Candidate& candidate, Pattern pattern) const {
  switch (pattern.form) {
    case Form::kTexture: return "a texture";
    case Form::kSampler: return "a 'sampler'";
    case Form::kComparisonSampler: return "a 'sampler_comparison'";
    case Form::kAtomicPointer: return "a pointer to an atomic 'i32' or 'u32'";
    case Form::kWideAtomicPointer: return "a pointer to an atomic 'vec2<u32>'";
    case Form::kRuntimeArrayPointer: return "a pointer to a runtime-sized array";
    case Form::kWorkgroupPointer:
      return "a 'workgroup' pointer to an atomic or a constructible type";
    case Form::kBufferPointer: return "a pointer to a buffer";
    default: break;
  }
  std::vector<std::string> scalars =
      Scalars(pattern.scalars == Pattern::kT ? candidate.t : pattern.scalars);
  const uint32_t components = pattern.form <= Form::kVector4       ? Index(pattern.form) + 1
                              : pattern.form <= Form::kComponentsN ? candidate.n
                                                                   : 0;
  for (std::string& scalar : scalars) {
    scalar =
        components > 1 ? Concat("'vec", components, "<", scalar, ">'") : Concat("'", scalar, "'");
  }
  if (components != 0) return Join(scalars);
  constexpr const char* kShapes[] = {"a vector", "a scalar or vector", "a matrix",
                                     "a square matrix"};
  return Concat(kShapes[Index(pattern.form) - Index(Form::kVectorN)], " of ", Join(scalars));
}

// A parameter's type in a signature. A texture argument settles T and N.
std::string Explainer::Spell(const Candidate& candidate, Pattern pattern) const {
  const bool has_t = pattern.scalars == Pattern::kT;
  const std::string scalar =
      has_t && !candidate.texture
          ? "T"
          : Join(Scalars(has_t ? candidate.t : pattern.scalars), " | ", " | ");
  switch (pattern.form) {
    case Form::kScalar: return scalar;
    case Form::kVectorN: return Concat("vecN<", scalar, ">");
    case Form::kComponentsN:
      if (candidate.texture)
        return candidate.n == 1 ? scalar : Concat("vec", candidate.n, "<", scalar, ">");
      if (candidate.overload->textures.set != 0) return Concat("vecN<", scalar, ">");
      return has_t ? "V" : Concat(scalar, " | vecN<", scalar, ">");
    case Form::kMatrix: return Concat("matCxR<", scalar, ">");
    case Form::kSquareMatrix: return Concat("matCxC<", scalar, ">");
    case Form::kTexture:
      return candidate.texture ? Spell(*candidate.texture)
                               : Join(Textures(*candidate.overload), " | ", " | ");
    case Form::kSampler: return "sampler";
    case Form::kComparisonSampler: return "sampler_comparison";
    case Form::kAtomicPointer: return "ptr<AS, atomic<T>, read_write>";
    case Form::kWideAtomicPointer: return "ptr<storage, atomic<vec2<u32>>, read_write>";
    case Form::kRuntimeArrayPointer: return "ptr<AS, array<E>, AM>";
    case Form::kWorkgroupPointer: return "ptr<workgroup, E>";
    case Form::kBufferPointer: return "ptr<AS, buffer, AM>";
    default: return Concat("vec", Index(pattern.form) + 1, "<", scalar, ">");
  }
}

std::string Explainer::Signature(const Candidate& candidate) const {
  std::vector<std::string> parameters;
  bool uses_v = false;
  bool uses_t = false;
  for (const Parameter& parameter : candidate.overload->parameters()) {
    const std::string type = Spell(candidate, parameter.pattern);
    uses_v |= type == "V";
    uses_t |= type.find('T') != std::string::npos && !candidate.texture;
    parameters.push_back(Concat(parameter.name, ": ", type));
  }
  std::string text = Concat(name_, "(", Join(parameters, ", ", ", "), ")");
  if (uses_v || uses_t) {
    text += Concat(", where ", uses_v ? "V is T or vecN<T>, and " : "", "T is ",
                   Join(Scalars(candidate.overload->t)));
  }
  return text;
}

void Explainer::ReportTexture(const Operand& texture) {
  std::vector<std::string> accepted;
  std::string_view access;
  for (const Overload& overload : kBuiltinOverloads[call_.function]) {
    if (overload.textures.access == Access::kRead) access = ", and storage must be readable";
    if (overload.textures.access == Access::kWrite) access = ", which must be writable";
    for (const std::string& name : Textures(overload)) {
      const std::string quoted = Concat("'", name, "'");
      if (std::ranges::count(accepted, quoted) == 0) accepted.push_back(quoted);
    }
  }
  builder_.diagnostics()
      .Error(texture.span, Concat("'", name_, "' cannot take a ", builder_.Quote(texture.type)))
      .Note({}, Concat("it takes ", Join(accepted), access));
}

void Explainer::ReportCount(std::span<const Candidate> candidates) {
  std::vector<std::string> counts;
  for (uint32_t count = 0; count <= kMaxBuiltinParameters; ++count) {
    const auto takes = [&](const Candidate& one) { return one.overload->count == count; };
    if (std::ranges::any_of(candidates, takes)) counts.push_back(count == 0 ? "no" : Concat(count));
  }
  const std::string expected = Join(counts);
  const std::optional<TypeId> texture = candidates[0].texture;
  builder_.diagnostics().Error(
      call_.span,
      Concat("'", name_, "' takes ", expected, expected == "1" ? " argument" : " arguments",
             texture ? Concat(" with a ", builder_.Quote(*texture)) : "", ", but is given ",
             call_.arguments.size()));
}

void Explainer::ReportArgument(const Candidate& candidate) {
  const Parameter& parameter = candidate.overload->parameters()[*candidate.fault];
  const Operand& argument = call_.arguments[*candidate.fault];
  builder_.diagnostics().Error(
      argument.span,
      Concat("argument '", parameter.name, "' of '", name_, "' must be ",
             Expected(candidate, parameter.pattern), ", but is ", builder_.Quote(argument.type)));
}

void Explainer::Report() {
  const std::span<const Overload> overloads = kBuiltinOverloads[call_.function];
  const Operand* texture = overloads[0].textures.set != 0 ? TextureArgument() : nullptr;
  std::vector<Candidate> candidates;
  for (const Overload& overload : overloads) {
    const Candidate candidate = Try(overload);
    const bool writable = (overload.t & kConcreteScalars) != 0 || overload.t == 0;
    if (writable && (texture == nullptr || candidate.texture)) candidates.push_back(candidate);
  }
  if (candidates.empty()) return ReportTexture(*texture);

  std::ranges::stable_sort(candidates, {}, &Candidate::distance);
  const auto right_count = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
    return candidate.overload->count == call_.arguments.size();
  });
  if (right_count == candidates.end()) {
    ReportCount(candidates);
  } else {
    std::rotate(candidates.begin(), right_count, right_count + 1);
    ReportArgument(candidates[0]);
  }
  if (candidates.size() > kMaxCandidates) candidates.resize(kMaxCandidates);
  for (const Candidate& candidate : candidates) {
    builder_.diagnostics().Note({}, Concat("candidate: ", Signature(candidate)));
  }
}

}  // namespace

void ReportMismatch(ExpressionBuilder& builder, const BuiltinCall& call) {
  Explainer(builder, call).Report();
}

}  // namespace umber::wgsl::reader
