// A shader's way through the library, as the command and `umber test` both drive it.
#ifndef UMBER_CLI_TRANSLATION_H_
#define UMBER_CLI_TRANSLATION_H_

#include <functional>
#include <string>
#include <vector>

#include "cli/arguments.h"
#include "dxc/compile.h"
#include "umber/umber.h"

namespace umber::cli {

dxc::Result ReadWgsl(std::string source, const Arguments& arguments);

// The entry point that the arguments name, or else each one. HLSL is read for one entry point, or
// for a library that stays whole, so it has one empty name.
std::vector<std::string> ChooseEntryPoints(const Shader& shader, const Arguments& arguments,
                                           Format format = Format::kSpirv);

using OutputSink = std::function<void(const std::string& entry_point, std::string bytes)>;

// Runs `format`'s writer on each chosen entry point, and hands over each output as it is made.
// If there is a second sink, it gets each one's reflection as JSON.
void TranslateEntryPoints(const Shader& shader, const OutputFormat& format,
                          const Arguments& arguments, dxc::Outcome& outcome, const OutputSink& sink,
                          const OutputSink& reflection_sink = {});

// Hands over only the reflection, up to the first failure.
void ReflectEntryPoints(const Shader& shader, const Arguments& arguments, dxc::Outcome& outcome,
                        const OutputSink& sink);

// Compiles HLSL as DXC would, but to `format`, which is null if the arguments only preprocess.
// It sets the arguments' target to match.
dxc::Result TranslateHlsl(std::string source, const OutputFormat* format, Arguments& arguments);

// What precedes an entry point's output, where several share one text.
std::string EntryPointLabel(std::string_view entry_point, const OutputFormat& format,
                            bool is_first);

}  // namespace umber::cli

#endif  // UMBER_CLI_TRANSLATION_H_
