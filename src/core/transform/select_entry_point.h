// Keeps the one entry point that the options name, and makes live what it uses statically.
// Every target runs it first.
#ifndef UMBER_CORE_TRANSFORM_SELECT_ENTRY_POINT_H_
#define UMBER_CORE_TRANSFORM_SELECT_ENTRY_POINT_H_

#include <string_view>

#include "core/pass/pipeline.h"

namespace umber::core {

void SelectEntryPoint(PassContext& context);

// The one that the options choose, or null.
const EntryPoint* ChosenEntryPoint(const Module& frozen, const GenerateOptions& options);

// What the source calls the entry point at this position among those kept, which may be renamed.
std::string_view SourceNameOfEntryPoint(const PassContext& context, size_t position);

inline constexpr Pass kSelectEntryPoint = {.name = "SelectEntryPoint", .run = SelectEntryPoint};

}  // namespace umber::core

#endif  // UMBER_CORE_TRANSFORM_SELECT_ENTRY_POINT_H_
