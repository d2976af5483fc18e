// Parses the terms of text IR: types, constants and other operands.
#ifndef UMBER_TEST_TEXT_IR_TERMS_H_
#define UMBER_TEST_TEXT_IR_TERMS_H_

#include <map>
#include <string_view>

#include "core/ir/module.h"
#include "test/text_ir/tokens.h"

namespace umber::core::text {

// After an error, each function returns some harmless term.
class TermParser {
 public:
  TermParser(Tokens& tokens, Module& module) : tokens_(tokens), module_(module) {}

  TypeId ParseType();
  // A type that a pointer, an array or a struct can hold.
  TypeId ParseDataType();
  Value ParseValue();
  Value ParseValue(Value::Kind kind, std::string_view what);

  // `name` is a token, with its sigil.
  void Define(std::string_view name, TypeId type);
  void Define(std::string_view name, Value value);
  void ForgetLocals() { locals_.clear(); }

 private:
  TypeId ParseTypeAfter(std::string_view word);
  TypeId ParseArguments(std::string_view word);
  TypeId ParseMatrix(uint32_t columns, uint32_t rows);
  TypeId ParseArray();
  TypeId ParseTexture();
  TypeId ParseSpirv();
  TypeId ParsePointer();
  TypeId ParseResult();
  Scalar ParseScalar();
  OverrideId ParseOverride();

  std::optional<ConstId> ToScalarConstant(std::string_view word);
  ConstId ParseComposite(std::string_view word);

  Tokens& tokens_;
  Module& module_;
  std::map<std::string_view, TypeId> structs_;
  std::map<std::string_view, Value> values_;
  std::map<std::string_view, Value> locals_;
  uint32_t depth_ = 0;
};

}  // namespace umber::core::text

#endif  // UMBER_TEST_TEXT_IR_TERMS_H_
