// Every core operation, as X(name, operand count, Effect, OpProperties). This file is the IR's
// reference. The order of the rows means nothing.
//
// Unless its comment says otherwise, an operation works component by component, its operands and
// result have one scalar or vector type, and it means what the WGSL built-in of that name means.
// Nothing converts or splats implicitly.
//
// A "guarded" operation is defined for every input, as WGSL requires, and a pass lowers it to
// the raw one, which is not. Work that some target must lower has its own opcode, so that passes
// never look at the common instructions.
#ifndef UMBER_CORE_IR_OPS_H_
#define UMBER_CORE_IR_OPS_H_

// clang-format off

// Control flow is structured, and its markers nest. A value is visible until the end of the
// branch, case or loop that defines it; a loop's body is visible to its continuing part.
// After Break, Continue, Fallthrough, Return, Kill, Unreachable, Yield or BreakIf comes the end of
// the block. A function's last instruction is Return, Kill or Unreachable.
#define UMBER_CONTROL_OPS(X)                                                                      \
  X(If, 1, kControl, kOpens) /* (condition) */                                                    \
  X(Else, 0, kControl, kDivides) /* Optional, unless the `if` yields. */                          \
  X(Yield, 1, kControl, kPlain) /* (value): ends both branches of an `if` that has a result. */   \
  X(EndIf, 0, kControl, kCloses) /* Its result is the value yielded. */                           \
  X(Loop, kAny, kControl, kOpens) /* () or (literal count to unroll by). Assumed to end. */       \
  X(LoopGuarded, 0, kControl, kOpens | kGuarded) /* It may not. */                                \
  X(While, 1, kControl, kPlain) /* (condition): breaks unless true. Directly in a loop's body. */ \
  /* Optional. Holds no Return, and no Break or Continue of its loop. */                          \
  X(Continuing, 0, kControl, kDivides)                                                            \
  X(BreakIf, 1, kControl, kPlain) /* (condition): last in a continuing part. */                   \
  X(EndLoop, 0, kControl, kCloses)                                                                \
  X(Switch, 1, kControl, kOpens) /* (selector). Exactly one of its cases is the default. */       \
  /* (constants...). Reaching a case's end leaves the switch. */                                  \
  X(Case, kAny, kControl, kDivides)                                                               \
  X(Fallthrough, 0, kControl, kJumps) /* Goes on into the next case. */                           \
  X(EndSwitch, 0, kControl, kCloses)                                                              \
  X(Break, 0, kControl, kJumps) /* Leaves the innermost loop or switch. */                        \
  X(Continue, 0, kControl, kJumps)                                                                \
  X(Return, kAny, kControl, kJumps) /* () or (value) */                                           \
  X(Unreachable, 0, kControl, kJumps)                                                             \
  X(Kill, 0, kControl, kJumps | kTerminates) /* Ends the invocation at once. */                   \
  X(Discard, 0, kWrites, kPlain) /* Makes it a helper, by a means that a pass will choose. */     \
  X(Demote, 0, kWrites, kPlain) /* Makes it a helper, by the target's own means. */               \
  X(Call, kAny, kWrites, kPlain) /* (function, arguments...) */

