// The types that each operation takes and gives.
#include <array>

#include "core/ir/validator.h"

namespace umber::core {
namespace {

// Sets of scalars.
enum Domain : uint8_t {
  kBools = 1 << 0,
  kSigned = 1 << 1,
  kUnsigned = 1 << 2,
  kFloats = 1 << 3,
  kIntegers = kSigned | kUnsigned,
  kNumbers = kIntegers | kFloats,
  kBits = kBools | kIntegers,
  kScalars = kBools | kNumbers,
};

constexpr uint8_t DomainOf(Scalar scalar) {
  if (IsFloat(scalar)) return kFloats;
  return IsSigned(scalar) ? kSigned : IsUnsigned(scalar) ? kUnsigned : kBools;
}

// An instruction, and the questions that rules ask about it.
struct Subject : Instruction {
  const Module& module;
  const Function& function;

  size_t count() const { return operands.size(); }
  // The type of an operand. Void if there is no such operand, or it is no value.
  TypeId operator[](size_t i) const {
    return i < count() ? module.TypeOf(function.body, operands[i]) : kVoid;
  }
  Type Info(TypeId id) const { return module.types[id]; }
  bool Is(TypeId id, TypeKind kind) const { return Info(id).kind == kind; }
  bool PointsTo(TypeId id, TypeKind kind) const { return IsPointer(id) && Is(Pointee(id), kind); }
  bool IsLiteralBelow(size_t i, size_t end) const {
    return operands[i].kind() == Value::Kind::kLiteral && operands[i].literal() < end;
  }

