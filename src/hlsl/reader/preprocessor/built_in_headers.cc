// Their interface is that of HLSL proposal 0021, and their numbers are SPIR-V's. What is in the
// namespace `vk::umber` is no part of the interface.
#include "hlsl/reader/preprocessor/built_in_headers.h"

namespace umber::hlsl::reader {
namespace {

constexpr std::string_view kSpirv = R"hlsl(#pragma once
namespace vk {

enum Scope {
  ScopeCrossDevice, ScopeDevice, ScopeWorkgroup, ScopeSubgroup, ScopeInvocation, ScopeQueueFamily,
  ScopeShaderCallKHR,
  ScopeQueueFamilyKHR = ScopeQueueFamily,
  ScopeMax = 0x7fffffff
};

enum StorageClass { StorageClassWorkgroup = 4 };

enum MemoryAccessMask {
  MemoryAccessMaskNone,
  MemoryAccessVolatileMask = 1 << 0,
  MemoryAccessAlignedMask = 1 << 1,
  MemoryAccessNontemporalMask = 1 << 2,
  MemoryAccessMakePointerAvailableMask = 1 << 3,
  MemoryAccessMakePointerVisibleMask = 1 << 4,
  MemoryAccessNonPrivatePointerMask = 1 << 5,
  MemoryAccessAliasScopeINTELMaskMask = 1 << 16,
  MemoryAccessNoAliasINTELMaskMask = 1 << 17,
  MemoryAccessMakePointerAvailableKHRMask = MemoryAccessMakePointerAvailableMask,
  MemoryAccessMakePointerVisibleKHRMask = MemoryAccessMakePointerVisibleMask,
  MemoryAccessNonPrivatePointerKHRMask = MemoryAccessNonPrivatePointerMask
};

enum CooperativeMatrixUse {
  CooperativeMatrixUseMatrixAKHR, CooperativeMatrixUseMatrixBKHR,
  CooperativeMatrixUseMatrixAccumulatorKHR,
  CooperativeMatrixUseMax = 0x7fffffff
};

enum CooperativeMatrixLayout {
  CooperativeMatrixLayoutRowMajorKHR, CooperativeMatrixLayoutColumnMajorKHR,
  CooperativeMatrixLayoutRowBlockedInterleavedARM = 4202,
  CooperativeMatrixLayoutColumnBlockedInterleavedARM,
  CooperativeMatrixLayoutMax = 0x7fffffff
};

enum CooperativeMatrixOperandsMask {
  CooperativeMatrixOperandsMaskNone,
  CooperativeMatrixOperandsMatrixASignedComponentsKHRMask = 1 << 0,
  CooperativeMatrixOperandsMatrixBSignedComponentsKHRMask = 1 << 1,
  CooperativeMatrixOperandsMatrixCSignedComponentsKHRMask = 1 << 2,
  CooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask = 1 << 3,
  CooperativeMatrixOperandsSaturatingAccumulationKHRMask = 1 << 4
};

#if __HLSL_VERSION >= 2021
namespace umber {
template <uint kClass, class T>
using Pointer =
    SpirvOpaqueType</*OpTypePointer*/ 32, Literal<integral_constant<uint, kClass> >, T>;
}

template <class T>
using WorkgroupSpirvPointer = const umber::Pointer<StorageClassWorkgroup, T>;

template <class T> [[vk::ext_instruction(/*OpCopyObject*/ 83)]]
WorkgroupSpirvPointer<T> GetGroupSharedAddress(groupshared T place);
#endif

}
)hlsl";

constexpr std::string_view kOpcodeSelector = R"hlsl(#pragma once
namespace vk {
namespace umber {

template <uint kOpcode, class Result, class A> [[vk::ext_instruction(kOpcode)]]
Result Unary(A a);
template <uint kOpcode, class Result, class A, class B> [[vk::ext_instruction(kOpcode)]]
Result Binary(A a, B b);

template <class T> struct Number {
  static const bool kIsFloat = T(1) / T(2) != T(0);
  static const bool kIsSigned = !kIsFloat && T(-1) < T(0);
};

// OpCopyObject, OpBitcast, or one of the seven from OpConvertFToU to OpFConvert.
template <class From, class To> struct Conversion {
  using F = Number<From>;
  using T = Number<To>;
  static const bool kKeepsWidth = sizeof(From) == sizeof(To);
  static const uint kOpcode =
      F::kIsFloat   ? (T::kIsFloat ? (kKeepsWidth ? 83 : 115) : T::kIsSigned ? 110 : 109)
      : T::kIsFloat ? (F::kIsSigned ? 111 : 112)
      : kKeepsWidth ? (F::kIsSigned == T::kIsSigned ? 83 : 124)
      : F::kIsSigned ? 114 : 113;
  // OpUConvert gives only unsigned results.
  static const bool kNeedsBitcast = kOpcode == 113 && T::kIsSigned;
};

template <uint kBytes> struct UnsignedOfSize { using Type = uint; };
template <> struct UnsignedOfSize<8> { using Type = uint64_t; };
#ifdef __HLSL_ENABLE_16_BIT
template <> struct UnsignedOfSize<2> { using Type = uint16_t; };
#endif

// The type of the same shape, with other components.
template <class Shape, class C> struct WithComponent { using Type = C; };
template <class Old, int kCount, class C> struct WithComponent<vector<Old, kCount>, C> {
  using Type = vector<C, kCount>;
};
template <class Old, class S, class R, class K, class U, class C>
struct WithComponent<SpirvOpaqueType</*OpTypeCooperativeMatrixKHR*/ 4456, Old, S, R, K, U>, C> {
  using Type = SpirvOpaqueType<4456, C, S, R, K, U>;
};

template <class From, class To, bool = Conversion<From, To>::kNeedsBitcast> struct Converter {
  template <class T, class S> static T Convert(S a) {
    return Unary<Conversion<From, To>::kOpcode, T>(a);
  }
};
template <class From, class To> struct Converter<From, To, true> {
  template <class T, class S> static T Convert(S a) {
    using Bits = typename WithComponent<T, typename UnsignedOfSize<sizeof(To)>::Type>::Type;
    return Unary</*OpBitcast*/ 124, T>(Unary</*OpUConvert*/ 113, Bits>(a));
  }
};

}

namespace util {

// Each opcode for floats follows that for integers: OpSNegate, OpIAdd, OpISub and OpIMul.
template <class Component> struct ArithmeticSelector {
  static const uint kFloat = umber::Number<Component>::kIsFloat;
  static const uint kDivide = kFloat ? 136 : umber::Number<Component>::kIsSigned ? 135 : 134;

  template <class T> static T Negate(T a) { return umber::Unary<126 + kFloat, T>(a); }
  template <class T> static T Add(T a, T b) { return umber::Binary<128 + kFloat, T>(a, b); }
  template <class T> static T Sub(T a, T b) { return umber::Binary<130 + kFloat, T>(a, b); }
  template <class T> static T Mul(T a, T b) { return umber::Binary<132 + kFloat, T>(a, b); }
  template <class T> static T Div(T a, T b) { return umber::Binary<kDivide, T>(a, b); }
};

template <class From, class To> using ConversionSelector = umber::Converter<From, To>;

}
}
)hlsl";

