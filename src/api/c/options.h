// What the C interface's options hold.
#ifndef UMBER_API_C_OPTIONS_H_
#define UMBER_API_C_OPTIONS_H_

#include "umber/hlsl.h"
#include "umber/umber_c.h"

struct umber_options {  // NOLINT(readability-identifier-naming)
  umber::ReadOptions wgsl;
  umber::HlslReadOptions hlsl;
  umber::GenerateOptions generate;
};

#endif  // UMBER_API_C_OPTIONS_H_
