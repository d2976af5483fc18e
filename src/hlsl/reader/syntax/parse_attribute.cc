// Attributes in brackets, and the annotations after a colon.
#include "absl/strings/match.h"
#include "base/concat.h"
#include "hlsl/reader/limits.h"
#include "hlsl/reader/syntax/parser.h"

namespace umber::hlsl::reader {

using Form = AttributeSyntax::Form;

void Parser::CheckAttributeCount(size_t count) {
  if (count <= kMaxAttributes) return;
  Stop(Concat("a declaration has more attributes than the limit of ", kMaxAttributes));
}

AttributeList Parser::ParseSomeAttributes(AttributeList earlier) {
  attributes_.assign(earlier.begin(), earlier.end());
  while (Take(kOpenBracket)) {
    const bool doubled = Take(kOpenBracket);
    do {
      AttributeSyntax attribute{.form = Form::kBracketed, .token = here()};
      attribute.name = ExpectName();
      if (Take(kColonColon)) {
        attribute.scope = attribute.name;
        attribute.name = ExpectName();
      }
      if (Take(kOpenParen)) attribute.arguments = ParseList(kCloseParen);
      attributes_.push_back(attribute);
      CheckAttributeCount(attributes_.size());
    } while (Take(kComma));
    Expect(kCloseBracket);
    if (doubled) Expect(kCloseBracket);
  }
  return arena_.Copy(AttributeList(attributes_));
}

void Parser::ParseAnnotations(Decl& decl) {
  if (!At(kColon)) return;
  attributes_.assign(decl.attributes.begin(), decl.attributes.end());
  while (Take(kColon)) {
    const bool is_call = Ahead(1).kind == kOpenParen;
    const bool is_semantic = At(kIdentifier) && keyword() != Keyword::kSizeOf && !is_call &&
                             Ahead(1).kind != kColonColon;
    const absl::string_view word(text().data(), text().size());
    AttributeSyntax attribute{.form = Form::kSemantic, .token = here(), .name = symbol()};
    if (is_semantic) {
      Advance();
    } else if (is_call && (word == "register" || absl::EqualsIgnoreCase(word, "packoffset"))) {
      attribute.form = word == "register" ? Form::kRegister : Form::kPackOffset;
      Advance();
      Advance();
      attribute.arguments = ParseList(kCloseParen);
    } else if (is_call && (word == "read" || word == "write")) {
      // A ray payload's access qualifiers promise nothing that Vulkan can use.
      Advance();
      SkipBalanced(kOpenParen, kCloseParen);
      continue;
    } else {
      decl.bit_width = ParseConditional();
      continue;
    }
    attributes_.push_back(attribute);
    CheckAttributeCount(attributes_.size());
  }
  decl.attributes = arena_.Copy(AttributeList(attributes_));
}

}  // namespace umber::hlsl::reader