// An index into memory is an i32 or u32 value, and a constant where it picks a struct's member.
#define UMBER_MEMORY_OPS(X)                                                                       \
  X(Param, 0, kPure, kPlain) /* The function's first instructions, one for each parameter. */     \
  X(Store, 2, kWrites, kPlain) /* (pointer, value). It may write padding, unless flagged. */      \
  /* () or (initial value, stored each time this runs) -> pointer */                              \
  X(Var, kAny, kWrites, kPlain)                                                                   \
  X(Load, 1, kReads, kPlain) /* (pointer). A texture or sampler is loaded from its global. */     \
  X(Access, kAny, kPure, kPlain) /* (pointer, indices...) -> pointer */                           \
  X(AccessGuarded, kAny, kPure, kGuarded)                                                         \
  X(ArrayLength, 1, kPure, kPlain) /* (pointer to a runtime-sized array) -> u32 */                \
  X(BufferView, 2, kPure, kView) /* (pointer to a buffer, offset) -> pointer. Guarded. */         \
  /* (pointer to a buffer, offset, size) -> pointer. Guarded. */                                  \
  X(BufferArrayView, 3, kPure, kView)                                                             \
  X(BufferLength, 1, kPure, kView) /* (pointer to a buffer) -> u32 */                             \
  /* (pointer to a buffer) -> pointer to a smaller or unsized one */                              \
  X(BufferNarrow, 1, kPure, kView)                                                                \
  X(Dereference, 2, kPure, kPlain) /* (address, literal alignment) -> pointer to device memory */ \
  X(BufferContents, 1, kPure, kPlain) /* (buffer handle) -> pointer */                            \
  X(BufferCounter, 1, kPure, kPlain) /* (buffer handle) -> pointer to an i32 */                   \
  X(SpecConstant, 1, kPure, kPlain) /* (override declaration), which the target specializes. */   \
  X(OverrideValue, 1, kPure, kPlain) /* (override) */                                             \
  X(BuiltinInput, 1, kPure, kPlain) /* (literal Builtin). */

#define UMBER_VALUE_OPS(X)                                                                        \
  X(Let, 1, kPure, kMoves) /* (value): the same value, under another name. Never a pointer. */    \
  /* (parts...). A vector's parts may be vectors; a matrix's are columns. */                      \
  X(Construct, kAny, kPure, kMoves)                                                               \
  X(Splat, 1, kPure, kMoves) /* (scalar) -> vector */                                             \
  X(Extract, kAny, kPure, kMoves) /* (composite, literal indices...) */                           \
  X(Index, 2, kPure, kMoves | kPartial) /* (vector, matrix or array value, index) */              \
  X(IndexGuarded, 2, kPure, kMoves | kGuarded)                                                    \
  X(Swizzle, kAny, kPure, kMoves) /* (vector, two or more literal components) */                       \
  X(Insert, 3, kPure, kMoves) /* (vector, scalar, literal component to replace) */                \
  X(Shuffle, kAny, kPure, kMoves) /* (two vectors, literals that count on through both) */        \
  X(Select, 3, kPure, kComputes) /* (bools with the result's components, if true, if false) */         \
  X(Convert, 1, kPure, kComputes) /* To another scalar. A float must fit the integer type. */     \
  X(ConvertAddress, 1, kPure, kComputes) /* Between an address and a u64. */                      \
  /* A float to the nearest integer that both types hold. */                                      \
  X(ConvertGuarded, 1, kPure, kComputes | kGuarded)                                               \
  X(Bitcast, 1, kPure, kComputes) /* Keeps the bits, and may change the number of components. */       \
  X(CopyLogical, 1, kPure, kComputes) /* To a type that differs only in layout. */