  uint32_t Components(TypeId id) const { return Is(id, TypeKind::kVector) ? Info(id).count : 1; }
  TypeId Component(TypeId id) const { return ScalarType(Info(id).scalar); }
  // Whether it is a scalar or a vector of the domain.
  bool In(TypeId id, uint8_t domain) const {
    return Info(id).scalar_or_vector() && (DomainOf(Info(id).scalar) & domain) != 0;
  }
  bool In(TypeId id, uint8_t domain, uint32_t components) const {
    return In(id, domain) && Components(id) == components;
  }
  // Whether the first `n` operands all have type `id`.
  bool FirstAre(size_t n, TypeId id) const {
    for (size_t i = 0; i < n; ++i) {
      if ((*this)[i] != id) return false;
    }
    return true;
  }
};

using S = const Subject&;

bool IsIndex(TypeId type) { return type == kI32 || type == kU32; }

template <TypeId kResult, TypeId kOperands = kVoid>
bool Fixed(S s) {
  return s.type == kResult && s.FirstAre(s.count(), kOperands);
}

template <uint8_t kDomain>
bool ComponentWise(S s) {
  return s.In(s.type, kDomain) && s.FirstAre(s.count(), s.type);
}

template <uint8_t kDomain>
bool Compares(S s) {
  return s.In(s[0], kDomain) && s[1] == s[0] && s.In(s.type, kBools, s.Components(s[0]));
}

template <uint8_t kDomain>
bool Reduces(S s) {
  return s.In(s[0], kDomain) && s.FirstAre(s.count(), s[0]) && s.type == s.Component(s[0]);
}

template <uint8_t kFrom, uint8_t kTo>
bool Converts(S s) {
  return s.In(s[0], kFrom) && s.In(s.type, kTo, s.Components(s[0]));
}

bool Shifts(S s) {
  return s.In(s.type, kIntegers) && s[0] == s.type && s.Component(s[1]) == kU32 &&
         s.In(s[1], kUnsigned, s.Components(s.type));
}

bool BitField(S s) {
  const size_t values = s.count() - 2;
  return s.In(s.type, kIntegers) && s.FirstAre(values, s.type) && s[values] == kU32 &&
         s[values + 1] == kU32;
}

bool Shuffles(S s) { return s.In(s.type, kScalars) && s[0] == s.type && IsIndex(s[1]); }

bool IsResult(S s, ResultStruct result, TypeId first) {
  return s.Is(s.type, TypeKind::kStruct) && s.module.types.StructOf(s.type).result == result &&
         s.module.types.Part(s.type, 0) == first;
}

template <ResultStruct kResult>
bool Splits(S s) {
  return s.In(s[0], kFloats) && IsResult(s, kResult, s[0]);
}

bool Returns(S s) {
  const TypeId wanted = s.function.return_type;
  return s.type == kVoid && s.count() == (wanted == kVoid ? 0 : 1) && s[0] == wanted;
}

bool Calls(S s) {
  if (s.count() == 0 || s.operands[0].kind() != Value::Kind::kFunction) return false;
  const Function& callee = s.module.functions[s.callee()];
  if (s.type != callee.return_type || s.count() != callee.parameter_count() + 1) return false;
  for (uint32_t i = 1; i < s.count(); ++i) {
    if (s[i] != callee.body.type(i - 1)) return false;
  }
  return true;
}

bool Stores(S s) { return s.type == kVoid && CanWrite(AccessOf(s[0])) && s[1] == Pointee(s[0]); }

bool Loads(S s) {
  return CanRead(AccessOf(s[0])) && s.type == Pointee(s[0]) &&
         (!s.Info(s.type).Has(kRuntimeSized | kNoValue) || SpaceOf(s[0]) == Space::kHandle);
}

bool Declares(S s) {
  return SpaceOf(s.type) == Space::kFunction && s.count() <= 1 &&
         s.FirstAre(s.count(), Pointee(s.type));
}

bool HasParts(const Type& type) {
  return type.kind >= TypeKind::kVector && type.kind <= TypeKind::kStruct;
}

bool Accesses(S s) {
  if (!IsPointer(s[0]) || s.count() < 2) return false;
  TypeId part = Pointee(s[0]);
  for (size_t i = 1; i < s.count(); ++i) {
    if (!HasParts(s.Info(part)) || !IsIndex(s[i])) return false;
    uint64_t member = 0;
    if (s.Is(part, TypeKind::kStruct)) {
      if (!s.operands[i].is_constant()) return false;
      member = s.module.constants[s.operands[i].constant()].bits;
      if (member >= s.Info(part).count) return false;
    }
    part = s.module.types.Part(part, static_cast<uint32_t>(member));
  }
  return s.type == WithPointee(s[0], part);
}

bool MeasuresArray(S s) {
  return s.type == kU32 && s.PointsTo(s[0], TypeKind::kArray) &&
         s.Info(Pointee(s[0])).Has(kRuntimeSized);
}

bool Views(S s) {
  return s.PointsTo(s[0], TypeKind::kBuffer) && SpaceOf(s.type) == SpaceOf(s[0]) &&
         (s.count() < 2 || IsIndex(s[1])) && (s.count() < 3 || IsIndex(s[2]));
}

bool Constructs(S s) {
  const Type type = s.Info(s.type);
  if (!HasParts(type)) return false;
  if (type.kind == TypeKind::kVector) {
    uint32_t components = 0;
    for (size_t i = 0; i < s.count(); ++i) {
      if (!s.In(s[i], kScalars) || s.Component(s[i]) != type.element) return false;
      components += s.Components(s[i]);
    }
    return components == type.count;
  }
  if (s.count() != type.count) return false;
  for (uint32_t i = 0; i < s.count(); ++i) {
    if (s[i] != s.module.types.Part(s.type, i)) return false;
  }
  return true;
}

bool Extracts(S s) {
  TypeId part = s[0];
  for (size_t i = 1; i < s.count(); ++i) {
    if (!HasParts(s.Info(part)) || !s.IsLiteralBelow(i, s.Info(part).count)) return false;
    part = s.module.types.Part(part, s.operands[i].literal());
  }
  return s.count() >= 2 && s.type == part;
}

bool Indexes(S s) {
  return HasParts(s.Info(s[0])) && !s.Is(s[0], TypeKind::kStruct) && IsIndex(s[1]) &&
         s.type == s.Info(s[0]).element;
}

bool Swizzles(S s) {
  for (size_t i = 1; i < s.count(); ++i) {
    if (!s.IsLiteralBelow(i, s.Components(s[0]))) return false;
  }
  return s.Is(s[0], TypeKind::kVector) && s.Is(s.type, TypeKind::kVector) &&
         s.Component(s.type) == s.Component(s[0]) && s.Components(s.type) == s.count() - 1;
}

bool Inserts(S s) {
  return s.Is(s.type, TypeKind::kVector) && s[0] == s.type && s[1] == s.Component(s.type) &&
         s.IsLiteralBelow(2, s.Components(s.type));
}

bool ShufflesVectors(S s) {
  if (!s.Is(s.type, TypeKind::kVector) || s.Components(s.type) + 2 != s.count()) return false;
  for (size_t i = 0; i < s.count(); ++i) {
    const bool fits =
        i < 2 ? s.Is(s[i], TypeKind::kVector) && s.Component(s[i]) == s.Component(s.type)
              : s.IsLiteralBelow(i, s.Components(s[0]) + s.Components(s[1]));
    if (!fits) return false;
  }
  return true;
}

bool Selects(S s) {
  return s.In(s.type, kScalars) && s.In(s[0], kBools, s.Components(s.type)) && s[1] == s.type &&
         s[2] == s.type;
}

bool Bitcasts(S s) {
  return s.In(s[0], kNumbers) && s.In(s.type, kNumbers) && s.Info(s[0]).size == s.Info(s.type).size;
}

// Looks no deeper than a struct's member count, since members can nest to an exponential size.
bool CopiesLogically(S s) {
  Type from = s.Info(s[0]);
  Type to = s.Info(s.type);
  for (; HasParts(from); from = s.Info(from.element), to = s.Info(to.element)) {
    if (from.kind != to.kind || from.count != to.count || from.scalar != to.scalar) return false;
  }
  return HasParts(s.Info(s[0]));
}

// Of a matrix, or of a vector seen as one column. Zero for any other type.
struct Shape {
  uint32_t columns = 0;
  uint32_t rows = 0;

