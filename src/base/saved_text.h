// Text as editors and shells save it.
#ifndef UMBER_BASE_SAVED_TEXT_H_
#define UMBER_BASE_SAVED_TEXT_H_

#include <string>

namespace umber {

// Converts UTF-16 that has a byte-order mark to UTF-8, removes any such mark, and turns each lone
// CR into LF. Returns false, and empties the text, if the UTF-16 is not valid.
bool NormalizeSavedText(std::string& text);

}  // namespace umber

#endif  // UMBER_BASE_SAVED_TEXT_H_