// Integers wrap, unless the instruction has kNativeArithmetic.
// Raw division needs a divisor other than 0, and other than -1 for the lowest
// dividend. Rem takes the dividend's sign. A shift count is a u32 for each component, and a raw one is
// below the bit width. Not, And, Or and Xor take bools or integers. Comparisons give bools.
#define UMBER_ARITHMETIC_OPS(X)                                                                   \
  X(Negate, 1, kPure, kComputes)                                                                  \
  X(Not, 1, kPure, kComputes)                                                                     \
  X(Add, 2, kPure, kComputes | kCommutes)                                                         \
  X(Sub, 2, kPure, kComputes)                                                                     \
  X(Mul, 2, kPure, kComputes | kCommutes)                                                         \
  X(Div, 2, kPure, kComputes | kPartial)                                                          \
  X(Rem, 2, kPure, kComputes | kPartial)                                                          \
  X(Shl, 2, kPure, kComputes)                                                                     \
  X(Shr, 2, kPure, kComputes)                                                                     \
  X(DivGuarded, 2, kPure, kComputes | kGuarded) /* Integers only, as is RemGuarded. */            \
  X(RemGuarded, 2, kPure, kComputes | kGuarded)                                                   \
  X(ShlGuarded, 2, kPure, kComputes | kGuarded)                                                   \
  X(ShrGuarded, 2, kPure, kComputes | kGuarded)                                                   \
  X(And, 2, kPure, kComputes | kCommutes)                                                         \
  X(Or, 2, kPure, kComputes | kCommutes)                                                          \
  X(Xor, 2, kPure, kComputes | kCommutes)                                                         \
  X(Equal, 2, kPure, kCompares | kCommutes)                                                       \
  X(NotEqual, 2, kPure, kCompares | kCommutes)                                                    \
  X(Less, 2, kPure, kCompares)                                                                    \
  X(LessEqual, 2, kPure, kCompares)                                                               \
  X(Greater, 2, kPure, kCompares)                                                                 \
  X(GreaterEqual, 2, kPure, kCompares)                                                            \
  X(Scale, 2, kPure, kComputes) /* (float vector or matrix, scalar) */                            \
  X(MatrixMul, 2, kPure, kComputes) /* The linear-algebra product. One side may be a vector. */   \
  X(MatrixAdd, 2, kPure, kComputes | kCommutes)                                                   \
  X(MatrixSub, 2, kPure, kComputes)                                                               \
  X(MatrixConvert, 1, kPure, kComputes)                                                           \
  X(Transpose, 1, kPure, kComputes)                                                               \
  X(Determinant, 1, kPure, kComputes)

#define UMBER_MATH_OPS(X)                                                                         \
  X(Abs, 1, kPure, kMath)                                                                         \
  X(Acos, 1, kPure, kMath)                                                                        \
  X(Acosh, 1, kPure, kMath)                                                                       \
  X(All, 1, kPure, kMath)                                                                         \
  X(Any, 1, kPure, kMath)                                                                         \
  X(Asin, 1, kPure, kMath)                                                                        \
  X(Asinh, 1, kPure, kMath)                                                                       \
  X(Atan, 1, kPure, kMath)                                                                        \
  X(Atan2, 2, kPure, kMath)                                                                       \
  X(Atanh, 1, kPure, kMath)                                                                       \
  X(Ceil, 1, kPure, kMath)                                                                        \
  X(Clamp, 3, kPure, kMath)                                                                       \
  X(Cos, 1, kPure, kMath)                                                                         \
  X(Cosh, 1, kPure, kMath)                                                                        \
  X(Cross, 2, kPure, kMath)                                                                       \
  X(Degrees, 1, kPure, kMath)                                                                     \
  X(Distance, 2, kPure, kMath)                                                                    \
  X(Dot, 2, kPure, kMath | kCommutes) /* Of floats or integers. */                                \
  X(Exp, 1, kPure, kMath)                                                                         \
  X(Exp2, 1, kPure, kMath)                                                                        \
  X(FaceForward, 3, kPure, kMath)                                                                 \
  X(Floor, 1, kPure, kMath)                                                                       \
  X(Fma, 3, kPure, kMath)                                                                         \
  X(Fract, 1, kPure, kMath)                                                                       \
  X(Frexp, 1, kPure, kMath) /* -> ResultStruct::kFrexp */                                         \
  X(InverseSqrt, 1, kPure, kMath)                                                                 \
  X(IsInf, 1, kPure, kMath) /* -> bools, as IsNan gives */                                        \
  X(IsNan, 1, kPure, kMath)                                                                       \
  X(Ldexp, 2, kPure, kMath) /* (floats, signed integers) */                                       \
  X(Length, 1, kPure, kMath)                                                                      \
  X(Log, 1, kPure, kMath)                                                                         \
  X(Log2, 1, kPure, kMath)                                                                        \
  X(Max, 2, kPure, kMath)                                                                         \
  /* Of floats. If one is a NaN it gives the other, as MinNumber does. */                         \
  X(MaxNumber, 2, kPure, kMath | kCommutes)                                                       \
  X(Min, 2, kPure, kMath)                                                                         \
  X(MinNumber, 2, kPure, kMath | kCommutes)                                                       \
  X(Mix, 3, kPure, kMath)                                                                         \
  X(Modf, 1, kPure, kMath) /* -> ResultStruct::kModf */                                           \
  X(Normalize, 1, kPure, kMath)                                                                   \
  X(Pow, 2, kPure, kMath)                                                                         \
  X(QuantizeToF16, 1, kPure, kMath)                                                               \
  X(Radians, 1, kPure, kMath)                                                                     \
  X(Reflect, 2, kPure, kMath)                                                                     \
  X(Refract, 3, kPure, kMath) /* (vector, vector, scalar) */                                      \
  X(Round, 1, kPure, kMath)                                                                       \
  X(Saturate, 1, kPure, kMath)                                                                    \
  X(Sign, 1, kPure, kMath)                                                                        \
  X(Sin, 1, kPure, kMath)                                                                         \
  X(Sinh, 1, kPure, kMath)                                                                        \
  X(Smoothstep, 3, kPure, kMath)                                                                  \
  X(Sqrt, 1, kPure, kMath)                                                                        \
  X(Step, 2, kPure, kMath)                                                                        \
  X(Tan, 1, kPure, kMath)                                                                         \
  X(Tanh, 1, kPure, kMath)                                                                        \
  X(Trunc, 1, kPure, kMath)

