// Takes the needless spaces out of the printer's text.
#ifndef UMBER_WGSL_WRITER_MINIFY_H_
#define UMBER_WGSL_WRITER_MINIFY_H_

#include <string>

namespace umber::wgsl::writer {

// The text must have no comments. It ends with one line break.
void SqueezeSpaces(std::string& text);

}  // namespace umber::wgsl::writer

#endif  // UMBER_WGSL_WRITER_MINIFY_H_
