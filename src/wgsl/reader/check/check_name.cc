// Names that are not locals: module-scope declarations, then predeclared ones.
#include <algorithm>

#include "base/concat.h"
#include "base/name_suggester.h"
#include "wgsl/reader/check/checker.h"
#include "wgsl/reader/language_features.h"

namespace umber::wgsl::reader {

void Checker::CheckName(const Node& node) {
  const uint32_t declaration = order_.by_name[node.data];
  Item& item = stack_.emplace_back(declaration != kUndeclared ? declared_[declaration]
                                                              : ResolvePredeclared(node));
  item.span = node.span;
  if (item.value.is_override() && builder_.evaluating()) {
    builder_.deferred().push_back(item.value.override_id());
  }
  if (node.detail != 0) BeginTemplate(item);
}

Item Checker::ResolvePredeclared(const Node& node) {
  const Word word = syntax_.words[node.data];
  if (!syntax_.unavailable.features.empty()) {
    if (const std::optional<LanguageFeature> feature = FeatureOf(word)) {
      RequireFeature(*feature, QuoteSource(node.span), node.span);
    }
  }
  switch (word.meaning) {
    case Predeclared::kNone: ReportUndeclared(node); return {};
    case Predeclared::kFixedType: {
      const TypeId type{word.detail};
      const bool allowed =
          types()[type].scalar != Scalar::kF16 ||
          builder_.RequireExtension(Extension::kF16, Text(node.symbol()), node.span);
      return allowed ? TypeItem(type, node.span) : Item();
    }
    case Predeclared::kSampler: return TypeItem(types().Sampler(word.detail != 0), node.span);
    case Predeclared::kDepthTexture: {
      const auto shape = static_cast<TextureShape>(word.detail);
      return TypeItem(types().Texture({TextureClass::kDepth, shape}, Scalar::kF32), node.span);
    }
    case Predeclared::kExternalTexture:
      return TypeItem(types().Texture({TextureClass::kExternal}, Scalar::kF32), node.span);
    case Predeclared::kBindingArray:
      if (!syntax_.unavailable.extensions.Has(Extension::kBindingArrays)) break;
      return builder_.Refuse<Item>(
          node.span, "'binding_array' is not WebGPU's, and needs the option for binding arrays");
    default: break;
  }
  return {{}, Kind::kPredeclared, word.meaning, 0, word.detail};
}

void Checker::ReportUndeclared(const Node& node) {
  // Each search is long, so it is made only for a message that will be shown.
  if (diagnostics_.error_count() >= Diagnostics::kMaxKept) {
    diagnostics_.Error(node.span, "");
    return;
  }
  const std::string_view name = Text(node.symbol());
  const auto ended = std::ranges::find(locals_, node.symbol(), &Local::name);
  if (ended != locals_.end()) {
    diagnostics_.Error(node.span, Concat("'", name, "' is not in scope here"))
        .Note(ended->item.span, "it is declared here");
    return;
  }

  NameSuggester suggester(name);
  for (const Local& local : locals_) suggester.Consider(Text(local.name));
  for (const Declaration& declaration : syntax_.declarations)
    suggester.Consider(Text(declaration.name));
  for (const KnownWord& known : KnownWords()) {
    if (known.word.meaning != Predeclared::kNone) suggester.Consider(known.text);
  }
  diagnostics_.Error(node.span, Concat("'", name, "' is not declared", suggester.Hint()));
}

// A template list is evaluated even where its surroundings are not, because types depend on it.
void Checker::BeginTemplate(Item& item) {
  if (builder_.evaluating()) item.flags |= Item::kWasEvaluating;
  builder_.set_evaluating(true);
}

}  // namespace umber::wgsl::reader