// A bit field's offset and count are u32 scalars, and raw ones stay within the bit width.
#define UMBER_BIT_OPS(X)                                                                          \
  X(CountLeadingZeros, 1, kPure, kComputes)                                                       \
  X(CountOneBits, 1, kPure, kComputes)                                                            \
  X(CountTrailingZeros, 1, kPure, kComputes)                                                      \
  X(FirstLeadingBit, 1, kPure, kComputes)                                                         \
  X(FirstTrailingBit, 1, kPure, kComputes)                                                        \
  X(ReverseBits, 1, kPure, kComputes)                                                             \
  X(ExtractBits, 3, kPure, kComputes) /* (value, offset, count) */                                \
  X(ExtractBitsGuarded, 3, kPure, kComputes | kGuarded)                                           \
  X(InsertBits, 4, kPure, kComputes) /* (value, new bits, offset, count) */                       \
  X(InsertBitsGuarded, 4, kPure, kComputes | kGuarded)                                            \
  X(Dot4I8Packed, 2, kPure, kPacks)                                                               \
  X(Dot4U8Packed, 2, kPure, kPacks)                                                               \
  X(Pack2x16Float, 1, kPure, kPacks)                                                              \
  X(Pack2x16Snorm, 1, kPure, kPacks)                                                              \
  X(Pack2x16Unorm, 1, kPure, kPacks)                                                              \
  X(Pack4x8Snorm, 1, kPure, kPacks)                                                               \
  X(Pack4x8Unorm, 1, kPure, kPacks)                                                               \
  X(Pack4xI8, 1, kPure, kPacks)                                                                   \
  X(Pack4xI8Clamp, 1, kPure, kPacks)                                                              \
  X(Pack4xU8, 1, kPure, kPacks)                                                                   \
  X(Pack4xU8Clamp, 1, kPure, kPacks)                                                              \
  X(Unpack2x16Float, 1, kPure, kUnpacks)                                                          \
  X(Unpack2x16Snorm, 1, kPure, kUnpacks)                                                          \
  X(Unpack2x16Unorm, 1, kPure, kUnpacks)                                                          \
  X(Unpack4x8Snorm, 1, kPure, kUnpacks)                                                           \
  X(Unpack4x8Unorm, 1, kPure, kUnpacks)                                                           \
  X(Unpack4xI8, 1, kPure, kUnpacks)                                                               \
  X(Unpack4xU8, 1, kPure, kUnpacks)

