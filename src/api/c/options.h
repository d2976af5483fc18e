// What the C interface's options hold.
#ifndef UMBER_API_C_OPTIONS_H_
#define UMBER_API_C_OPTIONS_H_

#include "options/settings.h"
#include "umber/umber_c.h"

struct umber_options : umber::options::Settings {};  // NOLINT(readability-identifier-naming)

#endif  // UMBER_API_C_OPTIONS_H_
