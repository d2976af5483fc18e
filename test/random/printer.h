// From a tree to source text.
#ifndef UMBER_TEST_RANDOM_PRINTER_H_
#define UMBER_TEST_RANDOM_PRINTER_H_

#include <sstream>
#include <string>
#include <vector>

#include "test/random/tree.h"

namespace umber::test::random {

std::string PrintWgsl(const Tree& tree);
std::string PrintHlsl(const Tree& tree);

// Prints what the two languages write alike.
class Printer {
 public:
  virtual ~Printer() = default;

 protected:
  virtual std::string NameOf(const Type& type) const = 0;
  // An operator, or a function's name.
  virtual std::string Spelling(Operation operation) const;
  virtual std::string Text(const Expression& expression) const;
  virtual std::string Argument(const Variable& parameter, const Expression& value) const = 0;
  // Without its semicolon.
  virtual std::string Declaration(const Statement& declaration) const = 0;
  // What comes before a branch or a loop, and changes no result.
  virtual void PrintHint(const Statement&) {}
  virtual void PrintCase(const Statement& clause) = 0;
  virtual void PrintDoWhile(const Statement& loop) = 0;

  static std::string Join(const std::vector<std::string>& items);
  std::string List(const std::vector<Expression>& expressions) const;
  // Leaves a small literal's type to the context.
  std::string Untyped(const Expression& expression) const;

  std::ostream& Line();
  void Open(const std::string& header);
  void Close(const std::string& trailer = "");
  void Print(const Statements& statements);
  void PrintBlock(const std::string& header, const Statements& body);

  std::ostringstream out_;

 private:
  std::string Literal(const Expression& literal) const;
  std::string Operator(const Expression& expression) const;
  std::string Effect(const Expression& expression) const;
  void PrintIf(const Statement& statement, const std::string& keyword);
  void Print(const Statement& statement);

  size_t depth_ = 0;
};

}  // namespace umber::test::random

#endif  // UMBER_TEST_RANDOM_PRINTER_H_
