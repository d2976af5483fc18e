// Every core operation, as X(name, operand count, Effect). This file is the IR's reference.
//
// Unless its comment says otherwise, an operation works lane by lane, its operands and result
// have one scalar or vector type, and it means what the WGSL built-in of that name means. Nothing
// converts or splats implicitly.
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
  X(If, 1, kControl)          /* (condition) */                                                   \
  X(Else, 0, kControl)        /* Optional, unless the `if` yields. */                             \
  X(Yield, 1, kControl)       /* (value): ends both branches of an `if` that has a result. */     \
  X(EndIf, 0, kControl)       /* Its result is the value yielded. */                              \
  X(Loop, kAny, kControl)     /* () or (literal count to unroll by). Assumed to end. */           \
  X(LoopGuarded, 0, kControl) /* It may not. */                                                   \
  X(While, 1, kControl)       /* (condition): breaks unless true. Directly in a loop's body. */   \
  X(Continuing, 0, kControl)  /* Optional. Holds no Return, and no Break or Continue of its loop. */ \
  X(BreakIf, 1, kControl)     /* (condition): last in a continuing part. */                       \
  X(EndLoop, 0, kControl)                                                                         \
  X(Switch, 1, kControl)      /* (selector). Exactly one of its cases is the default. */          \
  X(Case, kAny, kControl)     /* (constants...). Reaching a case's end leaves the switch. */      \
  X(Fallthrough, 0, kControl) /* Goes on into the next case. */                                   \
  X(EndSwitch, 0, kControl)                                                                       \
  X(Break, 0, kControl)       /* Leaves the innermost loop or switch. */                          \
  X(Continue, 0, kControl)                                                                        \
  X(Return, kAny, kControl)   /* () or (value) */                                                 \
  X(Unreachable, 0, kControl)                                                                     \
  X(Kill, 0, kControl)        /* Ends the invocation at once. */                                  \
  X(Discard, 0, kWrites)      /* Makes it a helper, by a means that a pass will choose. */        \
  X(Demote, 0, kWrites)       /* Makes it a helper, by the target's own means. */                 \
  X(Call, kAny, kWrites)      /* (function, arguments...) */

// An index into memory is an i32 or u32 value, and a constant where it picks a struct's member.
#define UMBER_MEMORY_OPS(X)                                                                       \
  X(Param, 0, kPure)            /* The function's first instructions, one for each parameter. */  \
  X(Store, 2, kWrites)          /* (pointer, value). Leaves padding in a buffer alone. */         \
  X(Var, kAny, kWrites)         /* () or (initial value, stored each time this runs) -> pointer */ \
  X(Load, 1, kReads)            /* (pointer). A texture or sampler is loaded from its global. */  \
  X(Access, kAny, kPure)        /* (pointer, indices...) -> pointer */                            \
  X(AccessGuarded, kAny, kPure)                                                                   \
  X(ArrayLength, 1, kPure)      /* (pointer to a runtime-sized array) -> u32 */                   \
  X(BufferView, 2, kPure)       /* (pointer to a buffer, offset) -> pointer. Guarded. */          \
  X(BufferArrayView, 3, kPure)  /* (pointer to a buffer, offset, size) -> pointer. Guarded. */    \
  X(BufferLength, 1, kPure)     /* (pointer to a buffer) -> u32 */                                \
  X(BufferNarrow, 1, kPure)     /* (pointer to a buffer) -> pointer to a smaller or unsized one */ \
  X(Dereference, 2, kPure)      /* (address, literal alignment) -> pointer to device memory */    \
  X(BufferContents, 1, kPure)   /* (buffer handle) -> pointer */                                  \
  X(BufferCounter, 1, kPure)    /* (buffer handle) -> pointer to an i32 */                        \
  X(SpecConstant, 1, kPure)     /* (override declaration), which the target specializes. */       \
  X(OverrideValue, 1, kPure)    /* (override) */                                                  \
  X(BuiltinInput, 1, kPure)     /* (literal Builtin). WGSL has it only in an entry point. */

