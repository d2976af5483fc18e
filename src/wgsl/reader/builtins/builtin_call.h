// Checks a call to a built-in function, and applies it.
#ifndef UMBER_WGSL_READER_BUILTINS_BUILTIN_CALL_H_
#define UMBER_WGSL_READER_BUILTINS_BUILTIN_CALL_H_

#include <cstdint>
#include <optional>
#include <span>

#include "wgsl/reader/check/expression_builder.h"

namespace umber::wgsl::reader {

struct BuiltinCall {
  uint32_t function;  // Its place in kBuiltinFunctionNames.
  std::optional<core::TypeId> template_type;
  std::span<Operand> arguments;  // Loaded values, none of them an error. They may be converted.
  Span span;
};

inline constexpr uint8_t kAllStages = 0b111;
constexpr uint8_t StageBit(core::Stage stage) { return 1U << Index(stage); }

struct BuiltinResult {
  bool ok = false;  // If not, an error has been reported.
  core::TypeId type = core::kVoid;
  core::Value value = {};
  bool must_use = false;
  uint8_t stages = kAllStages;  // The StageBits of those that may call it.
  // What it does to the memory that its first argument points to.
  core::Access memory_access = core::Access::kNone;
};

BuiltinResult CallBuiltin(ExpressionBuilder& builder, const BuiltinCall& call);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_BUILTINS_BUILTIN_CALL_H_
