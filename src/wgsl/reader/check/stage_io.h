// The rules for entry points' inputs and outputs.
#ifndef UMBER_WGSL_READER_CHECK_STAGE_IO_H_
#define UMBER_WGSL_READER_CHECK_STAGE_IO_H_

#include <optional>
#include <span>
#include <vector>

#include "base/compiler.h"
#include "wgsl/reader/check/expression_builder.h"

namespace umber::wgsl::reader {

// A struct's member, a parameter or a return type, with its IO attributes.
struct IoDeclaration {
  Symbol name = Symbol::kNone;
  TypeId type = core::kVoid;
  Span span = {};
  core::IoAttributes attributes = {};
  bool has_interpolate = false;
};

// What holds wherever the attributes are written, in an entry point's interface or not.
bool CheckIoAttributes(ExpressionBuilder& builder, const IoDeclaration& declaration);
bool CheckStructIo(ExpressionBuilder& builder, std::span<const IoDeclaration> members);

// Collects and checks the inputs, or the outputs, of one entry point.
class InterfaceChecker {
 public:
  InterfaceChecker(ExpressionBuilder& builder, Stage stage, bool is_output)
      : builder_(builder), stage_(stage), is_output_(is_output) {}

  // `members` are those of the declaration's type, if that is a struct.
  void Add(const IoDeclaration& declaration, uint32_t parameter,
           std::span<const IoDeclaration> members);

  std::vector<core::StageValue> Finish(Span entry_point);

 private:
  void AddValue(const IoDeclaration& declaration, uint32_t parameter,
                std::optional<uint32_t> member);
  void CheckBuiltin(const IoDeclaration& declaration);
  void CheckLocation(const IoDeclaration& declaration);
  UMBER_COLD void Refuse(const IoDeclaration& declaration, std::string_view complaint);

  ExpressionBuilder& builder_;
  Stage stage_;
  bool is_output_;
  std::vector<core::StageValue> values_;
  std::vector<const IoDeclaration*> located_;
  uint32_t builtins_ = 0;  // A bit for each one seen.
};

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_CHECK_STAGE_IO_H_