#define UMBER_VALUE_OPS(X)                                                                        \
  X(Let, 1, kPure)          /* (value): the same value, under another name. Never a pointer. */   \
  X(Construct, kAny, kPure) /* (parts...). A vector's parts may be vectors; a matrix's are columns. */ \
  X(Splat, 1, kPure)        /* (scalar) -> vector */                                              \
  X(Extract, kAny, kPure)   /* (composite, literal indices...) */                                 \
  X(Index, 2, kPure)        /* (vector, matrix or array value, index) */                          \
  X(IndexGuarded, 2, kPure)                                                                       \
  X(Swizzle, kAny, kPure)   /* (vector, two or more literal lanes) */                             \
  X(Select, 3, kPure)       /* (bools with the result's lanes, if true, if false) */              \
  X(Convert, 1, kPure)      /* To another scalar. A float must fit the integer type. */           \
  X(ConvertAddress, 1, kPure) /* Between an address and a u64. */                                 \
  X(ConvertGuarded, 1, kPure) /* A float to the nearest integer that both types hold. */          \
  X(Bitcast, 1, kPure)      /* Keeps the bits, and may change the number of lanes. */             \
  X(CopyLogical, 1, kPure)  /* To a type that differs only in layout. */

// Integers wrap. Raw division needs a divisor other than 0, and other than -1 for the lowest
// dividend. Rem takes the dividend's sign. A shift count is a u32 for each lane, and a raw one is
// below the bit width. Not, And, Or and Xor take bools or integers. Comparisons give bools.
#define UMBER_ARITHMETIC_OPS(X)                                                                   \
  X(Negate, 1, kPure)                                                                             \
  X(Not, 1, kPure)                                                                                \
  X(Add, 2, kPure)                                                                                \
  X(Sub, 2, kPure)                                                                                \
  X(Mul, 2, kPure)                                                                                \
  X(Div, 2, kPure)                                                                                \
  X(Rem, 2, kPure)                                                                                \
  X(Shl, 2, kPure)                                                                                \
  X(Shr, 2, kPure)                                                                                \
  X(DivGuarded, 2, kPure) /* Integers only, as is RemGuarded. */                                  \
  X(RemGuarded, 2, kPure)                                                                         \
  X(ShlGuarded, 2, kPure)                                                                         \
  X(ShrGuarded, 2, kPure)                                                                         \
  X(And, 2, kPure)                                                                                \
  X(Or, 2, kPure)                                                                                 \
  X(Xor, 2, kPure)                                                                                \
  X(Equal, 2, kPure)                                                                              \
  X(NotEqual, 2, kPure)                                                                           \
  X(Less, 2, kPure)                                                                               \
  X(LessEqual, 2, kPure)                                                                          \
  X(Greater, 2, kPure)                                                                            \
  X(GreaterEqual, 2, kPure)                                                                       \
  X(Scale, 2, kPure)     /* (float vector or matrix, scalar) */                                   \
  X(MatrixMul, 2, kPure) /* The linear-algebra product. One side may be a vector. */              \
  X(MatrixAdd, 2, kPure)                                                                          \
  X(MatrixSub, 2, kPure)                                                                          \
  X(MatrixConvert, 1, kPure)                                                                      \
  X(Transpose, 1, kPure)                                                                          \
  X(Determinant, 1, kPure)