  Shape Transposed() const { return {rows, columns}; }
  friend bool operator==(Shape, Shape) = default;
};

Shape ShapeOf(S s, TypeId id) {
  const Type type = s.Info(id);
  if (type.kind == TypeKind::kMatrix) return {type.count, s.Components(type.element)};
  return type.kind == TypeKind::kVector ? Shape{1, type.count} : Shape{};
}

bool IsMatrix(S s, TypeId id) { return s.Is(id, TypeKind::kMatrix); }

bool Scales(S s) {
  return ShapeOf(s, s.type).rows != 0 && s[0] == s.type && s[1] == s.Component(s.type) &&
         s.In(s[1], kFloats);
}

bool Multiplies(S s) {
  if (!IsMatrix(s, s[0]) && !IsMatrix(s, s[1])) return false;
  // A vector on the left is a row, and so is the product.
  const bool is_row = !IsMatrix(s, s[0]);
  const Shape left = is_row ? ShapeOf(s, s[0]).Transposed() : ShapeOf(s, s[0]);
  const Shape right = ShapeOf(s, s[1]);
  const Shape product = is_row ? ShapeOf(s, s.type).Transposed() : ShapeOf(s, s.type);
  return left.columns == right.rows && product == Shape{right.columns, left.rows} &&
         s.Component(s[0]) == s.Component(s.type) && s.Component(s[1]) == s.Component(s.type);
}

bool Transposes(S s) {
  return IsMatrix(s, s[0]) && ShapeOf(s, s.type) == ShapeOf(s, s[0]).Transposed() &&
         s.Component(s.type) == s.Component(s[0]);
}

bool TakesDeterminant(S s) {
  return IsMatrix(s, s[0]) && ShapeOf(s, s[0]) == ShapeOf(s, s[0]).Transposed() &&
         s.type == s.Component(s[0]);
}

bool Atomic(S s) {
  const TypeId held = s.Component(Pointee(s[0]));
  if (!s.PointsTo(s[0], TypeKind::kAtomic) && !s.PointsTo(s[0], TypeKind::kScalar)) return false;
  const TypeId scalar = s.count() > 1 ? s[1] : held;
  const bool differs_in_sign = s.In(scalar, kIntegers, 1) && s.In(held, kIntegers) &&
                               s.Info(scalar).size == s.Info(held).size;
  const bool spans_words = held == kU32 && SpaceOf(s[0]) == Space::kStorage &&
                           s.In(scalar, kIntegers, 1) && s.Info(scalar).size == 8;
  if (scalar != held && !differs_in_sign && !spans_words) return false;
  if (s.op == Op::kAtomicCompareExchange) {
    return s[2] == scalar && IsResult(s, ResultStruct::kCompareExchange, scalar);
  }
  return s.type == (s.op == Op::kAtomicStore ? kVoid : scalar);
}

bool LoadsUniformly(S s) {
  const bool is_atomic = s.PointsTo(s[0], TypeKind::kAtomic);
  return SpaceOf(s[0]) == Space::kWorkgroup &&
         s.type == (is_atomic ? s.Component(Pointee(s[0])) : Pointee(s[0]));
}

// The type of the four channels that a texture holds.
TypeId TexelType(const Type& type) {
  const TextureType texture = type.texture();
  if (texture.format != TexelFormat::kUnknown) return VectorType(ChannelScalar(texture.format), 4);
  const bool is_float = texture.texture_class == TextureClass::kDepth ||
                        texture.texture_class == TextureClass::kExternal;
  return is_float ? kVec4F : VectorType(type.scalar, 4);
}

bool QueriesLevel(Op op) { return op == Op::kTextureLevel || op == Op::kTextureLevelUnclamped; }

constexpr Features kReadsTexel =
    Features::With(ops::kSamples) | Features{Op::kTextureLoad, Op::kTextureLoadGuarded};
constexpr Features kHasCoordinates = kReadsTexel | Features{Op::kTexelPointer, Op::kTextureStore};
constexpr Features kCounts = {Op::kTextureNumLayers, Op::kTextureNumLevels, Op::kTextureNumSamples};

TypeId TextureResult(S s, const Type& type) {
  if (s.op == Op::kTextureStore) return kVoid;
  if (s.op == Op::kTexelPointer) return PointerType(Space::kTexel, ScalarType(type.scalar));
  if (s.op == Op::kTextureSamplePosition) return kVec2F;
  if (kCounts.Has(s.op)) return kU32;
  if (s.op == Op::kTextureDimensions || s.op == Op::kTextureDimensionsGuarded) {
    return VectorType(Scalar::kU32, type.texture().size_components());
  }
  const bool is_depth =
      type.texture().texture_class == TextureClass::kDepth || s.slot(TextureSlot::kDepthReference);
  return (is_depth && s.op != Op::kTextureGather) || QueriesLevel(s.op) ? kF32 : TexelType(type);
}

bool NeedsSlot(Op op, TextureType texture, TextureSlot slot) {
  switch (slot) {
    case TextureSlot::kSampler:
      return Is(op, ops::kSamples) && texture.texture_class != TextureClass::kCombined;
    case TextureSlot::kCoordinates: return kHasCoordinates.Has(op) && !texture.subpass();
    case TextureSlot::kSampleIndex:
      return (kHasCoordinates.Has(op) || op == Op::kTextureSamplePosition) &&
             texture.multisampled();
    case TextureSlot::kTexel: return op == Op::kTextureStore;
    default: return false;
  }
}

// Whether a slot that is filled may be, and holds the right type.
bool SlotFits(S s, const Type& type, TextureSlot slot) {
  const TypeId given = s[Index(slot)];
  const uint32_t components = type.texture().coordinate_components();
  const bool has_layer =
      type.texture().arrayed() && kHasCoordinates.Has(s.op) && !QueriesLevel(s.op);
  const bool sampled = Is(s.op, ops::kSamples);
  // A combined texture may still be given another sampler.
  const bool needed =
      slot == TextureSlot::kSampler ? sampled : NeedsSlot(s.op, type.texture(), slot);
  switch (slot) {
    case TextureSlot::kTexture: return true;
    case TextureSlot::kSampler:
      if (s.Is(given, TypeKind::kSampler)) return needed && !s.slot(TextureSlot::kDepthReference);
      return needed && s.Is(given, TypeKind::kComparisonSampler) &&
             (s.slot(TextureSlot::kDepthReference) || QueriesLevel(s.op));
    case TextureSlot::kCoordinates: {
      const uint32_t all = components + (has_layer && !s.slot(TextureSlot::kArrayIndex));
      return needed &&
             (sampled ? given == VectorType(Scalar::kF32, all) : s.In(given, kIntegers, all));
    }
    case TextureSlot::kArrayIndex: return has_layer && IsIndex(given);
    case TextureSlot::kSampleIndex: return needed && IsIndex(given);
    case TextureSlot::kLevel: return sampled ? given == kF32 : IsIndex(given);
    case TextureSlot::kBias:
    case TextureSlot::kMinLevel:
    case TextureSlot::kDepthReference: return sampled && given == kF32;
    case TextureSlot::kDdx:
    case TextureSlot::kDdy: return sampled && given == VectorType(Scalar::kF32, components);
    case TextureSlot::kOffset:
      if (!s.Is(given, TypeKind::kArray)) return s.In(given, kSigned, components);
      return s.op == Op::kTextureGather && s.slot(slot).is_constant() && s.Info(given).count == 4 &&
             s.In(s.Info(given).element, kSigned, components);
    case TextureSlot::kComponent:
      return s.op == Op::kTextureGather && s.slot(slot).is_constant() && IsIndex(given);
    case TextureSlot::kTexel: return needed && given == TexelType(type);
  }
  UMBER_UNREACHABLE();
}

bool UsesTexture(S s) {
  const Type type = s.Info(s[Index(TextureSlot::kTexture)]);
  if (type.kind != TypeKind::kTexture) return false;
  for (uint8_t i = 0; i < kTextureSlotCount; ++i) {
    const auto slot = static_cast<TextureSlot>(i);
    const bool fits =
        s.slot(slot) ? SlotFits(s, type, slot) : !NeedsSlot(s.op, type.texture(), slot);
    if (!fits) return false;
  }
  const TypeId result = TextureResult(s, type);
  return s.type == result || (kReadsTexel.Has(s.op) && IsResult(s, ResultStruct::kSparse, result));
}

bool StartsWithLiteral(S s) { return s.count() > 0 && s.IsLiteralBelow(0, UINT32_MAX); }

bool Dereferences(S s) {
  return s.Is(s[0], TypeKind::kAddress) && s.IsLiteralBelow(1, UINT32_MAX) &&
         SpaceOf(s.type) == Space::kDevice;
}

bool ConvertsAddress(S s) {
  const bool from_address = s.Is(s[0], TypeKind::kAddress);
  return (from_address ? s.type : s[0]) == ScalarType(Scalar::kU64) &&
         (from_address || s.Is(s.type, TypeKind::kAddress));
}

// Whether an acceleration structure and a ray are the operands from `first` on.
bool HasRay(S s, size_t first) {
  constexpr TypeId kRay[] = {kU32, kU32, kVec3F, kF32, kVec3F, kF32};
  for (size_t i = 0; i < std::size(kRay); ++i) {
    if (s[first + 1 + i] != kRay[i]) return false;
  }
  return s.Is(s[first], TypeKind::kAccelerationStructure);
}

bool UsesRayQuery(S s) {
  if (!s.PointsTo(s[0], TypeKind::kRayQuery)) return false;
  switch (s.op) {
    case Op::kRayQueryStart: return HasRay(s, 1);
    case Op::kRayQueryProceed: return s.type == kBool;
    case Op::kRayQueryCommitProcedural: return s[1] == kF32;
    case Op::kRayQueryGet:
      return s.IsLiteralBelow(1, Index(RayProperty::kWorldToObject) + 1) && s.IsLiteralBelow(2, 2);
    default: return s.type == kVoid;
  }
}

struct Rule {
  Features ops;
  bool (*holds)(S);
  const char* statement;
};

using enum Op;

// The first row that lists an opcode is its rule.
constexpr Rule kRules[] = {
    {{kIf, kWhile, kBreakIf}, Fixed<kVoid, kBool>, "it needs a bool"},
    {{kYield}, [](S s) { return s.type == kVoid && s[0] != kVoid; }, "it needs a value"},
    {{kEndIf}, [](S s) { return !IsPointer(s.type); }, "it cannot give a pointer"},
    {{kSwitch},
     [](S s) { return s.type == kVoid && s.In(s[0], kIntegers, 1); },
     "it needs an integer"},
    {{kLoop},
     [](S s) {
       return s.type == kVoid && s.count() <= 1 &&
              (s.count() == 0 || (s.Has(kPreferFlat) && s.IsLiteralBelow(0, SIZE_MAX)));
     },
     "only one that prefers to be flat may have a literal count"},
    {{kReturn}, Returns, "it needs a value of the function's return type, if there is one"},
    {{kCall}, Calls, "it must match its callee's signature"},
    {Features::With(Effect::kControl) | Features{kDiscard, kDemote, kStorageBarrier,
                                                 kTextureBarrier, kWorkgroupBarrier, kIgnoreHit,
                                                 kAcceptHit, kDebugBreak},
     [](S s) { return s.type == kVoid; }, "it has no result"},

    {{kParam}, [](S s) { return s.type != kVoid; }, "it needs a type"},
    {{kStore}, Stores, "it needs a writable pointer, and a value of the pointee's type"},
    {{kVar}, Declares, "it gives a function pointer, to its initial value's type"},
    {{kLoad}, Loads, "it needs a readable pointer to its type, which has a size"},
    {{kAccess, kAccessGuarded}, Accesses, "its integer indices must lead to its pointer type"},
    {{kArrayLength}, MeasuresArray, "it takes a pointer to a runtime-sized array, and gives u32"},
    {{kBufferView, kBufferArrayView, kBufferNarrow},
     Views,
     "it takes a pointer to a buffer and integers, and gives a pointer in the same space"},
    {{kBufferLength},
     [](S s) { return s.type == kU32 && s.PointsTo(s[0], TypeKind::kBuffer); },
     "it takes a pointer to a buffer, and gives u32"},
    {{kDereference}, Dereferences, "it takes an address and a literal, and gives a device pointer"},
    {{kBufferContents},
     [](S s) {
       return s.Is(s[0], TypeKind::kBufferHandle) && s.type == s.Info(s[0]).contents_pointer();
     },
     "it takes a buffer handle, and gives a pointer to its contents"},
    {{kBufferCounter},
     [](S s) { return s.Is(s[0], TypeKind::kBufferHandle) && s.type == kCounterPointer; },
     "it takes a buffer handle, and gives a storage pointer to an i32"},
    {{kOverrideValue, kSpecConstant},
     [](S s) { return s.operand().is_override() && s[0] == s.type; },
     "it needs an override of its type"},
    {{kBuiltinInput},
     [](S s) { return s.type != kVoid && s.IsLiteralBelow(0, std::size(kBuiltinNames)); },
     "it needs a type, and a literal that names a built-in"},

    {{kLet},
     [](S s) { return s[0] == s.type && !s.Info(s.type).Has(kNoValue); },
     "it needs a value of its type, and no pointer"},
    {{kConstruct}, Constructs, "its operands must be its type's parts"},
    {{kSplat},
     [](S s) { return s.Is(s.type, TypeKind::kVector) && s[0] == s.Component(s.type); },
     "it makes a vector from its scalar"},
    {{kExtract}, Extracts, "its literal indices must lead to its type"},
    {{kIndex, kIndexGuarded}, Indexes, "it needs a composite of its type, and an integer"},
    {{kSwizzle}, Swizzles, "it needs a vector, and a literal in range for each component it gives"},
    {{kInsert}, Inserts, "it needs a vector of its type, a scalar, and a literal in range"},
    {{kShuffle},
     ShufflesVectors,
     "it needs two vectors, and a literal in range for each component"},
    {{kSelect}, Selects, "it needs a bool for each component, and two values of its type"},
    {{kConvert}, Converts<kScalars, kScalars>, "it must keep the number of components"},
    {{kConvertGuarded}, Converts<kFloats, kIntegers>, "it takes floats, and gives integers"},
    {{kConvertAddress}, ConvertsAddress, "it goes between an address and a u64"},
    {{kBitcast}, Bitcasts, "it needs numbers of the same total size"},
    {{kCopyLogical}, CopiesLogically, "its types must differ only in layout"},

    {{kShl, kShr, kShlGuarded, kShrGuarded},
     Shifts,
     "it needs integers, and a u32 for each component"},
    {{kEqual, kNotEqual}, Compares<kScalars>, "it takes two equal types, and gives bools"},
    {{kLess, kLessEqual, kGreater, kGreaterEqual},
     Compares<kNumbers>,
     "it takes numbers of one type, and gives bools"},
    {{kScale}, Scales, "it needs a float vector or matrix of its type, and its scalar"},
    {{kMatrixMul}, Multiplies, "the shapes or scalars do not agree"},
    {{kMatrixAdd, kMatrixSub},
     [](S s) { return IsMatrix(s, s.type) && s.FirstAre(2, s.type); },
     "it needs matrices of its type"},
    {{kMatrixConvert},
     [](S s) { return IsMatrix(s, s.type) && ShapeOf(s, s[0]) == ShapeOf(s, s.type); },
     "it needs a matrix of its shape"},
    {{kTranspose}, Transposes, "it needs a matrix of the transposed shape"},
    {{kDeterminant}, TakesDeterminant, "it takes a square matrix, and gives its scalar"},

    {{kAll, Op::kAny}, Reduces<kBools>, "it takes bools, and gives one"},
    {{kDot}, Reduces<kNumbers>, "it takes numbers of one type, and gives their scalar"},
    {{kDistance, kLength}, Reduces<kFloats>, "it takes floats of one type, and gives their scalar"},
    {{kIsInf, kIsNan}, Converts<kFloats, kBools>, "it takes floats, and gives bools"},
    {{kFrexp}, Splits<ResultStruct::kFrexp>, "it takes floats, and gives their frexp result"},
    {{kModf}, Splits<ResultStruct::kModf>, "it takes floats, and gives their modf result"},
    {{kLdexp},
     [](S s) {
       return s.In(s.type, kFloats) && s[0] == s.type && s.In(s[1], kSigned, s.Components(s.type));
     },
     "it needs floats of its type, and a signed integer for each component"},
    {{kRefract},
     [](S s) {
       return s.In(s.type, kFloats) && s.FirstAre(2, s.type) && s[2] == s.Component(s.type);
     },
     "it needs two float vectors of its type, and their scalar"},

    {{kExtractBits, kExtractBitsGuarded, kInsertBits, kInsertBitsGuarded},
     BitField,
     "it needs integers of its type, and two u32"},
    {{kDot4I8Packed}, Fixed<kI32, kU32>, "it takes u32, and gives i32"},
    {{kDot4U8Packed}, Fixed<kU32, kU32>, "it takes u32, and gives u32"},
    {{kPack2x16Float, kPack2x16Snorm, kPack2x16Unorm},
     Fixed<kU32, kVec2F>,
     "it takes vec2<f32>, and gives u32"},
    {{kPack4x8Snorm, kPack4x8Unorm}, Fixed<kU32, kVec4F>, "it takes vec4<f32>, and gives u32"},
    {{kPack4xI8, kPack4xI8Clamp}, Fixed<kU32, kVec4I>, "it takes vec4<i32>, and gives u32"},
    {{kPack4xU8, kPack4xU8Clamp}, Fixed<kU32, kVec4U>, "it takes vec4<u32>, and gives u32"},
    {{kUnpack2x16Float, kUnpack2x16Snorm, kUnpack2x16Unorm},
     Fixed<kVec2F, kU32>,
     "it takes u32, and gives vec2<f32>"},
    {{kUnpack4x8Snorm, kUnpack4x8Unorm}, Fixed<kVec4F, kU32>, "it takes u32, and gives vec4<f32>"},
    {{kUnpack4xI8}, Fixed<kVec4I, kU32>, "it takes u32, and gives vec4<i32>"},
    {{kUnpack4xU8}, Fixed<kVec4U, kU32>, "it takes u32, and gives vec4<u32>"},

    {Features::With(ops::kTexture), UsesTexture, "its slots and its type must suit the texture"},
    {Features::With(ops::kAtomic), Atomic,
     "it needs a pointer to an atomic or a number, and works in a scalar of that size"},
    {{kWorkgroupUniformLoad}, LoadsUniformly, "it needs a workgroup pointer to its type"},

    {{kSubgroupAll, kSubgroupAny, kSubgroupElect}, Fixed<kBool, kBool>, "it works on one bool"},
    {{kSubgroupAllEqual},
     [](S s) { return s.In(s[0], kScalars, 1) && s.type == kBool; },
     "it takes a scalar, and gives a bool"},
    {{kSubgroupCountBits, kSubgroupExclusiveCountBits},
     Fixed<kU32, kBool>,
     "it takes a bool, and gives u32"},
    {{kSubgroupMatch},
     [](S s) { return s.In(s[0], kScalars) && s.type == kVec4U; },
     "it takes a scalar or a vector, and gives vec4<u32>"},
    {Features::With(ops::kPartitioned),
     [](S s) { return s.In(s.type, kNumbers) && s[0] == s.type && s[1] == kVec4U; },
     "it needs numbers of its type, and a vec4<u32>"},
    {Features{kSubgroupBroadcastFirst, kQuadSwapDiagonal, kQuadSwapX, kQuadSwapY},
     ComponentWise<kScalars>, "it needs a value of its type"},
    {{kSubgroupBallot}, Fixed<kVec4U, kBool>, "it takes a bool, and gives vec4<u32>"},
    {Features{kSubgroupBroadcast, kSubgroupShuffle, kSubgroupShuffleDown, kSubgroupShuffleUp,
              kSubgroupShuffleXor, kQuadBroadcast},
     Shuffles, "it needs a value of its type, and an integer"},

    {Features{kEmitVertex, kEndPrimitive, kPatchBarrier, kSetMeshOutputs, kBeginInterlock,
              kEndInterlock},
     Fixed<kVoid, kU32>, "it takes u32, and has no result"},
    {{kDispatchMesh},
     [](S s) { return s.FirstAre(3, kU32) && SpaceOf(s[3]) == Space::kTaskPayload; },
     "it needs three u32, and a pointer to a task payload"},
    {{kIsResident}, Fixed<kBool, kU32>, "it takes u32, and gives a bool"},
    {{kIsHelper}, Fixed<kBool>, "it gives a bool"},
    {Features::With(ops::kAttribute),
     [](S s) { return s[0] == s.type && (s.count() == 1 || s.In(s[1], kIntegers)); },
     "it needs a value of its type, and integers that say where"},
    {Features::With(ops::kRayQuery), UsesRayQuery,
     "it needs a pointer to a ray query, and the operands that it names"},
    {{kTraceRay},
     [](S s) { return HasRay(s, 0) && IsPointer(s[10]); },
     "it needs an acceleration structure, a ray and a payload"},
    {{kCallShader},
     [](S s) { return s[0] == kU32 && IsPointer(s[1]); },
     "it needs a u32 and a payload"},
    {{kReportHit},
     [](S s) { return s[0] == kF32 && s[1] == kU32 && s.type == kBool; },
     "it takes f32 and u32, and gives a bool"},
    {{kBarrier, kPrint, kSpirv}, StartsWithLiteral, "it starts with a literal"},

    {{kNot, kAnd, kOr, kXor}, ComponentWise<kBits>, "it needs bools or integers of its type"},
    {Features{kDivGuarded, kRemGuarded, kSubgroupAnd, kSubgroupOr, kSubgroupXor, kCountLeadingZeros,
              kCountOneBits, kCountTrailingZeros, kFirstLeadingBit, kFirstTrailingBit,
              kReverseBits},
     ComponentWise<kIntegers>, "it needs integers of its type"},
    {Features{kNegate, kAbs, kClamp, kMax, kMin, kSign, kAdd, kSub, kMul, kDiv, kRem} |
         Features::With(ops::kSubgroup),
     ComponentWise<kNumbers>, "it needs numbers of its type"},
    {Features::With(ops::kMath) | Features::With(ops::kDerivative), ComponentWise<kFloats>,
     "it needs floats of its type"},
};

constexpr std::array<uint8_t, kCoreOpCount> IndexRules() {
  std::array<uint8_t, kCoreOpCount> rows = {};
  for (uint32_t op = 0; op < kCoreOpCount; ++op) {
    // An opcode with no rule runs off the table, which fails to compile.
    while (!kRules[rows[op]].ops.Has(static_cast<Op>(op))) ++rows[op];
  }
  return rows;
}

constexpr std::array<uint8_t, kCoreOpCount> kRuleOfOp = IndexRules();

}  // namespace

const char* CheckTypes(const Module& module, const Function& function,
                       const Instruction& instruction) {
  if (Index(instruction.op) >= kCoreOpCount) return nullptr;
  const Rule& rule = kRules[kRuleOfOp[Index(instruction.op)]];
  return rule.holds({instruction, module, function}) ? nullptr : rule.statement;
}

}  // namespace umber::core
