// The headers that a shader can include without having them: DXC's `<vk/...>`.
// Their interface is that of HLSL proposal 0021, and their numbers are SPIR-V's. What is in the
// namespace `vk::umber` is no part of the interface. One-letter names start with an underscore,
// since shaders that multiply matrices often define macros such as M and K.
#include "hlsl/reader/preprocessor/include_files.h"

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
template <uint kClass, class _T>
using Pointer =
    SpirvOpaqueType</*OpTypePointer*/ 32, Literal<integral_constant<uint, kClass> >, _T>;
}

template <class _T>
using WorkgroupSpirvPointer = const umber::Pointer<StorageClassWorkgroup, _T>;

template <class _T> [[vk::ext_instruction(/*OpCopyObject*/ 83)]]
WorkgroupSpirvPointer<_T> GetGroupSharedAddress(groupshared _T place);
#endif

}
)hlsl";

constexpr std::string_view kOpcodeSelector = R"hlsl(#pragma once
namespace vk {
namespace umber {

template <uint kOpcode, class Result, class _A> [[vk::ext_instruction(kOpcode)]]
Result Unary(_A a);
template <uint kOpcode, class Result, class _A, class _B> [[vk::ext_instruction(kOpcode)]]
Result Binary(_A a, _B b);

template <class _T> struct Number {
  static const bool kIsFloat = _T(1) / _T(2) != _T(0);
  static const bool kIsSigned = !kIsFloat && _T(-1) < _T(0);
};

// OpCopyObject, OpBitcast, or one of the seven from OpConvertFToU to OpFConvert.
template <class From, class To> struct Conversion {
  using _F = Number<From>;
  using _T = Number<To>;
  static const bool kKeepsWidth = sizeof(From) == sizeof(To);
  static const uint kOpcode =
      _F::kIsFloat   ? (_T::kIsFloat ? (kKeepsWidth ? 83 : 115) : _T::kIsSigned ? 110 : 109)
      : _T::kIsFloat ? (_F::kIsSigned ? 111 : 112)
      : kKeepsWidth ? (_F::kIsSigned == _T::kIsSigned ? 83 : 124)
      : _F::kIsSigned ? 114 : 113;
  // OpUConvert gives only unsigned results.
  static const bool kNeedsBitcast = kOpcode == 113 && _T::kIsSigned;
};

template <uint kBytes> struct UnsignedOfSize { using Type = uint; };
template <> struct UnsignedOfSize<8> { using Type = uint64_t; };
#ifdef __HLSL_ENABLE_16_BIT
template <> struct UnsignedOfSize<2> { using Type = uint16_t; };
#endif

// The type of the same shape, with other components.
template <class Shape, class _C> struct WithComponent { using Type = _C; };
template <class Old, int kCount, class _C> struct WithComponent<vector<Old, kCount>, _C> {
  using Type = vector<_C, kCount>;
};
template <class Old, class _S, class _R, class _K, class _U, class _C>
struct WithComponent<SpirvOpaqueType<4456, Old, _S, _R, _K, _U>, _C> {  // A cooperative matrix.
  using Type = SpirvOpaqueType<4456, _C, _S, _R, _K, _U>;
};

template <class From, class To, bool = Conversion<From, To>::kNeedsBitcast> struct Converter {
  template <class _T, class _S> static _T Convert(_S a) {
    return Unary<Conversion<From, To>::kOpcode, _T>(a);
  }
};
template <class From, class To> struct Converter<From, To, true> {
  template <class _T, class _S> static _T Convert(_S a) {
    using Bits = typename WithComponent<_T, typename UnsignedOfSize<sizeof(To)>::Type>::Type;
    return Unary</*OpBitcast*/ 124, _T>(Unary</*OpUConvert*/ 113, Bits>(a));
  }
};

}

namespace util {

// Each opcode for floats follows that for integers: OpSNegate, OpIAdd, OpISub and OpIMul.
template <class Component> struct ArithmeticSelector {
  static const uint kFloat = umber::Number<Component>::kIsFloat;
  static const uint kDivide = kFloat ? 136 : umber::Number<Component>::kIsSigned ? 135 : 134;

  template <class _T> static _T Negate(_T a) { return umber::Unary<126 + kFloat, _T>(a); }
  template <class _T> static _T Add(_T a, _T b) { return umber::Binary<128 + kFloat, _T>(a, b); }
  template <class _T> static _T Sub(_T a, _T b) { return umber::Binary<130 + kFloat, _T>(a, b); }
  template <class _T> static _T Mul(_T a, _T b) { return umber::Binary<132 + kFloat, _T>(a, b); }
  template <class _T> static _T Div(_T a, _T b) { return umber::Binary<kDivide, _T>(a, b); }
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

// OpCooperativeMatrixLoadKHR and OpCooperativeMatrixStoreKHR. _A scope makes the access coherent.
template <class _M, class _T> [[vk::ext_instruction(4457)]]
_M Load([[vk::ext_reference]] _T place, uint layout, uint stride, [[vk::ext_literal]] uint access);
template <class _M, class _T> [[vk::ext_instruction(4457)]]
_M Load([[vk::ext_reference]] _T place, uint layout, uint stride, [[vk::ext_literal]] uint access,
       uint scope);
template <class _M, class _P> [[vk::ext_instruction(4457)]]
_M LoadThrough(_P pointer, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
template <class _M, class _T> [[vk::ext_instruction(4458)]]
void Store([[vk::ext_reference]] _T place, _M value, uint layout, uint stride,
           [[vk::ext_literal]] uint access);
template <class _M, class _T> [[vk::ext_instruction(4458)]]
void Store([[vk::ext_reference]] _T place, _M value, uint layout, uint stride,
           [[vk::ext_literal]] uint access, uint scope);
template <class _M, class _P> [[vk::ext_instruction(4458)]]
void StoreThrough(_P pointer, _M value, uint layout, uint stride, [[vk::ext_literal]] uint access,
                  uint scope);

static const uint kVisible = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;
static const uint kAvailable =
    MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;

template <class _T, class _M> [[vk::ext_instruction(/*OpAccessChain*/ 65)]]
Pointer</*Function*/ 7, _T> ComponentOf([[vk::ext_reference]] _M variable, uint index);

template <class _A, class _B, class _C>
[[vk::ext_instruction(/*OpCooperativeMatrixMulAddKHR*/ 4459)]]
_C MultiplyAdd(_A a, _B b, _C c, [[vk::ext_literal]] uint operands);

// The operands that say that all four matrices are signed.
template <class _T> struct Signs { static const uint kMask = Number<_T>::kIsSigned ? 15 : 0; };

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
  CooperativeMatrix operator+(CooperativeMatrix b) const {
    return Of(Math::Add(_matrix, b._matrix));
  }
  CooperativeMatrix operator-(CooperativeMatrix b) const {
    return Of(Math::Sub(_matrix, b._matrix));
  }
  CooperativeMatrix operator*(CooperativeMatrix b) const {
    return Of(Math::Mul(_matrix, b._matrix));
  }
  CooperativeMatrix operator/(CooperativeMatrix b) const {
    return Of(Math::Div(_matrix, b._matrix));
  }
  CooperativeMatrix operator*(Component scale) const {
    return Of(umber::Binary</*OpMatrixTimesScalar*/ 143, Raw>(_matrix, scale));
  }

  template <uint kAccess, Layout kLayout, class _T>
  static CooperativeMatrix Load(WorkgroupSpirvPointer<_T> data, uint stride) {
    return Of(umber::LoadThrough<Raw>(data, kLayout, stride, kAccess | umber::kVisible,
                                      ScopeWorkgroup));
  }
  template <uint kAccess, Layout kLayout, class _T>
  static CooperativeMatrix Load(StructuredBuffer<_T> data, uint index, uint stride) {
    return Of(umber::Load<Raw>(data[index], kLayout, stride, kAccess));
  }
  template <uint kAccess, Layout kLayout, class _T>
  static CooperativeMatrix Load(RWStructuredBuffer<_T> data, uint index, uint stride) {
    return Of(umber::Load<Raw>(data[index], kLayout, stride, kAccess));
  }
  template <uint kAccess, Layout kLayout, class _T>
  static CooperativeMatrix CoherentLoad(RWStructuredBuffer<_T> data, uint index, uint stride) {
    return Of(umber::Load<Raw>(data[index], kLayout, stride, kAccess | umber::kVisible,
                               ScopeQueueFamily));
  }
  template <uint kAccess, Layout kLayout, class _T>
  void Store(WorkgroupSpirvPointer<_T> data, uint stride) const {
    umber::StoreThrough(data, _matrix, kLayout, stride, kAccess | umber::kAvailable,
                        ScopeWorkgroup);
  }
  template <uint kAccess, Layout kLayout, class _T>
  void Store(RWStructuredBuffer<_T> data, uint index, uint stride) const {
    umber::Store(data[index], _matrix, kLayout, stride, kAccess);
  }
  template <uint kAccess, Layout kLayout, class _T>
  void CoherentStore(RWStructuredBuffer<_T> data, uint index, uint stride) const {
    umber::Store(data[index], _matrix, kLayout, stride, kAccess | umber::kAvailable,
                 ScopeQueueFamily);
  }

  // The same, with no memory operands of the caller's.
  template <Layout kLayout, class _T>
  static CooperativeMatrix Load(WorkgroupSpirvPointer<_T> data, uint stride) {
    return Load<0, kLayout>(data, stride);
  }
  template <Layout kLayout, class Buffer>
  static CooperativeMatrix Load(Buffer data, uint index, uint stride) {
    return Load<0, kLayout>(data, index, stride);
  }
  template <Layout kLayout, class _T>
  static CooperativeMatrix CoherentLoad(RWStructuredBuffer<_T> data, uint index, uint stride) {
    return CoherentLoad<0, kLayout>(data, index, stride);
  }
  template <Layout kLayout, class _T>
  void Store(WorkgroupSpirvPointer<_T> data, uint stride) const {
    Store<0, kLayout>(data, stride);
  }
  template <Layout kLayout, class _T>
  void Store(RWStructuredBuffer<_T> data, uint index, uint stride) const {
    Store<0, kLayout>(data, index, stride);
  }
  template <Layout kLayout, class _T>
  void CoherentStore(RWStructuredBuffer<_T> data, uint index, uint stride) const {
    CoherentStore<0, kLayout>(data, index, stride);
  }
};

template <class _T, Scope kScope, uint kRows, uint kColumns>
using CooperativeMatrixA =
    CooperativeMatrix<_T, kScope, kRows, kColumns, CooperativeMatrixUseMatrixAKHR>;
template <class _T, Scope kScope, uint kRows, uint kColumns>
using CooperativeMatrixB =
    CooperativeMatrix<_T, kScope, kRows, kColumns, CooperativeMatrixUseMatrixBKHR>;
template <class _T, Scope kScope, uint kRows, uint kColumns>
using CooperativeMatrixAccumulator =
    CooperativeMatrix<_T, kScope, kRows, kColumns, CooperativeMatrixUseMatrixAccumulatorKHR>;

template <class _T, Scope kScope, uint kRows, uint kColumns, uint kInner>
CooperativeMatrixAccumulator<_T, kScope, kRows, kColumns> cooperativeMatrixMultiplyAdd(
    CooperativeMatrixA<_T, kScope, kRows, kInner> a,
    CooperativeMatrixB<_T, kScope, kInner, kColumns> b,
    CooperativeMatrixAccumulator<_T, kScope, kRows, kColumns> c) {
  return c.Of(umber::MultiplyAdd(a._matrix, b._matrix, c._matrix, umber::Signs<_T>::kMask));
}

template <class _T, Scope kScope, uint kRows, uint kColumns, uint kInner>
CooperativeMatrixAccumulator<_T, kScope, kRows, kColumns> cooperativeMatrixSaturatingMultiplyAdd(
    CooperativeMatrixA<_T, kScope, kRows, kInner> a,
    CooperativeMatrixB<_T, kScope, kInner, kColumns> b,
    CooperativeMatrixAccumulator<_T, kScope, kRows, kColumns> c) {
  return c.Of(umber::MultiplyAdd(
      a._matrix, b._matrix, c._matrix,
      umber::Signs<_T>::kMask | CooperativeMatrixOperandsSaturatingAccumulationKHRMask));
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