constexpr std::string_view kCooperativeMatrix = R"hlsl(#pragma once
#if __SPIRV_MINOR_VERSION__ < 6
#error cooperative matrices need SPIR-V 1.6: use -spirv -fspv-target-env=vulkan1.3
#endif
#include <vk/opcode_selector.h>
#include <vk/spirv.h>

namespace vk {
namespace umber {

// OpCooperativeMatrixLoadKHR and OpCooperativeMatrixStoreKHR. A scope makes the access coherent.
template <class M, class T> [[vk::ext_instruction(4457)]]
M Load([[vk::ext_reference]] T place, uint layout, uint stride, [[vk::ext_literal]] uint access);
template <class M, class T> [[vk::ext_instruction(4457)]]
M Load([[vk::ext_reference]] T place, uint layout, uint stride, [[vk::ext_literal]] uint access,
       uint scope);
template <class M, class P> [[vk::ext_instruction(4457)]]
M LoadThrough(P pointer, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
template <class M, class T> [[vk::ext_instruction(4458)]]
void Store([[vk::ext_reference]] T place, M value, uint layout, uint stride,
           [[vk::ext_literal]] uint access);
template <class M, class T> [[vk::ext_instruction(4458)]]
void Store([[vk::ext_reference]] T place, M value, uint layout, uint stride,
           [[vk::ext_literal]] uint access, uint scope);
template <class M, class P> [[vk::ext_instruction(4458)]]
void StoreThrough(P pointer, M value, uint layout, uint stride, [[vk::ext_literal]] uint access,
                  uint scope);

static const uint kVisible = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;
static const uint kAvailable =
    MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;

template <class T, class M> [[vk::ext_instruction(/*OpAccessChain*/ 65)]]
Pointer</*Function*/ 7, T> ComponentOf([[vk::ext_reference]] M variable, uint index);

template <class A, class B, class C> [[vk::ext_instruction(/*OpCooperativeMatrixMulAddKHR*/ 4459)]]
C MultiplyAdd(A a, B b, C c, [[vk::ext_literal]] uint operands);

// The operands that say that all four matrices are signed.
template <class T> struct Signs { static const uint kMask = Number<T>::kIsSigned ? 15 : 0; };

}

namespace khr {

template <class Component, Scope kScope, uint kRows, uint kColumns, CooperativeMatrixUse kUse>
struct CooperativeMatrix {
  using SpirvMatrixType = SpirvOpaqueType</*OpTypeCooperativeMatrixKHR*/ 4456, Component,
      integral_constant<uint, kScope>, integral_constant<uint, kRows>,
      integral_constant<uint, kColumns>, integral_constant<uint, kUse> >;
  using Raw = SpirvMatrixType;
  using Math = util::ArithmeticSelector<Component>;
  using Layout = CooperativeMatrixLayout;