// Each has one operand for each TextureSlot, and those that it does not use are absent.
// A depth texture or a comparison gives an f32, except to a gather; all else gives four components. A
// sample, gather or load may give those in a ResultStruct::kSparse, with a status for IsResident.
#define UMBER_TEXTURE_OPS(X)                                                                      \
  X(TextureSample, kSlots, kConvergent, kTexture | kSamples)                                      \
  X(TextureSampleClampToEdge, kSlots, kReads, kTexture | kSamples) /* At level 0. */              \
  /* -> f32: the level that a sample would read */                                                \
  X(TextureLevel, kSlots, kConvergent, kTexture | kSamples)                                       \
  X(TextureLevelUnclamped, kSlots, kConvergent, kTexture | kSamples)                              \
  X(TextureGather, kSlots, kReads, kTexture | kSamples)                                           \
  X(TextureLoad, kSlots, kReads, kTexture)                                                        \
  X(TextureLoadGuarded, kSlots, kReads, kTexture | kGuarded)                                      \
  /* -> pointer to its one channel, for an atomic */                                              \
  X(TexelPointer, kSlots, kPure, kTexture)                                                        \
  /* Outside the texture, it writes nothing. */                                                   \
  X(TextureStore, kSlots, kWrites, kTexture)                                                      \
  /* -> vec2<f32>, from the pixel's centre */                                                     \
  X(TextureSamplePosition, kSlots, kPure, kTexture)                                               \
  X(TextureDimensions, kSlots, kPure, kTexture)                                                   \
  X(TextureDimensionsGuarded, kSlots, kPure, kTexture | kGuarded)                                 \
  X(TextureNumLayers, kSlots, kPure, kTexture)                                                    \
  X(TextureNumLevels, kSlots, kPure, kTexture)                                                    \
  X(TextureNumSamples, kSlots, kPure, kTexture)

// An atomic operation's first operand is a pointer to an atomic or to a number. Its other operands
// may differ from that in sign, and it then works in their type. They may have 64 bits where it
// points to an even word of a byte-address buffer.
#define UMBER_SYNCHRONIZATION_OPS(X)                                                              \
  X(AtomicLoad, 1, kReads, kAtomic)                                                               \
  X(AtomicStore, 2, kWrites, kAtomic)                                                             \
  X(AtomicAdd, 2, kWrites, kAtomic)                                                               \
  X(AtomicSub, 2, kWrites, kAtomic)                                                               \
  X(AtomicMax, 2, kWrites, kAtomic)                                                               \
  X(AtomicMin, 2, kWrites, kAtomic)                                                               \
  X(AtomicAnd, 2, kWrites, kAtomic)                                                               \
  X(AtomicOr, 2, kWrites, kAtomic)                                                                \
  X(AtomicXor, 2, kWrites, kAtomic)                                                               \
  X(AtomicExchange, 2, kWrites, kAtomic)                                                          \
  /* (pointer, expected, new) -> kCompareExchange */                                              \
  X(AtomicCompareExchange, 3, kWrites, kAtomic)                                                   \
  X(StorageBarrier, 0, kWrites, kBarrier)                                                         \
  X(TextureBarrier, 0, kWrites, kBarrier)                                                         \
  X(WorkgroupBarrier, 0, kWrites, kBarrier)                                                       \
  X(Barrier, 1, kWrites, kBarrier) /* (literal BarrierFlags) */                                   \
  X(WorkgroupUniformLoad, 1, kWrites, kBarrier) /* (pointer), which may point to an atomic */

