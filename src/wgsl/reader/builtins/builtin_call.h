// Checks a call to a built-in function, and applies it.
#ifndef UMBER_WGSL_READER_BUILTINS_BUILTIN_CALL_H_
#define UMBER_WGSL_READER_BUILTINS_BUILTIN_CALL_H_

#include <cstdint>
#include <optional>
#include <span>

#include "base/compiler.h"
#include "wgsl/reader/check/expression_builder.h"

namespace umber::wgsl::reader {

struct BuiltinCall {
  uint32_t function;  // Its place in kBuiltinFunctionNames.
  std::optional<TypeId> template_type;
  std::span<Operand> arguments;  // Loaded values, none of them an error. They may be converted.
  Span span;
};

constexpr uint8_t StageBit(Stage stage) { return 1U << Index(stage); }
inline constexpr uint8_t kAllStages = 0b111;
inline constexpr uint8_t kNotVertex = kAllStages & ~StageBit(Stage::kVertex);

struct BuiltinResult {
  TypeId type = core::kVoid;
  Value value = {};  // Absent if an error has been reported.
  bool must_use = false;
  uint8_t stages = kAllStages;  // The StageBits of those that may call it.
  // What it does to the memory that its first argument points to.
  Access memory_access = Access::kNone;
};

BuiltinResult CallBuiltin(ExpressionBuilder& builder, const BuiltinCall& call);

// builtin_mismatch.cc
UMBER_COLD void ReportMismatch(ExpressionBuilder& builder, const BuiltinCall& call);

// reinterpretation.cc. A view's `type` is the pointer that results.
Value CallBitcast(ExpressionBuilder& builder, const BuiltinCall& call);
Value CallBufferView(ExpressionBuilder& builder, const BuiltinCall& call, Op op, TypeId type);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_BUILTINS_BUILTIN_CALL_H_