#define UMBER_MATH_OPS(X)                                                                         \
  X(Abs, 1, kPure)                                                                                \
  X(Acos, 1, kPure)                                                                               \
  X(Acosh, 1, kPure)                                                                              \
  X(All, 1, kPure)                                                                                \
  X(Any, 1, kPure)                                                                                \
  X(Asin, 1, kPure)                                                                               \
  X(Asinh, 1, kPure)                                                                              \
  X(Atan, 1, kPure)                                                                               \
  X(Atan2, 2, kPure)                                                                              \
  X(Atanh, 1, kPure)                                                                              \
  X(Ceil, 1, kPure)                                                                               \
  X(Clamp, 3, kPure)                                                                              \
  X(Cos, 1, kPure)                                                                                \
  X(Cosh, 1, kPure)                                                                               \
  X(Cross, 2, kPure)                                                                              \
  X(Degrees, 1, kPure)                                                                            \
  X(Distance, 2, kPure)                                                                           \
  X(Dot, 2, kPure) /* Of floats or integers. */                                                   \
  X(Exp, 1, kPure)                                                                                \
  X(Exp2, 1, kPure)                                                                               \
  X(FaceForward, 3, kPure)                                                                        \
  X(Floor, 1, kPure)                                                                              \
  X(Fma, 3, kPure)                                                                                \
  X(Fract, 1, kPure)                                                                              \
  X(Frexp, 1, kPure) /* -> ResultStruct::kFrexp */                                                \
  X(InverseSqrt, 1, kPure)                                                                        \
  X(IsInf, 1, kPure) /* -> bools, as IsNan gives */                                               \
  X(IsNan, 1, kPure)                                                                              \
  X(Ldexp, 2, kPure) /* (floats, signed integers) */                                              \
  X(Length, 1, kPure)                                                                             \
  X(Log, 1, kPure)                                                                                \
  X(Log2, 1, kPure)                                                                               \
  X(Max, 2, kPure)                                                                                \
  X(MaxNumber, 2, kPure) /* Of floats. If one is a NaN it gives the other, as MinNumber does. */  \
  X(Min, 2, kPure)                                                                                \
  X(MinNumber, 2, kPure)                                                                          \
  X(Mix, 3, kPure)                                                                                \
  X(Modf, 1, kPure) /* -> ResultStruct::kModf */                                                  \
  X(Normalize, 1, kPure)                                                                          \
  X(Pow, 2, kPure)                                                                                \
  X(QuantizeToF16, 1, kPure)                                                                      \
  X(Radians, 1, kPure)                                                                            \
  X(Reflect, 2, kPure)                                                                            \
  X(Refract, 3, kPure) /* (vector, vector, scalar) */                                             \
  X(Round, 1, kPure)                                                                              \
  X(Saturate, 1, kPure)                                                                           \
  X(Sign, 1, kPure)                                                                               \
  X(Sin, 1, kPure)                                                                                \
  X(Sinh, 1, kPure)                                                                               \
  X(Smoothstep, 3, kPure)                                                                         \
  X(Sqrt, 1, kPure)                                                                               \
  X(Step, 2, kPure)                                                                               \
  X(Tan, 1, kPure)                                                                                \
  X(Tanh, 1, kPure)                                                                               \
  X(Trunc, 1, kPure)

// A bit field's offset and count are u32 scalars, and raw ones stay within the bit width.
#define UMBER_BIT_OPS(X)                                                                          \
  X(CountLeadingZeros, 1, kPure)                                                                  \
  X(CountOneBits, 1, kPure)                                                                       \
  X(CountTrailingZeros, 1, kPure)                                                                 \
  X(FirstLeadingBit, 1, kPure)                                                                    \
  X(FirstTrailingBit, 1, kPure)                                                                   \
  X(ReverseBits, 1, kPure)                                                                        \
  X(ExtractBits, 3, kPure) /* (value, offset, count) */                                           \
  X(ExtractBitsGuarded, 3, kPure)                                                                 \
  X(InsertBits, 4, kPure) /* (value, new bits, offset, count) */                                  \
  X(InsertBitsGuarded, 4, kPure)                                                                  \
  X(Dot4I8Packed, 2, kPure)                                                                       \
  X(Dot4U8Packed, 2, kPure)                                                                       \
  X(Pack2x16Float, 1, kPure)                                                                      \
  X(Pack2x16Snorm, 1, kPure)                                                                      \
  X(Pack2x16Unorm, 1, kPure)                                                                      \
  X(Pack4x8Snorm, 1, kPure)                                                                       \
  X(Pack4x8Unorm, 1, kPure)                                                                       \
  X(Pack4xI8, 1, kPure)                                                                           \
  X(Pack4xI8Clamp, 1, kPure)                                                                      \
  X(Pack4xU8, 1, kPure)                                                                           \
  X(Pack4xU8Clamp, 1, kPure)                                                                      \
  X(Unpack2x16Float, 1, kPure)                                                                    \
  X(Unpack2x16Snorm, 1, kPure)                                                                    \
  X(Unpack2x16Unorm, 1, kPure)                                                                    \
  X(Unpack4x8Snorm, 1, kPure)                                                                     \
  X(Unpack4x8Unorm, 1, kPure)                                                                     \
  X(Unpack4xI8, 1, kPure)                                                                         \
  X(Unpack4xU8, 1, kPure)

