#include "test/text_ir/terms.h"

#include <algorithm>
#include <vector>

#include "core/constant/float16.h"
#include "core/ir/text/syntax.h"

namespace umber::core::text {
namespace {

constexpr uint32_t kMaxDepth = 300;
constexpr uint32_t kMaxComponents = 1024;

// Counts one level of recursion while it lives.
class Nesting {
 public:
  Nesting(uint32_t& depth, Tokens& tokens) : depth_(depth) {
    if (++depth_ > kMaxDepth) tokens.Fail(tokens.Peek(), "less nesting");
  }
  ~Nesting() { --depth_; }

 private:
  uint32_t& depth_;
};

// What a Constant of this scalar would store, if `digits` spell one of its values.
std::optional<uint64_t> ToBits(Scalar scalar, std::string_view digits) {
  const uint32_t spare_bits = 64 - BitWidth(scalar);
  if (IsUnsigned(scalar)) {
    const std::optional<uint64_t> number = ToNumber<uint64_t>(digits);
    return number && *number <= UINT64_MAX >> spare_bits ? number : std::nullopt;
  }
  if (IsSigned(scalar)) {
    const std::optional<int64_t> number = ToNumber<int64_t>(digits);
    if (!number || *number << spare_bits >> spare_bits != *number) return std::nullopt;
    return *number;
  }
  std::optional<double> number = ToNumber<double>(digits);
  if (spare_bits != 0) number = ToNumber<float>(digits);
  if (!number) return std::nullopt;
  return std::bit_cast<uint64_t>(NearestFloat(scalar, *number));
}

bool IsMatrixSize(char c) { return c >= '2' && c <= '4'; }

}  // namespace

void TermParser::Define(std::string_view name, TypeId type) {
  if (!structs_.emplace(name, type).second) tokens_.Fail(name, "a new name");
}

void TermParser::Define(std::string_view name, Value value) {
  auto& table = value.is_local() ? locals_ : values_;
  if (!table.emplace(name, value).second) tokens_.Fail(name, "a new name");
}

TypeId TermParser::ParseType() { return ParseTypeAfter(tokens_.Take()); }

TypeId TermParser::ParseDataType() {
  const std::string_view word = tokens_.Take();
  const TypeId type = ParseTypeAfter(word);
  if (type != kVoid && !IsPointer(type)) return type;
  tokens_.Fail(word, "a type other than void or a pointer");
  return kU32;
}

TypeId TermParser::ParseTypeAfter(std::string_view word) {
  if (const auto found = structs_.find(word); found != structs_.end()) return found->second;
  if (const auto* found = std::ranges::find(kScalars, word); found != std::end(kScalars)) {
    return ScalarType(static_cast<Scalar>(found - kScalars));
  }
  if (word == "sampler") return module_.types.Sampler(/*comparison=*/false);
  if (word == "sampler_comparison") return module_.types.Sampler(/*comparison=*/true);
  if (word == "acceleration_structure") return module_.types.AccelerationStructure();
  if (word == "ray_query") return module_.types.RayQuery();
  if (word == "address") return module_.types.Address();

  const Nesting nesting(depth_, tokens_);
  if (tokens_.Accept("<")) {
    const TypeId type = ParseArguments(word);
    tokens_.Expect(">");
    return type;
  }
  if (word == "buffer") return module_.types.Buffer(0);
  tokens_.Fail(word, "a type or a value");
  return kU32;
}

TypeId TermParser::ParseArguments(std::string_view word) {
  Types& types = module_.types;
  if (word == "array") return ParseArray();
  if (word == "atomic") return types.Atomic(ParseScalar());
  if (word == "ptr") return ParsePointer();
  if (word == "result") return ParseResult();
  if (word == "texture") return ParseTexture();
  if (word == "buffer_handle") {
    const auto kind = tokens_.Choose<BufferKind>(kBufferKinds);
    tokens_.Expect(",");
    return types.BufferHandle(kind, ParseDataType());
  }
  if (word == "spirv") return ParseSpirv();
  if (word == "buffer") {
    return tokens_.Peek().starts_with(kOverrideSigil) ? types.OverrideSizedBuffer(ParseOverride())
                                                      : types.Buffer(tokens_.Number(1));
  }
  if (word.starts_with("vec")) {
    const uint32_t components = ToNumber<uint32_t>(word.substr(3)).value_or(0);
    if (components >= 2 && components <= kMaxComponents)
      return types.Vector(ParseScalar(), components);
  }
  if (word.starts_with("mat") && word.size() == 6 && IsMatrixSize(word[3]) && word[4] == 'x' &&
      IsMatrixSize(word[5])) {
    return ParseMatrix(word[3] - '0', word[5] - '0');
  }
  tokens_.Fail(word, "a type");
  return kU32;
}

Scalar TermParser::ParseScalar() {
  return static_cast<Scalar>(1 + tokens_.Choose<uint32_t>(std::span(kScalars).subspan(1)));
}

OverrideId TermParser::ParseOverride() {
  const Value value = ParseValue(Value::Kind::kOverride, "an override");
  return value ? value.override_id() : OverrideId{};
}

TypeId TermParser::ParseMatrix(uint32_t columns, uint32_t rows) {
  const Scalar scalar = ParseScalar();
  const std::optional<uint32_t> stride = tokens_.NumberAfter("stride");
  if (!stride) return MatrixType(scalar, columns, rows);
  const bool as_columns = tokens_.Accept("as_columns");
  const bool row_major = !as_columns && tokens_.Accept("row_major");
  const TypeId matrix = module_.types.Matrix(scalar, columns, rows, *stride, row_major);
  return as_columns ? module_.types.AsColumns(matrix) : matrix;
}

TypeId TermParser::ParseArray() {
  Types& types = module_.types;
  const TypeId element = ParseDataType();
  uint32_t count = 0;
  if (tokens_.Accept(",")) {
    if (tokens_.Peek().starts_with(kOverrideSigil)) {
      return types.OverrideSizedArray(element, ParseOverride());
    }
    count = tokens_.Number(1);
  }
  const std::optional<uint32_t> stride = tokens_.NumberAfter("stride");
  return stride ? types.Array(element, count, *stride) : types.Array(element, count);
}

TypeId TermParser::ParseTexture() {
  TextureType texture;
  texture.texture_class = tokens_.Choose<TextureClass>(kTextureClasses);
  tokens_.Expect(",");
  texture.shape = tokens_.Choose<TextureShape>(kTextureShapes);
  tokens_.Expect(",");
  const auto scalar = tokens_.Choose<Scalar>(kScalars);
  if (tokens_.Accept(",")) {
    texture.format = tokens_.Choose<TexelFormat>(kTexelFormatNames);
    tokens_.Expect(",");
    texture.access = tokens_.Choose<Access>(kAccesses);
  }
  return module_.types.Texture(texture, scalar);
}

// The opcode, size and alignment, and then operands that each start with their kind.
TypeId TermParser::ParseSpirv() {
  using Kind = SpirvTypeOperand::Kind;
  const uint32_t opcode = tokens_.Number(0);
  const uint32_t size = tokens_.NumberAfter("size").value_or(0);
  const uint32_t align = tokens_.NumberAfter("align").value_or(0);
  std::vector<SpirvTypeOperand> operands;
  while (!tokens_.failed() && tokens_.Accept(",")) {
    if (const std::optional<uint32_t> word = tokens_.NumberAfter("word")) {
      operands.push_back({Kind::kWord, *word});
    } else if (tokens_.Accept("type")) {
      operands.push_back({Kind::kType, Index(ParseDataType())});
    } else {
      operands.push_back(
          {Kind::kConstant, ParseValue(Value::Kind::kConstant, "a constant").index()});
    }
  }
  return module_.types.AddSpirv(opcode, operands, size, align);
}

TypeId TermParser::ParsePointer() {
  const auto space =
      static_cast<Space>(1 + tokens_.Choose<uint32_t>(std::span(kSpaces).subspan(1)));
  tokens_.Expect(",");
  const TypeId pointee = ParseDataType();
  const auto access = tokens_.Accept(",") ? tokens_.Choose<Access>(kAccesses) : Access::kReadWrite;
  return PointerType(space, pointee, access);
}

TypeId TermParser::ParseResult() {
  const auto result =
      static_cast<ResultStruct>(1 + tokens_.Choose<uint32_t>(std::span(kResultStructs).subspan(1)));
  tokens_.Expect(",");
  const std::string_view word = tokens_.Peek();
  const TypeId operand = ParseType();
  if (module_.types[operand].scalar_or_vector()) {
    return module_.types.Result(result, operand, module_.symbols);
  }
  tokens_.Fail(word, "a scalar or a vector");
  return kU32;
}

Value TermParser::ParseValue() {
  const std::string_view word = tokens_.Take();
  if (word == kAbsent) return {};
  const auto& table = word.starts_with(kLocalSigil) ? locals_ : values_;
  if (const auto found = table.find(word); found != table.end()) return found->second;
  if (const std::optional<uint32_t> number = ToNumber<uint32_t>(word)) {
    if (*number >> Value::kIndexBits == 0) return Value::Literal(*number);
  }
  if (const std::optional<ConstId> scalar = ToScalarConstant(word)) return *scalar;
  return ParseComposite(word);
}

Value TermParser::ParseValue(Value::Kind kind, std::string_view what) {
  const std::string_view word = tokens_.Peek();
  const Value value = ParseValue();
  if (value.kind() == kind) return value;
  tokens_.Fail(word, what);
  return {};
}

std::optional<ConstId> TermParser::ToScalarConstant(std::string_view word) {
  if (word == "true" || word == "false") return Constants::Bool(word == "true");
  for (uint32_t i = 0; i < kScalarCount; ++i) {
    const std::string_view suffix = kScalarSuffixes[i];
    if (suffix.empty() || !word.ends_with(suffix)) continue;
    const auto scalar = static_cast<Scalar>(i);
    if (const auto bits = ToBits(scalar, word.substr(0, word.size() - suffix.size()))) {
      return module_.constants.FromBits(scalar, *bits);
    }
  }
  return std::nullopt;
}

// `T()` is zero, `T(x)` repeats one element, and otherwise each is listed.
ConstId TermParser::ParseComposite(std::string_view word) {
  const TypeId type = ParseTypeAfter(word);
  const Type info = module_.types[type];
  const Nesting nesting(depth_, tokens_);
  if (!info.constructible() || info.depth > kMaxDepth || info.kind == TypeKind::kScalar) {
    tokens_.Fail(word, "a composite type that has values");
  }
  std::vector<ConstId> elements;
  tokens_.Expect("(");
  while (!tokens_.failed() && !tokens_.Accept(")")) {
    if (!elements.empty()) tokens_.Expect(",");
    const Value element = ParseValue(Value::Kind::kConstant, "a constant");
    if (element) elements.push_back(element.constant());
  }
  if (tokens_.failed()) return ConstId::kFalse;
  if (elements.empty()) return module_.constants.Zero(type);

  bool fits = elements.size() == info.count || (elements.size() == 1 && info.count != 0);
  const size_t checked = info.kind == TypeKind::kStruct ? info.count : elements.size();
  for (uint32_t i = 0; fits && i < checked; ++i) {
    fits = module_.constants.TypeOf(elements[i % elements.size()]) == module_.types.Part(type, i);
  }
  if (fits) return module_.constants.Composite(type, elements);
  tokens_.Fail(word, "elements that match this type");
  return ConstId::kFalse;
}

}  // namespace umber::core::text