  static const bool hasSignedIntegerComponentType = umber::Number<Component>::kIsSigned;

  [[vk::ext_extension("SPV_KHR_cooperative_matrix")]]
  [[vk::ext_capability(/*CooperativeMatrixKHR*/ 6022)]]
  [[vk::ext_capability(/*VulkanMemoryModel*/ 5345)]]
  Raw _matrix;

  static CooperativeMatrix Of(Raw raw) {
    CooperativeMatrix result = {raw};
    return result;
  }
  static CooperativeMatrix Splat(Component value) {
    return Of(umber::Unary</*OpCompositeConstruct*/ 80, Raw>(value));
  }
  static uint GetLength() {
    CooperativeMatrix any;
    return umber::Unary</*OpCooperativeMatrixLengthKHR*/ 4460, uint>(any._matrix);
  }

  Component Get(uint index) const {
    Raw copy = _matrix;
    return umber::Unary</*OpLoad*/ 61, Component>(umber::ComponentOf<Component>(copy, index));
  }
  void Set(Component value, uint index) {
    Raw copy = _matrix;
    umber::Binary</*OpStore*/ 62, void>(umber::ComponentOf<Component>(copy, index), value);
    _matrix = copy;
  }

  template <class To> CooperativeMatrix<To, kScope, kRows, kColumns, kUse> cast() const {
    using Result = CooperativeMatrix<To, kScope, kRows, kColumns, kUse>;
    return Result::Of(
        util::ConversionSelector<Component, To>::template Convert<typename Result::Raw>(_matrix));
  }
  CooperativeMatrix negate() const { return Of(Math::Negate(_matrix)); }
  CooperativeMatrix operator+(CooperativeMatrix b) const { return Of(Math::Add(_matrix, b._matrix)); }
  CooperativeMatrix operator-(CooperativeMatrix b) const { return Of(Math::Sub(_matrix, b._matrix)); }
  CooperativeMatrix operator*(CooperativeMatrix b) const { return Of(Math::Mul(_matrix, b._matrix)); }
  CooperativeMatrix operator/(CooperativeMatrix b) const { return Of(Math::Div(_matrix, b._matrix)); }
  CooperativeMatrix operator*(Component scale) const {
    return Of(umber::Binary</*OpMatrixTimesScalar*/ 143, Raw>(_matrix, scale));
  }