// Each has one operand for each TextureSlot, and those that it does not use are absent.
// A depth texture or a comparison gives an f32, except to a gather; all else gives four lanes. A
// sample, gather or load may give those in a ResultStruct::kSparse, with a status for IsResident.
#define UMBER_TEXTURE_OPS(X)                                                                      \
  X(TextureSample, kTextureSlotCount, kConvergent)                                                \
  X(TextureSampleClampToEdge, kTextureSlotCount, kReads) /* At level 0. */                        \
  X(TextureLevel, kTextureSlotCount, kConvergent) /* -> f32: the level that a sample would read */ \
  X(TextureLevelUnclamped, kTextureSlotCount, kConvergent)                                        \
  X(TextureGather, kTextureSlotCount, kReads)                                                     \
  X(TextureLoad, kTextureSlotCount, kReads)                                                       \
  X(TextureLoadGuarded, kTextureSlotCount, kReads)                                                \
  X(TexelPointer, kTextureSlotCount, kPure)   /* -> pointer to its one channel, for an atomic */  \
  X(TextureStore, kTextureSlotCount, kWrites) /* Outside the texture, it writes nothing. */       \
  X(TextureSamplePosition, kTextureSlotCount, kPure) /* -> vec2<f32>, from the pixel's centre */  \
  X(TextureDimensions, kTextureSlotCount, kPure)                                                  \
  X(TextureDimensionsGuarded, kTextureSlotCount, kPure)                                           \
  X(TextureNumLayers, kTextureSlotCount, kPure)                                                   \
  X(TextureNumLevels, kTextureSlotCount, kPure)                                                   \
  X(TextureNumSamples, kTextureSlotCount, kPure)

// An atomic operation's first operand is a pointer to an atomic or to a number. Its other operands
// may differ from that in sign, and it then works in their type. They may have 64 bits where it
// points to an even word of a byte-address buffer.
#define UMBER_SYNCHRONIZATION_OPS(X)                                                              \
  X(AtomicLoad, 1, kReads)                                                                        \
  X(AtomicStore, 2, kWrites)                                                                      \
  X(AtomicAdd, 2, kWrites)                                                                        \
  X(AtomicSub, 2, kWrites)                                                                        \
  X(AtomicMax, 2, kWrites)                                                                        \
  X(AtomicMin, 2, kWrites)                                                                        \
  X(AtomicAnd, 2, kWrites)                                                                        \
  X(AtomicOr, 2, kWrites)                                                                         \
  X(AtomicXor, 2, kWrites)                                                                        \
  X(AtomicExchange, 2, kWrites)                                                                   \
  X(AtomicCompareExchange, 3, kWrites) /* (pointer, expected, new) -> kCompareExchange */         \
  X(StorageBarrier, 0, kWrites)                                                                   \
  X(TextureBarrier, 0, kWrites)                                                                   \
  X(WorkgroupBarrier, 0, kWrites)                                                                 \
  X(Barrier, 1, kWrites)        /* (literal BarrierFlags) */                                      \
  X(WorkgroupUniformLoad, 1, kWrites) /* (pointer), which may point to an atomic */

// A second operand is an i32 or u32 scalar that picks the other invocation, unless it is a mask.
#define UMBER_COLLECTIVE_OPS(X)                                                                   \
  X(Dpdx, 1, kConvergent)                                                                         \
  X(DpdxCoarse, 1, kConvergent)                                                                   \
  X(DpdxFine, 1, kConvergent)                                                                     \
  X(Dpdy, 1, kConvergent)                                                                         \
  X(DpdyCoarse, 1, kConvergent)                                                                   \
  X(DpdyFine, 1, kConvergent)                                                                     \
  X(Fwidth, 1, kConvergent)                                                                       \
  X(FwidthCoarse, 1, kConvergent)                                                                 \
  X(FwidthFine, 1, kConvergent)                                                                   \
  X(SubgroupAdd, 1, kConvergent)                                                                  \
  X(SubgroupAll, 1, kConvergent)                                                                  \
  X(SubgroupAnd, 1, kConvergent)                                                                  \
  X(SubgroupAny, 1, kConvergent)                                                                  \
  X(SubgroupBallot, 1, kConvergent)                                                               \
  X(SubgroupBroadcast, 2, kConvergent)                                                            \
  X(SubgroupBroadcastFirst, 1, kConvergent)                                                       \
  X(SubgroupMax, 1, kConvergent)                                                                  \
  X(SubgroupMin, 1, kConvergent)                                                                  \
  X(SubgroupMul, 1, kConvergent)                                                                  \
  X(SubgroupOr, 1, kConvergent)                                                                   \
  X(SubgroupXor, 1, kConvergent)                                                                  \
  X(SubgroupElect, 0, kConvergent)                                                                \
  X(SubgroupExclusiveAdd, 1, kConvergent)                                                         \
  X(SubgroupExclusiveMul, 1, kConvergent)                                                         \
  X(SubgroupInclusiveAdd, 1, kConvergent)                                                         \
  X(SubgroupInclusiveMul, 1, kConvergent)                                                         \
  X(SubgroupAllEqual, 1, kConvergent)           /* (scalar) -> bool */                            \
  X(SubgroupCountBits, 1, kConvergent)          /* (bool) -> u32 */                               \
  X(SubgroupExclusiveCountBits, 1, kConvergent)                                                   \
  X(SubgroupMatch, 1, kConvergent) /* -> vec4<u32>: a mask of those that have the same value */   \
  X(SubgroupPartitionedAdd, 2, kConvergent) /* (value, mask): an exclusive scan within a mask */  \
  X(SubgroupPartitionedMul, 2, kConvergent)                                                       \
  X(SubgroupPartitionedAnd, 2, kConvergent)                                                       \
  X(SubgroupPartitionedOr, 2, kConvergent)                                                        \
  X(SubgroupPartitionedXor, 2, kConvergent)                                                       \
  X(SubgroupShuffle, 2, kConvergent)                                                              \
  X(SubgroupShuffleDown, 2, kConvergent)                                                          \
  X(SubgroupShuffleUp, 2, kConvergent)                                                            \
  X(SubgroupShuffleXor, 2, kConvergent)                                                           \
  X(QuadBroadcast, 2, kConvergent)                                                                \
  X(QuadSwapDiagonal, 1, kConvergent)                                                             \
  X(QuadSwapX, 1, kConvergent)                                                                    \
  X(QuadSwapY, 1, kConvergent)