// A second operand is an i32 or u32 scalar that picks the other invocation, unless it is a mask.
#define UMBER_COLLECTIVE_OPS(X)                                                                   \
  X(Dpdx, 1, kConvergent, kDerivative)                                                            \
  X(DpdxCoarse, 1, kConvergent, kDerivative)                                                      \
  X(DpdxFine, 1, kConvergent, kDerivative)                                                        \
  X(Dpdy, 1, kConvergent, kDerivative)                                                            \
  X(DpdyCoarse, 1, kConvergent, kDerivative)                                                      \
  X(DpdyFine, 1, kConvergent, kDerivative)                                                        \
  X(Fwidth, 1, kConvergent, kDerivative)                                                          \
  X(FwidthCoarse, 1, kConvergent, kDerivative)                                                    \
  X(FwidthFine, 1, kConvergent, kDerivative)                                                      \
  X(SubgroupAdd, 1, kConvergent, kSubgroup)                                                       \
  X(SubgroupAll, 1, kConvergent, kSubgroup)                                                       \
  X(SubgroupAnd, 1, kConvergent, kSubgroup)                                                       \
  X(SubgroupAny, 1, kConvergent, kSubgroup)                                                       \
  X(SubgroupBallot, 1, kConvergent, kSubgroup)                                                    \
  X(SubgroupBroadcast, 2, kConvergent, kSubgroup)                                                 \
  X(SubgroupBroadcastFirst, 1, kConvergent, kSubgroup)                                            \
  X(SubgroupMax, 1, kConvergent, kSubgroup)                                                       \
  X(SubgroupMin, 1, kConvergent, kSubgroup)                                                       \
  X(SubgroupMul, 1, kConvergent, kSubgroup)                                                       \
  X(SubgroupOr, 1, kConvergent, kSubgroup)                                                        \
  X(SubgroupXor, 1, kConvergent, kSubgroup)                                                       \
  X(SubgroupElect, 0, kConvergent, kSubgroup)                                                     \
  X(SubgroupExclusiveAdd, 1, kConvergent, kSubgroup)                                              \
  X(SubgroupExclusiveMul, 1, kConvergent, kSubgroup)                                              \
  X(SubgroupInclusiveAdd, 1, kConvergent, kSubgroup)                                              \
  X(SubgroupInclusiveMul, 1, kConvergent, kSubgroup)                                              \
  X(SubgroupAllEqual, 1, kConvergent, kSubgroup) /* (scalar) -> bool */                           \
  X(SubgroupCountBits, 1, kConvergent, kSubgroup) /* (bool) -> u32 */                             \
  X(SubgroupExclusiveCountBits, 1, kConvergent, kSubgroup)                                        \
  /* -> vec4<u32>: a mask of those that have the same value */                                    \
  X(SubgroupMatch, 1, kConvergent, kSubgroup)                                                     \
  /* (value, mask): an exclusive scan within a mask */                                            \
  X(SubgroupPartitionedAdd, 2, kConvergent, kSubgroup | kPartitioned)                             \
  X(SubgroupPartitionedMul, 2, kConvergent, kSubgroup | kPartitioned)                             \
  X(SubgroupPartitionedAnd, 2, kConvergent, kSubgroup | kPartitioned)                             \
  X(SubgroupPartitionedOr, 2, kConvergent, kSubgroup | kPartitioned)                              \
  X(SubgroupPartitionedXor, 2, kConvergent, kSubgroup | kPartitioned)                             \
  X(SubgroupShuffle, 2, kConvergent, kSubgroup)                                                   \
  X(SubgroupShuffleDown, 2, kConvergent, kSubgroup)                                               \
  X(SubgroupShuffleUp, 2, kConvergent, kSubgroup)                                                 \
  X(SubgroupShuffleXor, 2, kConvergent, kSubgroup)                                                \
  X(QuadBroadcast, 2, kConvergent, kSubgroup | kQuad)                                             \
  X(QuadSwapDiagonal, 1, kConvergent, kSubgroup | kQuad)                                          \
  X(QuadSwapX, 1, kConvergent, kSubgroup | kQuad)                                                 \
  X(QuadSwapY, 1, kConvergent, kSubgroup | kQuad)