  template <uint kAccess, Layout kLayout, class T>
  static CooperativeMatrix Load(WorkgroupSpirvPointer<T> data, uint stride) {
    return Of(umber::LoadThrough<Raw>(data, kLayout, stride, kAccess | umber::kVisible,
                                      ScopeWorkgroup));
  }
  template <uint kAccess, Layout kLayout, class T>
  static CooperativeMatrix Load(StructuredBuffer<T> data, uint index, uint stride) {
    return Of(umber::Load<Raw>(data[index], kLayout, stride, kAccess));
  }
  template <uint kAccess, Layout kLayout, class T>
  static CooperativeMatrix Load(RWStructuredBuffer<T> data, uint index, uint stride) {
    return Of(umber::Load<Raw>(data[index], kLayout, stride, kAccess));
  }
  template <uint kAccess, Layout kLayout, class T>
  static CooperativeMatrix CoherentLoad(RWStructuredBuffer<T> data, uint index, uint stride) {
    return Of(umber::Load<Raw>(data[index], kLayout, stride, kAccess | umber::kVisible,
                               ScopeQueueFamily));
  }
  template <uint kAccess, Layout kLayout, class T>
  void Store(WorkgroupSpirvPointer<T> data, uint stride) const {
    umber::StoreThrough(data, _matrix, kLayout, stride, kAccess | umber::kAvailable,
                        ScopeWorkgroup);
  }
  template <uint kAccess, Layout kLayout, class T>
  void Store(RWStructuredBuffer<T> data, uint index, uint stride) const {
    umber::Store(data[index], _matrix, kLayout, stride, kAccess);
  }
  template <uint kAccess, Layout kLayout, class T>
  void CoherentStore(RWStructuredBuffer<T> data, uint index, uint stride) const {
    umber::Store(data[index], _matrix, kLayout, stride, kAccess | umber::kAvailable,
                 ScopeQueueFamily);
  }

  // The same, with no memory operands of the caller's.
  template <Layout kLayout, class T>
  static CooperativeMatrix Load(WorkgroupSpirvPointer<T> data, uint stride) {
    return Load<0, kLayout>(data, stride);
  }
  template <Layout kLayout, class Buffer>
  static CooperativeMatrix Load(Buffer data, uint index, uint stride) {
    return Load<0, kLayout>(data, index, stride);
  }
  template <Layout kLayout, class T>
  static CooperativeMatrix CoherentLoad(RWStructuredBuffer<T> data, uint index, uint stride) {
    return CoherentLoad<0, kLayout>(data, index, stride);
  }
  template <Layout kLayout, class T> void Store(WorkgroupSpirvPointer<T> data, uint stride) const {
    Store<0, kLayout>(data, stride);
  }
  template <Layout kLayout, class T>
  void Store(RWStructuredBuffer<T> data, uint index, uint stride) const {
    Store<0, kLayout>(data, index, stride);
  }
  template <Layout kLayout, class T>
  void CoherentStore(RWStructuredBuffer<T> data, uint index, uint stride) const {
    CoherentStore<0, kLayout>(data, index, stride);
  }
};

template <class T, Scope kScope, uint kRows, uint kColumns>
using CooperativeMatrixA =
    CooperativeMatrix<T, kScope, kRows, kColumns, CooperativeMatrixUseMatrixAKHR>;
template <class T, Scope kScope, uint kRows, uint kColumns>
using CooperativeMatrixB =
    CooperativeMatrix<T, kScope, kRows, kColumns, CooperativeMatrixUseMatrixBKHR>;
template <class T, Scope kScope, uint kRows, uint kColumns>
using CooperativeMatrixAccumulator =
    CooperativeMatrix<T, kScope, kRows, kColumns, CooperativeMatrixUseMatrixAccumulatorKHR>;

template <class T, Scope kScope, uint kRows, uint kColumns, uint kInner>
CooperativeMatrixAccumulator<T, kScope, kRows, kColumns> cooperativeMatrixMultiplyAdd(
    CooperativeMatrixA<T, kScope, kRows, kInner> a, CooperativeMatrixB<T, kScope, kInner, kColumns> b,
    CooperativeMatrixAccumulator<T, kScope, kRows, kColumns> c) {
  return c.Of(umber::MultiplyAdd(a._matrix, b._matrix, c._matrix, umber::Signs<T>::kMask));
}

template <class T, Scope kScope, uint kRows, uint kColumns, uint kInner>
CooperativeMatrixAccumulator<T, kScope, kRows, kColumns> cooperativeMatrixSaturatingMultiplyAdd(
    CooperativeMatrixA<T, kScope, kRows, kInner> a, CooperativeMatrixB<T, kScope, kInner, kColumns> b,
    CooperativeMatrixAccumulator<T, kScope, kRows, kColumns> c) {
  return c.Of(umber::MultiplyAdd(
      a._matrix, b._matrix, c._matrix,
      umber::Signs<T>::kMask | CooperativeMatrixOperandsSaturatingAccumulationKHRMask));
}

}
}
)hlsl";

}  // namespace

std::string_view BuiltInHeader(std::string_view path) {
  if (path == "vk/spirv.h") return kSpirv;
  if (path == "vk/opcode_selector.h") return kOpcodeSelector;
  return path == "vk/khr/cooperative_matrix.h" ? kCooperativeMatrix : "";
}

}  // namespace umber::hlsl::reader