// What only some stages can do.
#define UMBER_STAGE_OPS(X)                                                                        \
  X(EmitVertex, kAny, kWrites)   /* () or (constant stream): emits what the outputs hold. */      \
  X(EndPrimitive, kAny, kWrites) /* () or (constant stream) */                                    \
  X(PatchBarrier, 0, kWrites)    /* Waits for a hull shader's other invocations' outputs. */      \
  X(SetMeshOutputs, 2, kWrites)  /* (u32 vertices, u32 primitives) */                             \
  X(DispatchMesh, 4, kWrites)    /* (three u32 counts, payload pointer). Ends the invocation. */  \
  X(BeginInterlock, 0, kWrites)  /* Each runs once, outside all control flow. */                  \
  X(EndInterlock, 0, kWrites)

// An Attribute operation's first operand is a copy of a fragment's input, which it reads again.
#define UMBER_QUERY_OPS(X)                                                                        \
  X(IsResident, 1, kPure)        /* (status of a texture operation) -> bool */                    \
  X(IsHelper, 0, kReads)         /* -> bool */                                                    \
  X(AttributeAtCentroid, 1, kPure)                                                                \
  X(AttributeAtSample, 2, kPure) /* (input, u32) */                                               \
  X(AttributeAtOffset, 2, kPure) /* (input, vec2<i32> in sixteenths of a pixel) */                \
  X(AttributeAtVertex, 2, kPure) /* (input, u32) */

// A ray is six operands: flags, a cull mask, an origin, a least distance, a direction and a greatest
// distance. A ray query is passed by pointer, and a payload is a pointer to a global.
#define UMBER_RAY_OPS(X)                                                                          \
  X(RayQueryStart, 8, kWrites)   /* (query, acceleration structure, ray) */                       \
  X(RayQueryProceed, 1, kWrites) /* (query) -> bool */                                            \
  X(RayQueryAbort, 1, kWrites)                                                                    \
  X(RayQueryCommitTriangle, 1, kWrites)                                                           \
  X(RayQueryCommitProcedural, 2, kWrites) /* (query, distance) */                                 \
  X(RayQueryGet, 3, kReads)      /* (query, literal RayProperty, literal 1 if committed) */       \
  X(TraceRay, 11, kWrites) /* (structure, ray, hit offset, hit stride, miss index, payload) */    \
  X(CallShader, 2, kWrites)      /* (index, payload) */                                           \
  X(ReportHit, 2, kWrites)       /* (distance, kind) -> bool */                                   \
  X(IgnoreHit, 0, kWrites)       /* Ends the invocation, as AcceptHit does. */                    \
  X(AcceptHit, 0, kWrites)

// Text is a literal that holds a Symbol. inline_spirv.h describes the operands of Spirv.
#define UMBER_FOREIGN_OPS(X)                                                                      \
  X(Print, kAny, kWrites) /* (format text, scalars and vectors...) */                             \
  X(DebugBreak, 0, kWrites)                                                                       \
  X(Spirv, kAny, kWrites)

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