// What only some stages can do.
#define UMBER_STAGE_OPS(X)                                                                        \
  /* () or (constant stream): emits what the outputs hold. */                                     \
  X(EmitVertex, kAny, kWrites, kStage)                                                            \
  X(EndPrimitive, kAny, kWrites, kStage) /* () or (constant stream) */                            \
  X(PatchBarrier, 0, kWrites, kStage) /* Waits for a hull shader's other invocations' outputs. */ \
  X(SetMeshOutputs, 2, kWrites, kStage) /* (u32 vertices, u32 primitives) */                      \
  /* (three u32 counts, payload pointer). Ends the invocation. */                                 \
  X(DispatchMesh, 4, kWrites, kTerminates | kStage)                                               \
  X(BeginInterlock, 0, kWrites, kStage) /* Each runs once, outside all control flow. */           \
  X(EndInterlock, 0, kWrites, kStage)

// An Attribute operation's first operand is a copy of a fragment's input, which it reads again.
#define UMBER_QUERY_OPS(X)                                                                        \
  X(IsResident, 1, kPure, kPlain) /* (status of a texture operation) -> bool */                   \
  X(IsHelper, 0, kReads, kPlain) /* -> bool */                                                    \
  X(AttributeAtCentroid, 1, kPure, kAttribute)                                                    \
  X(AttributeAtSample, 2, kPure, kAttribute) /* (input, u32) */                                   \
  X(AttributeAtOffset, 2, kPure, kAttribute) /* (input, vec2<i32> in sixteenths of a pixel) */    \
  X(AttributeAtVertex, 2, kPure, kAttribute) /* (input, u32) */

// A ray is six operands: flags, a cull mask, an origin, a least distance, a direction and a greatest
// distance. A ray query is passed by pointer, and a payload is a pointer to a global.
#define UMBER_RAY_OPS(X)                                                                          \
  X(RayQueryStart, 8, kWrites, kRayQuery) /* (query, acceleration structure, ray) */              \
  X(RayQueryProceed, 1, kWrites, kRayQuery) /* (query) -> bool */                                 \
  X(RayQueryAbort, 1, kWrites, kRayQuery)                                                         \
  X(RayQueryCommitTriangle, 1, kWrites, kRayQuery)                                                \
  X(RayQueryCommitProcedural, 2, kWrites, kRayQuery) /* (query, distance) */                      \
  X(RayQueryGet, 3, kReads, kRayQuery) /* (query, literal RayProperty, literal 1 if committed) */ \
  /* (structure, ray, hit offset, hit stride, miss index, payload) */                             \
  X(TraceRay, 11, kWrites, kRayStage)                                                             \
  X(CallShader, 2, kWrites, kRayStage) /* (index, payload) */                                     \
  X(ReportHit, 2, kWrites, kRayStage) /* (distance, kind) -> bool */                              \
  X(IgnoreHit, 0, kWrites, kTerminates | kRayStage) /* Ends the invocation, as AcceptHit does. */ \
  X(AcceptHit, 0, kWrites, kTerminates | kRayStage)

// Text is a literal that holds a Symbol. inline_spirv.h describes the operands of Spirv.
#define UMBER_FOREIGN_OPS(X)                                                                      \
  X(Print, kAny, kWrites, kForeign) /* (format text, scalars and vectors...) */                   \
  X(DebugBreak, 0, kWrites, kForeign)                                                             \
  X(Spirv, kAny, kWrites, kForeign)

#define UMBER_OPS(X)           \
  UMBER_CONTROL_OPS(X)         \
  UMBER_MEMORY_OPS(X)          \
  UMBER_VALUE_OPS(X)           \
  UMBER_ARITHMETIC_OPS(X)      \
  UMBER_MATH_OPS(X)            \
  UMBER_BIT_OPS(X)             \
  UMBER_TEXTURE_OPS(X)         \
  UMBER_SYNCHRONIZATION_OPS(X) \
  UMBER_COLLECTIVE_OPS(X)      \
  UMBER_STAGE_OPS(X)           \
  UMBER_QUERY_OPS(X)           \
  UMBER_RAY_OPS(X)             \
  UMBER_FOREIGN_OPS(X)

// clang-format on

#endif  // UMBER_CORE_IR_OPS_H_
