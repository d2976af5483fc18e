// What the parser knows of each identifier: whether it is a keyword, and what it has been declared
// as. That is enough to tell `(T)-x` and `a<b>(c)` from arithmetic.
#ifndef UMBER_HLSL_READER_SYNTAX_WORDS_H_
#define UMBER_HLSL_READER_SYNTAX_WORDS_H_

#include <cstdint>
#include <vector>

#include "base/symbols.h"
#include "hlsl/reader/program/type.h"

namespace umber::hlsl::reader {

enum class Keyword : uint8_t {
  kNone,
  kSoftModifier,  // A modifier before a type, and elsewhere a name, as `sample` is.
  kModifier,
  kAuto,
  kClass,  // Or `struct` or `interface`.
  kDecltype,
  kEnum,
  kTypename,
  kUnsigned,
  kAssert,
  kBreak,
  kCase,
  kCbuffer,
  kContinue,
  kDefault,
  kDiscard,
  kDo,
  kElse,
  kFalse,
  kFor,
  kIf,
  kNamespace,
  kOperator,
  kReserved,
  kReturn,
  kSizeOf,
  kSwitch,
  kTbuffer,
  kTemplate,
  kThis,
  kTrue,
  kTypedef,
  kUsing,
  kWhile,
};

// A set of these is 0 for a name that the source has not declared.
enum WordRole : uint8_t { kValueRole = 1, kTypeRole = 2, kTemplateRole = 4 };

class Words {
 public:
  explicit Words(Symbols& symbols);

  Keyword KeywordOf(Symbol symbol) const { return words_[Index(symbol)].keyword; }
  Modifiers ModifiersOf(Symbol symbol) const;

  // Of a name as a member of the namespace or class `owner`, if that is known to have it.
  // Otherwise, of all its declarations outside functions.
  uint8_t RolesIn(Symbol owner, Symbol symbol) const;
  uint8_t RolesAnywhere(Symbol symbol) const { return words_[Index(symbol)].anywhere; }
  // Of the declaration that lookup from here is likeliest to find.
  uint8_t Roles(Symbol symbol) const;

  // What is `local` leaves no trace once its scope closes.
  void Declare(Symbol symbol, uint8_t roles, bool local);

  // Of the declarations that are not local.
  size_t declared() const { return members_.size(); }

  size_t OpenScope() const { return hidden_.size(); }
  void CloseScope(size_t mark);

  // Of a namespace, a class or one of its bases. Leaving takes back this many.
  void Enter(Symbol owner);
  void Leave(size_t count);

 private:
  struct Word {
    Keyword keyword = Keyword::kNone;
    uint8_t row = 0;
    uint8_t local = 0;
    uint8_t anywhere = 0;
    uint32_t last_member = 0;  // In `members_`, from 1.
    uint32_t depth = 0;  // As an owner that has been entered: its last place in `owners_`, from 1.
  };

  // A declaration outside functions. Owners go by their own names, without their qualifiers.
  struct Member {
    Symbol owner;
    uint8_t roles;
    uint32_t previous;  // With the same name.
  };

  struct Hidden {
    Symbol symbol;
    uint8_t roles;
  };

  struct Owner {
    Symbol symbol;
    uint32_t outer_depth;
  };

  template <typename Rank>
  uint8_t Find(const Word& word, Rank rank) const;

  std::vector<Word> words_;
  std::vector<Member> members_;
  std::vector<Owner> owners_;
  std::vector<Hidden> hidden_;
};

}  // namespace umber::hlsl::reader

#endif  // UMBER_HLSL_READER_SYNTAX_WORDS_H_
