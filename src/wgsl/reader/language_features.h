// What each of WGSL's language features covers, for a device that lacks some. None of this runs
// for one that has them all.
#ifndef UMBER_WGSL_READER_LANGUAGE_FEATURES_H_
#define UMBER_WGSL_READER_LANGUAGE_FEATURES_H_

#include <optional>
#include <string>

#include "umber/options.h"
#include "wgsl/language/directives.h"
#include "wgsl/language/words.h"
#include "wgsl/reader/ir_names.h"

namespace umber::wgsl::reader {

Unavailable FindUnavailable(const ReadOptions& options);

// The feature that a predeclared name, or a built-in value, belongs to.
std::optional<LanguageFeature> FeatureOf(Word word);
std::optional<LanguageFeature> FeatureOf(const core::IoAttributes& io);

// What breaks the rules that uniform buffers have without `uniform_buffer_standard_layout`, or an
// empty string.
std::string FindTightUniformLayout(const core::Module& module, TypeId type);

}  // namespace umber::wgsl::reader

#endif  // UMBER_WGSL_READER_LANGUAGE_FEATURES_H_
